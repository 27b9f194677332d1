//! The solvers against reference values and plain search.

mod checkpoint;
mod hunt;
mod openings;
mod pentomino;
mod perfect;
mod support;
