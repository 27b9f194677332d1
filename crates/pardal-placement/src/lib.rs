//! Games in which two sides lay polyominoes, as a file describes them, and their solver.
//!
//! ```
//! use pardal_core::{Control, Game, Oracle, Side, Spec};
//! use pardal_placement::{PlacementFile, PlacementSolver};
//!
//! let text = "kind = 'placement' \n board = '4x4' \n pieces = 'I2' \n copies = 'unlimited'";
//! let game = PlacementFile::parse(text, "cram.toml")?.game(&Spec::parse("cram:board=5x4")?)?;
//! assert_eq!(game.count_moves(&game.start()), 31);
//! let value = PlacementSolver::new(&game).value(&game.start(), &Control::default())?;
//! assert_eq!(value.winner, Some(Side::First));
//! # Ok::<(), pardal_core::Error>(())
//! ```

mod cells;
mod evaluation;
mod file;
mod game;
mod grid;
mod notation;
mod numbers;
mod picture;
mod piece;
mod position;
mod rule_book;
mod rules;
mod scanner;
mod setup;
mod shape;
mod solver;
mod table;

pub use cells::Cells;
pub use file::PlacementFile;
pub use game::{Move, Placing};
pub use piece::Piece;
pub use position::Position;
pub use rules::{MAX_CELLS, Rules, Touch, Win};
pub use shape::{Shape, Square, Turn, Turning};
pub use solver::PlacementSolver;
