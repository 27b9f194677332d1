//! Pardal's games, agents and solvers by name. It has no command line, charts or terminal.
//!
//! ```
//! use pardal_catalogue::{Catalogue, Solver};
//! use pardal_core::{Side, Spec};
//!
//! let catalogue = Catalogue::standard();
//! let game = catalogue.game(&Spec::parse("pentomino:board=6x6")?)?;
//! let answer = Solver::new(&game)?.solve(&game.board())?;
//! assert_eq!(answer.value.winner, Some(Side::First));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalogue;
mod files;
mod learners;
mod solver;
mod standard;

pub use catalogue::Catalogue;
pub use solver::Solver;
pub use standard::GeneralAgent;
