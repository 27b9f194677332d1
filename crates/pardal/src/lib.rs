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

pub use pardal_agents;
pub use pardal_catalogue::{Catalogue, GeneralAgent, Solver};
pub use pardal_cli as cli;
pub use pardal_core;
pub use pardal_draw;
pub use pardal_lab::{self, DataSet, SolvedPosition};
pub use pardal_learn;
pub use pardal_leopards;
pub use pardal_pentomino;
pub use pardal_placement;
pub use pardal_report;
pub use pardal_solve;
pub use pardal_stats;
pub use pardal_tiling;
pub use pardal_tournament;
