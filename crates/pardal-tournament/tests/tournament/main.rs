//! Tests of the tournament crate through its public API.

mod experiment_file;
mod reading_logs;
