//! Exact solvers for the Pardal games, and the perfect agent.
