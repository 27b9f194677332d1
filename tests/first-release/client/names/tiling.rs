//! Every public item of `pardal-tiling` 0.1.0.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use pardal_core::Picture;
use pardal_pentomino::Piece;
use pardal_tiling::{Hint, Puzzle, PuzzleError, Solutions};

use super::AutoTraits;

fn puzzle() {
    implements!(Puzzle: Clone, Debug, PartialEq, Eq, Hash, FromStr<Err = PuzzleError>, Display, AutoTraits);
    const _: usize = Puzzle::MAX_SIDE;
    const _: &[&str] = Puzzle::NAMES;
    let _: fn(&str) -> Option<Result<Puzzle, PuzzleError>> = Puzzle::named;
    let _: fn(&Puzzle) -> Solutions = Puzzle::solve;
    let _: fn(&Puzzle) -> usize = Puzzle::columns;
    let _: fn(&Puzzle) -> usize = Puzzle::rows;
    let _: fn(&Puzzle) -> Picture = Puzzle::picture;
    fn cells(this: &Puzzle) -> impl Iterator<Item = ((usize, usize), Option<Piece>)> {
        Puzzle::cells(this)
    }
    fn pieces_left(this: &Puzzle) -> impl Iterator<Item = Piece> {
        Puzzle::pieces_left(this)
    }
}

fn hint() {
    implements!(Hint: Clone, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: Hint) {
        let _: Piece = this.piece;
        let _: Puzzle = this.puzzle;
        let _: usize = this.solutions;
    }
}

fn solutions() {
    implements!(Solutions: Clone, Debug, AutoTraits);
    let _: fn(&Solutions) -> usize = Solutions::symmetries;
    let _: fn(&Solutions) -> usize = Solutions::distinct;
    let _: fn(&Solutions) -> usize = Solutions::total;
    let _: fn(&Solutions) -> Vec<Puzzle> = Solutions::list_distinct;
    let _: fn(&Solutions) -> Vec<Puzzle> = Solutions::list_total;
    let _: fn(&Solutions) -> Option<Hint> = Solutions::hint;
}

fn puzzle_error() {
    implements!(PuzzleError: Clone, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);
    let _ = |line: usize, column: usize, found: char| PuzzleError::Stray {
        line,
        column,
        found,
    };
    let _: fn(usize) -> PuzzleError = PuzzleError::CellCount;
    let _ = |columns: usize, rows: usize| PuzzleError::TooLarge { columns, rows };
    let _ = |line: usize, column: usize, piece: Piece, cells: usize| PuzzleError::NotThePiece {
        line,
        column,
        piece,
        cells,
    };
}
