//! The symmetry that a puzzle really has.
//!
//! No symmetry but the identity maps a solution onto itself, because it would have to map the F
//! onto itself. So every distinct solution stands for exactly as many as there are symmetries.

use crate::Puzzle;
use crate::cells::{CELLS, Renumbering, Turn, number_by};

pub(crate) struct Symmetry {
    /// Where each symmetry takes each cell, the identity first. A symmetry keeps the shape and
    /// every piece already placed.
    pub maps: Vec<Renumbering>,
    /// One turn for each different way that the puzzle can lie on the table.
    pub views: Vec<Turn>,
}

impl Symmetry {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut symmetry = Self {
            maps: Vec::new(),
            views: Vec::new(),
        };
        let mut images = Vec::new();
        for turn in Turn::all() {
            let turned = puzzle.cells.map(|cell| turn.apply(cell));
            let (left, top) = turned.iter().fold(turned[0], |least, cell| {
                (least.0.min(cell.0), least.1.min(cell.1))
            });
            let numbers = number_by(|cell| (turned[cell].1, turned[cell].0));
            let mut image = [((0, 0), None); CELLS];
            for (cell, (column, row)) in turned.into_iter().enumerate() {
                image[usize::from(numbers[cell])] =
                    ((column - left, row - top), puzzle.pieces[cell]);
            }
            if !images.contains(&image) {
                images.push(image);
                symmetry.views.push(turn);
            }
            if image == images[0] {
                symmetry.maps.push(numbers);
            }
        }
        symmetry
    }
}
