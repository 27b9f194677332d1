//! The hunts' rules, notation and files.

mod built_in;
mod reading;
mod rules;
mod samples;
mod weights;
