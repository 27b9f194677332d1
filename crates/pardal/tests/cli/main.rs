//! The `pardal` program, run as a user would run it.

mod basics;
mod grading;
mod play;
mod reference;
mod report;
mod support;
mod tile;
