//! Agents that learn: a small network that plays in integers, its search, and training by
//! self-play. It knows no game, and never asks a solver or an evaluation.

mod agent;
mod error;
mod network;
#[cfg(test)]
mod samples;
mod search;
#[cfg(feature = "train")]
mod train;

pub use agent::{MANUAL, configure};
pub use error::Error;
/// For the benchmark and the tests of the CPU paths.
#[doc(hidden)]
pub use network::Thinker;
pub use network::{Layer, Network};
#[cfg(feature = "train")]
pub use train::{Generation, Recipe, Trainer};
