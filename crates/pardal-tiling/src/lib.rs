//! Covers any shape of 60 cells with the twelve pentominoes: counts the solutions, lists them, and
//! finishes puzzles that somebody has begun.
//!
//! ```
//! use pardal_tiling::Puzzle;
//!
//! let puzzle: Puzzle = "
//!     UUX#################
//!     UXXX################
//!     UUX#################"
//!     .parse()?;
//! let solutions = puzzle.solve();
//! assert_eq!((solutions.distinct(), solutions.total()), (2, 4));
//! println!("{}", solutions.list_distinct()[0]);
//! # Ok::<(), pardal_tiling::PuzzleError>(())
//! ```

mod cells;
mod loose;
mod plan;
mod puzzle;
mod region;
mod search;
mod solutions;
mod sweep;
mod symmetry;
mod text;

pub use puzzle::Puzzle;
pub use solutions::{Hint, Solutions};
pub use text::PuzzleError;
