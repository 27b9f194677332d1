//! A position as shapes to draw.

use pardal_core::{Cell, Game, Picture, Seat, Style};

use crate::grid::column_name;
use crate::{Pentomino, Position};

/// The board as in chess, with row 1 at the bottom.
pub(crate) fn picture(game: &Pentomino, position: &Position) -> Picture {
    let grid = game.grid();
    let mut cells: Vec<Cell> = (0..grid.cells())
        .map(|cell| {
            let (column, row) = grid.place(cell);
            Cell::new(grid.cell_name(cell), column, grid.rows() - 1 - row, None)
        })
        .collect();
    for placed in position.placed() {
        let placement = game.placements()[placed.index()];
        placement
            .cell_numbers()
            .for_each(|cell| cells[cell].mark = Some(placement.piece.mark()));
    }
    let mut picture = Picture::new(Style::Squares, cells);
    picture.column_labels = (0..grid.columns()).map(column_name).collect();
    picture.row_labels = (1..=grid.rows()).rev().map(|row| row.to_string()).collect();
    picture.notes = notes(game, position);
    picture
}

fn notes(game: &Pentomino, position: &Position) -> Vec<String> {
    let variant = game.variant();
    if !variant.has_picks() {
        return vec![format!("Unused: {}", position.pool)];
    }
    let to_pick = game
        .is_picking(position)
        .then(|| format!("To pick: {}", position.pool));
    let hands = (0..game.seats()).map(Seat::new).map(|seat| {
        format!(
            "Hand of {}: {}",
            variant.seat_name(seat),
            position.hand(seat)
        )
    });
    to_pick.into_iter().chain(hands).collect()
}
