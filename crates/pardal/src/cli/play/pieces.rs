//! Shows what the pentominoes' letters stand for.

use pardal_core::{Board, Cell, Picture, Style};
use pardal_pentomino::{Pentomino, Piece};

const PER_ROW: usize = 4;

/// The columns and rows kept for one piece, with a gap.
const SLOT: (usize, usize) = (6, 4);

/// The pieces that the seat on turn can pick or place, or `None` in a game without pentominoes.
pub(super) fn picture(board: &Board) -> Option<Picture> {
    board.position::<Pentomino>()?;
    let moves = board.legal_moves();
    let usable = Piece::ALL
        .into_iter()
        .filter(|piece| moves.iter().any(|name| name.starts_with(piece.letter())));
    let mut cells = Vec::new();
    for (slot, piece) in usable.enumerate() {
        let (left, top) = (slot % PER_ROW * SLOT.0, slot / PER_ROW * SLOT.1);
        cells.extend(
            piece
                .flattest()
                .map(|(column, row)| Cell::new("", left + column, top + row, Some(piece.mark()))),
        );
    }
    Some(Picture::new(Style::Squares, cells))
}
