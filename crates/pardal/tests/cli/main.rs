//! The `pardal` program, run as a user would run it.

mod basics;
mod boards;
mod changed_agents;
mod copies;
mod docs;
mod equal_cost;
mod exams;
mod figures;
mod file_runs;
mod game_files;
mod grading;
mod hunt_tables;
mod imports;
#[cfg(target_os = "linux")]
mod leftovers;
mod library;
mod memory;
mod move_logs;
mod numbers;
mod openings;
#[cfg(unix)]
mod origins;
#[cfg(unix)]
mod outside_agents;
mod overall;
mod own_agents;
mod own_files;
mod placement;
mod play;
mod positions;
mod promises;
mod reference;
mod report;
mod resume;
mod reviews;
mod run;
mod search;
mod setups;
mod shards;
mod solve;
mod sprt;
#[cfg(unix)]
mod stops;
mod support;
mod sweeps;
mod tile;
mod train;
mod tune;
mod values;
mod web;
mod workspace;
