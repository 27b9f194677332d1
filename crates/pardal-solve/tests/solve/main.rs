//! The solvers against reference values and plain search.

mod hunt;
