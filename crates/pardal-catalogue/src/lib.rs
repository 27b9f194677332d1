//! Pardal's games, agents and solvers by name, and what needs them together: calibrated budgets and
//! data sets of solved positions. It has no command line, charts or terminal.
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

mod calibrate;
mod catalogue;
mod data_set;
mod files;
mod learners;
mod solver;
mod standard;
mod tournament;

pub use catalogue::Catalogue;
pub use data_set::{DataSet, SolvedPosition};
pub use solver::{Answer, Solver};
pub use standard::GeneralAgent;
