//! What the agents promise, tested through their specs.

mod findings;
mod play;
mod proofs;
mod support;
