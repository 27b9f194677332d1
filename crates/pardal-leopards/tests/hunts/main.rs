//! The hunts' rules, notation and files.

mod built_in;
mod move_lists;
mod reading;
mod rules;
mod samples;
mod weights;
