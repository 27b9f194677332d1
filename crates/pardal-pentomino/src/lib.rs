//! The twelve pentominoes, and the four games in which two sides place them until one cannot.
//!
//! ```
//! use pardal_core::{Game, plain};
//! use pardal_pentomino::{Grid, Pentomino, Variant};
//!
//! let game = Pentomino::new(Variant::Shared, Grid::STANDARD);
//! let start = game.start();
//! assert_eq!(game.count_moves(&start), 2308);
//!
//! let opening = game.parse_move(&start, "n:F5e5d5d4c4")?;
//! assert_eq!(plain::move_text(&game, opening), "N:c4d4d5e5f5");
//! assert_eq!(game.count_moves(&plain::after(&game, &start, opening)), 1197);
//! # Ok::<(), String>(())
//! ```

mod endgame;
mod evaluation;
mod grid;
mod notation;
mod numbers;
mod picture;
mod piece;
mod position;
mod random;
mod rules;
mod scores;
mod set;
mod setup;
mod table;
mod variant;

pub use grid::Grid;
pub use piece::{Piece, Pieces};
pub use position::{Move, Position};
pub use rules::Pentomino;
pub use table::Placement;
pub use variant::Variant;
