//! The solvers against reference values and plain search.

mod checkpoint;
mod deals;
mod hunt;
mod openings;
mod pentomino;
mod perfect;
mod support;
