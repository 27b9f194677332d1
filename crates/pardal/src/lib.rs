//! Seeded tournaments of game-playing agents, graded against perfect play.
//!
//! As a library this crate is the [`Catalogue`] of games and agents, which another crate can
//! extend with its own and hand to [`cli::main`] to get the whole command line. The crates
//! needed for that are re-exported, so this one dependency is enough.
//!
//! ```
//! use pardal::Catalogue;
//! use pardal::pardal_core::Spec;
//!
//! let catalogue = Catalogue::standard();
//! let game = catalogue.game(&Spec::parse("pentomino:board=6x6")?)?;
//! let mut player = catalogue.agent(&game, &Spec::parse("mcts:iterations=100")?)?.player();
//!
//! let mut board = game.board();
//! player.begin(&board, board.turn(), 1);
//! player.play(&mut board)?;
//! assert_eq!(board.plies(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod cli;
mod roster;

pub use pardal_catalogue::{Answer, Catalogue, DataSet, GeneralAgent, SolvedPosition, Solver};
pub use roster::Roster;
pub use {
    pardal_agents, pardal_core, pardal_draw, pardal_learn, pardal_leopards, pardal_pentomino,
    pardal_report, pardal_solve, pardal_stats, pardal_tiling, pardal_tournament,
};
