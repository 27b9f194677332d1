//! The `pardal` program, run as a user would run it.

mod basics;
mod reference;
mod support;
mod tile;
