//! Experiments, their schedule, the runner and the game log. It knows no game and no agent: an
//! [`AnyCatalogue`] turns specs into both.
//!
//! ```
//! use pardal_tournament::Experiment;
//!
//! let experiment = Experiment::parse(
//!     r#"
//!     rounds = 10
//!     games = ["leopards"]
//!     agents = ["random", "mcts:iterations=10/100"]
//!     "#,
//! )?;
//! assert_eq!(experiment.agents()[2].label, "mcts:iterations=100");
//! assert_eq!(experiment.rows(), 90);
//! # Ok::<(), pardal_tournament::Error>(())
//! ```

mod catalogue;
mod counts;
mod csv_file;
mod engine;
mod error;
mod experiment;
mod folder;
mod lineup;
mod lock;
mod log;
mod machines;
mod merge;
mod openings;
mod panics;
mod play_out;
mod record;
mod referee;
mod renewal;
mod replace;
mod reuse;
mod salvage;
mod session;
mod shell;
mod spec_file;
mod sprt;
mod text;
mod threads;
mod timing;
mod tournament;
mod verify;
mod versions;
mod watcher;

pub use catalogue::AnyCatalogue;
pub use counts::GameCounts;
pub use engine::thread_time;
pub use error::Error;
pub use experiment::{
    AgentEntry, AgentItem, Contestant, Experiment, ExperimentBuilder, Flags, GameEntry, GameItem,
    OpeningPlan, OpeningValue, Pairing, Program, Shard, Sweep,
};
pub use folder::Folder;
pub use lock::Lock;
pub use log::{LogReader, Row};
pub use merge::merge;
pub use panics::catch_panic;
pub use record::Finished;
pub use replace::replace_file;
pub use shell::shell_word;
pub use spec_file::{bytes as spec_bytes, spec_text};
pub use sprt::{Decision, Evidence, SequentialTest};
pub use text::read_text;
pub use timing::{Timing, Usage};
pub use tournament::Tournament;
pub use verify::{Excuse, Verification, Verified};
pub use watcher::Watcher;

/// The first release's name for [`AnyCatalogue`].
pub use catalogue::AnyCatalogue as Library;
/// The first release's name for [`GameCounts`].
pub use counts::GameCounts as Tally;
/// The first release's name for [`OpeningPlan`].
pub use experiment::OpeningPlan as Openings;

/// For Pardal's own crates, and not promised to others.
#[doc(hidden)]
pub mod internal {
    pub use crate::play_out::{choose_seed, one_move, play_out};
    pub use crate::replace::free_saved_path;
    pub use crate::spec_file::USUAL_NETWORK;
    pub use crate::sprt::complete_sprt_flags;
    pub use crate::threads::{
        MAX_THREADS, STACK_BYTES, default_threads, start_thread, thread_pool,
    };
}
