//! The tiler against published counts and a plain exact-cover search, and its text format.

mod loose;
mod plain;
mod random_shapes;
mod solving;
mod text;

use pardal_tiling::Puzzle;

/// A puzzle from its name, or from rows separated by `/`.
fn puzzle(text: &str) -> Puzzle {
    Puzzle::named(text)
        .unwrap_or_else(|| text.replace('/', "\n").parse())
        .unwrap()
}
