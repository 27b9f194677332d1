//! Shows what the pieces' names stand for.

use pardal_core::{Board, Cell, GameHandle, Picture, Style};
use pardal_pentomino::Pentomino;
use pardal_placement::{Piece, Placing, Turning};

const PER_ROW: usize = 4;

/// The pieces that the seat on turn can pick or place, or `None` in a game without pieces.
pub(super) fn picture(game: &GameHandle, board: &Board) -> Option<Picture> {
    let pentominoes = || {
        game.game::<Pentomino>()
            .and(Piece::listed(["pentominoes"], &[], Turning::Flip).ok())
    };
    let mut pieces = game
        .game::<Placing>()
        .map(|game| game.rules().pieces.clone())
        .or_else(pentominoes)?;
    let moves = board.legal_moves();
    pieces.retain(|piece| {
        moves
            .iter()
            .any(|name| name.split(':').next() == Some(&piece.name))
    });
    let [width, height] = [0, 1].map(|axis| {
        1 + pieces
            .iter()
            .map(|piece| piece.shape.extent()[axis])
            .max()
            .unwrap_or(0)
    });
    let cells = pieces.iter().enumerate().flat_map(|(slot, piece)| {
        let (left, bottom) = (
            slot % PER_ROW * width,
            slot / PER_ROW * height + piece.shape.extent()[1] - 1,
        );
        piece.shape.squares().iter().map(move |&[column, row]| {
            Cell::new(
                "",
                left + column as usize,
                bottom - row as usize,
                Some(piece.mark()),
            )
        })
    });
    let names = Vec::from_iter(pieces.iter().map(|piece| &piece.name[..])).join(" ");
    let mut picture = Picture::new(Style::Squares, cells.collect());
    picture.notes.extend(
        pieces
            .iter()
            .any(|piece| piece.name.len() > 1)
            .then(|| format!("In this order: {names}")),
    );
    Some(picture)
}
