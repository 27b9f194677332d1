//! Reports of made-up logs, whose right answers are known.

mod files;
mod numbers;
mod paper;
mod support;
mod words;
