//! Exact solvers for the Pardal games, and the perfect agent.
//!
//! [`HuntOracle`] and [`PentominoOracle`] give values to code that knows no particular game.
//! [`PentominoSolver`] adds threads, progress and checkpoints for long proofs.
//!
//! ```
//! use pardal_core::{Game, Side};
//! use pardal_pentomino::{Pentomino, Variant};
//! use pardal_solve::PentominoSolver;
//!
//! let game = Pentomino::new(Variant::Shared, "6x6".parse()?);
//! let solution = PentominoSolver::new(&game).solve(&game.start())?;
//! assert_eq!(solution.winner, Side::First);
//! assert!(solution.best.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod hunt;
mod pentomino;
pub mod perfect;
mod threads;

pub use hunt::{HuntOracle, LayerCounts, cache};
/// The first release's name for [`FirstMove`].
pub use pentomino::FirstMove as Opening;
/// The first release's name for [`FirstMoves`].
pub use pentomino::FirstMoves as Openings;
pub use pentomino::{
    CheckpointError, FirstMove, FirstMoves, PentominoOracle, PentominoSolver, Progress, Solution,
};
