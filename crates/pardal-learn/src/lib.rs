//! Agents that learn: a small network that plays in integers, its search, and training by
//! self-play. It knows no game, and never asks a solver or an evaluation.

mod agent;
pub mod guided;
mod network;
#[cfg(test)]
mod samples;
mod search;
mod train;

pub use agent::{MANUAL, configure};
pub use network::{Layer, Network};
pub use train::{Generation, Recipe, Trainer};

fn refuse<T>(reason: impl std::fmt::Display) -> pardal_core::Result<T> {
    Err(pardal_core::Error::input(reason))
}
