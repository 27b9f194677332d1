//! Exact solvers for the Pardal games, and the perfect agent.

mod hunt;

pub use hunt::HuntOracle;
