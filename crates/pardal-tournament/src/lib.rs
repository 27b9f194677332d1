//! Experiments, their schedule, the runner and the game log. It knows no game and no agent: a
//! [`Library`] turns specs into both.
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

mod engine;
mod error;
mod experiment;
mod folder;
mod library;
mod lineup;
mod log;
mod merge;
mod openings;
mod record;
mod referee;
mod replace;
mod reuse;
mod sheet;
mod text;
mod timing;
mod tournament;
mod verify;
mod watcher;

pub use error::Error;
pub use experiment::{
    AgentEntry, Contestant, Experiment, Flags, GameEntry, OpeningValue, Openings, Pairing, Program,
    Shard, Sweep,
};
pub use folder::Folder;
pub use library::Library;
pub use log::{LogReader, Row};
pub use merge::merge;
pub use record::{Finished, Tally};
pub use replace::replace_file;
pub use text::read_text;
pub use timing::{Timing, Usage};
pub use tournament::Tournament;
pub use verify::{Verification, Verified};
pub use watcher::Watcher;
