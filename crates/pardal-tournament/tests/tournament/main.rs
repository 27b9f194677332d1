//! Tests of the tournament crate through its public API.

mod experiment_file;
mod files;
mod playing;
mod reading_logs;
mod resuming;
mod toys;
