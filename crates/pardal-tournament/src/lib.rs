//! Experiments, their schedule, the runner and the game log. It knows no game and no agent: an
//! [`AnyCatalogue`](pardal_core::AnyCatalogue) turns specs into both.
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
//! # Ok::<(), pardal_core::Error>(())
//! ```

mod counts;
mod engine;
mod equal_cost;
mod experiment;
mod folder;
mod import;
mod lineup;
mod log;
mod machines;
mod merge;
mod openings;
mod record;
mod referee;
mod renewal;
mod reuse;
mod salvage;
mod session;
mod spec_file;
mod sprt;
mod timing;
mod tournament;
mod verify;
mod versions;

pub use counts::GameCounts;
pub use engine::thread_time;
pub use equal_cost::{Dial, Knob};
pub use experiment::{
    AgentEntry, AgentItem, Contestant, Experiment, ExperimentBuilder, GameEntry, GameItem,
    OpeningPlan, OpeningValue, Overrides, Pairing, Shard, Sweep,
};
pub use folder::Folder;
pub use import::import;
pub use log::{LogReader, Row};
pub use merge::merge;
pub use record::Finished;
pub use sprt::{Decision, Evidence, SequentialTest};
pub use timing::{Timing, Usage};
pub use tournament::Tournament;
pub use verify::{Excuse, Verification, Verified};
