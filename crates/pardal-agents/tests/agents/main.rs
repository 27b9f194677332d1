//! What the agents promise, tested through their specs.

mod play;
