//! What one move cost, and what its agent made of it.

use std::time::Duration;

use pardal_core::{Estimate, Seat};

pub(crate) struct Thought {
    pub(crate) seat: Seat,
    /// `None` for an outside program, whose processor time is known only for whole games.
    pub(crate) cpu: Option<Duration>,
    pub(crate) wall: Duration,
    pub(crate) nodes: u64,
    pub(crate) estimate: Option<Estimate>,
}
