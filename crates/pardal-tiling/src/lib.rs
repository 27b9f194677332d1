//! Covers a shape with polyominoes: counts the solutions, lists them, and finishes puzzles that
//! somebody has begun. The pieces are the twelve pentominoes, or those of a [`Kit`].
//!
//! ```
//! use pardal_core::Control;
//! use pardal_tiling::Puzzle;
//!
//! let puzzle: Puzzle = "
//!     UUX#################
//!     UXXX################
//!     UUX#################"
//!     .parse()?;
//! let counts = puzzle.count(&Control::default())?;
//! assert_eq!((counts.distinct, counts.total), (2, 4));
//! # Ok::<(), pardal_core::Error>(())
//! ```

mod finds;
mod kit;
mod loose;
mod narrow;
mod puzzle;
mod solutions;
mod symmetry;
mod text;
mod wide;

pub use finds::Counts;
pub use kit::Kit;
pub use puzzle::{Placed, Puzzle};
pub use solutions::{Hint, Solutions};
