//! Agents that play any [`Game`](pardal_core::Game): random, greedy, alpha-beta, MCTS, flat Monte
//! Carlo and proof-number search. [`Parts`] puts your own ideas into them.
//!
//! ```
//! use pardal_agents::BuiltIn;
//! use pardal_core::{GameHandle, Options, Spec};
//! use pardal_leopards::{Hunt, Variant};
//!
//! let game = Hunt::standard(Variant::Small);
//! let spec = Spec::parse("alphabeta:depth=2")?;
//! let mut options = Options::new(&spec, BuiltIn::AlphaBeta.manual())?;
//! let mut player = BuiltIn::AlphaBeta.configure(&game, &mut options)?.player();
//!
//! let mut board = GameHandle::new("leopards", game, None).board();
//! board.play_all("b0 a1")?;
//! player.begin(&board, board.turn(), 1);
//! player.play(&mut board)?;
//! assert_eq!(board.last_move().as_deref(), Some("b0xa2"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabeta;
mod budget;
mod built_in;
mod external;
mod flat;
mod greedy;
mod judge;
mod mcts;
mod parts;
mod pns;
mod proof;
mod random;
#[cfg(test)]
mod samples;
mod scored;

pub use alphabeta::adviser;
pub use budget::{Budget, Meter};
pub use built_in::BuiltIn;
pub use external::External;
pub use parts::{Branch, Parts};
pub use proof::Proof;
