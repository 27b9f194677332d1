//! The statistics against published values, at their edges, and in simulation.

mod coverage;
mod ratings;
mod reference;
