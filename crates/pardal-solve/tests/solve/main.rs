//! The solvers against reference values and plain search.

mod hunt;
mod pentomino;
mod support;
