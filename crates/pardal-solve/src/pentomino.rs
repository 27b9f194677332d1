//! Solving the placement games.
//!
//! The [`engine`] searches one position on one thread. Above it, [`solver`] walks the picks and the
//! first placements, where symmetry, threads and the [`checkpoint`] matter, and [`census`] classifies
//! every first move into a table of [`first_moves`].

mod book;
mod census;
mod checkpoint;
mod crew;
pub(crate) mod deals;
mod engine;
mod experience;
mod first_moves;
mod key;
mod oracle;
mod proofs;
mod solver;
mod stored;
mod symmetry;
mod walk;

pub(crate) use book::Book;
pub use first_moves::{FirstMove, FirstMoves};
use pardal_pentomino::Variant;
pub use solver::{PentominoSolver, Solution};

pub(crate) const OWN_HANDS: Variant = Variant::Teams {
    shared_hands: false,
};
