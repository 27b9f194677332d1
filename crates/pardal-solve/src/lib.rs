//! Exact solvers for the Pardal games, and the perfect agent.
//!
//! [`HuntOracle`] and [`PentominoSolver`] are the games' [oracles](pardal_core::Oracle), and
//! [`Listing`] is one for any small game.
//!
//! ```
//! use pardal_core::{Control, Game, Side};
//! use pardal_pentomino::{Pentomino, Variant};
//! use pardal_solve::PentominoSolver;
//!
//! let game = Pentomino::new(Variant::Shared, "6x6".parse()?);
//! let solution = PentominoSolver::new(&game).solve(&game.start(), &Control::default())?;
//! assert_eq!(solution.winner, Side::First);
//! assert!(solution.best.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod hunt;
mod listing;
mod pentomino;
pub mod perfect;

pub use hunt::{HuntOracle, LayerCounts, cache};
pub use listing::{Likeness, Listing};
pub use pentomino::{FirstMove, FirstMoves, PentominoSolver, Solution};
