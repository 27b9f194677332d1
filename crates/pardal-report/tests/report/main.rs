//! Reports of made-up logs, whose right answers are known.

mod files;
mod numbers;
mod support;
mod words;
