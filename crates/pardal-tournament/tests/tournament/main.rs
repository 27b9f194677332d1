//! Tests of the tournament crate through its public API.

mod building;
mod edited_logs;
mod experiment_file;
mod playing;
mod reading_logs;
mod resuming;
mod sequential;
mod spec_files;
mod toys;
