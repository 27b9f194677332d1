//! What a search found: counts, lists and hints.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pardal_core::cpu::members;
use pardal_pentomino::Piece;

use crate::cells::Renumbering;
use crate::plan::distinct_covers;
use crate::puzzle::{Cover, Puzzle};
use crate::symmetry::Symmetry;

/// Every way to finish a puzzle.
///
/// Lists are in the alphabetical order of the solutions' text, so they depend on the puzzle alone,
/// not on how the search went.
#[derive(Clone, Debug)]
pub struct Solutions {
    puzzle: Puzzle,
    symmetries: Vec<Renumbering>,
    /// Any one out of each set of solutions that the symmetries map onto each other.
    covers: Vec<Cover>,
}

/// One more piece for a puzzle, after which it can still be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The piece to place.
    pub piece: Piece,
    /// The puzzle with that piece placed.
    pub puzzle: Puzzle,
    /// How many solutions, in total, have the piece there.
    pub solutions: usize,
}

impl Solutions {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let symmetry = Symmetry::of(puzzle);
        Self {
            covers: distinct_covers(puzzle, &symmetry),
            symmetries: symmetry.maps,
            puzzle: puzzle.clone(),
        }
    }

    /// How many turns and flips, the identity included, keep the shape and the pieces already
    /// placed: 1, 2, 4 or 8.
    pub fn symmetries(&self) -> usize {
        self.symmetries.len()
    }

    /// The number of solutions, counting those that a symmetry maps onto each other once.
    pub fn distinct(&self) -> usize {
        self.covers.len()
    }

    /// The number of solutions.
    pub fn total(&self) -> usize {
        self.distinct() * self.symmetries()
    }

    /// The first out of each set of solutions that the symmetries map onto each other.
    pub fn list_distinct(&self) -> Vec<Puzzle> {
        self.sorted(
            self.covers
                .iter()
                .filter_map(|cover| self.images(cover).min())
                .collect(),
        )
    }

    /// Every solution.
    pub fn list_total(&self) -> Vec<Puzzle> {
        self.sorted(self.all_covers().collect())
    }

    /// The placement that the most solutions share. `None` if there is no solution, or no piece
    /// left to place.
    pub fn hint(&self) -> Option<Hint> {
        let pieces: Vec<_> = self.puzzle.pieces_left().collect();
        let mut shares = BTreeMap::new();
        for solution in self.all_covers().map(|cover| self.puzzle.covered(cover)) {
            for &piece in &pieces {
                *shares
                    .entry((piece, solution.cells_of(Some(piece))))
                    .or_insert(0) += 1;
            }
        }
        let ((piece, cells), solutions) = shares
            .into_iter()
            .min_by_key(|&(_, share)| Reverse(share))?;
        let mut puzzle = self.puzzle.clone();
        members(cells).for_each(|cell| puzzle.pieces[cell] = Some(piece));
        Some(Hint {
            piece,
            puzzle,
            solutions,
        })
    }

    fn images(&self, cover: &Cover) -> impl Iterator<Item = Cover> {
        self.symmetries
            .iter()
            .map(|map| map.map(|cell| cover[usize::from(cell)]))
    }

    fn all_covers(&self) -> impl Iterator<Item = Cover> {
        self.covers.iter().flat_map(|cover| self.images(cover))
    }

    fn sorted(&self, mut covers: Vec<Cover>) -> Vec<Puzzle> {
        covers.sort_unstable();
        covers
            .into_iter()
            .map(|cover| self.puzzle.covered(cover))
            .collect()
    }
}
