//! Games, agents, seeds and specs: what the other Pardal crates share.
//!
//! Search is written against the generic [`Game`] and [`Agent`] traits. Code that only runs or
//! shows games holds them through [`GameHandle`], [`Board`], [`AgentHandle`] and [`Player`],
//! which cost one dynamic call a move.
//!
//! ```
//! use pardal_core::{Rng, Seed, Spec};
//!
//! let spec = Spec::parse("MCTS: iterations = 1000")?;
//! assert_eq!(spec.to_string(), "mcts:iterations=1000");
//!
//! let [word] = Seed::new(1, &["leopards", "mcts"]).words(7);
//! assert!(Rng::new(word).below(10) < 10);
//! # Ok::<(), pardal_core::SpecError>(())
//! ```

mod absent;
mod agent;
mod board;
mod catalogue;
pub mod conformance;
mod control;
pub mod cpu;
mod error;
mod findings;
mod game;
mod handle;
pub mod memory;
mod options;
mod oracle;
mod origin;
mod outcome;
mod perft;
mod picture;
mod picture_text;
pub mod plain;
mod player;
mod random;
mod setup;
pub mod sort;
mod spec;
mod suggest;
mod symmetry;
mod threads;
pub mod words;

pub use absent::Home;
pub use agent::{Agent, Forfeit, TextAgent, Turn};
pub use board::{Board, IllegalMove, Playouts, has_no_moves};
pub use catalogue::{AnyCatalogue, Program};
pub use control::{Control, Message, Progress, Task};
pub use error::{Error, ErrorKind, Result};
pub use findings::{Candidate, Estimate, Findings};
pub use game::{Endgame, Game, MAX_EVALUATION, Scan, WIN};
pub use handle::GameHandle;
pub use options::{Manual, OptionManual, Options};
pub use oracle::{Answer, Oracle, Reach, SolverSettings, Value};
pub use origin::{Digests, Foreign, Mend, Origin};
pub use outcome::{Ending, Outcome, Seat, Side};
pub use perft::perft;
pub use picture::{Cell, Mark, Picture, Style};
pub use player::{AgentHandle, Player};
pub use random::{Rng, Seed, digest, quick_hash};
pub use setup::Setup;
pub use spec::{MAX_SWEEP, Spec, SpecError, SweepPoint};
pub use suggest::{nearest, unknown};
pub use symmetry::Symmetry;
pub use threads::{THREAD_BYTES, catch_panic, start_thread, together};
