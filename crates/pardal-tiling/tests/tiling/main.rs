//! The tiler against published counts and a plain exact-cover search, and its text format.

mod kits;
mod loose;
mod plain;
mod random_shapes;
mod solving;
mod text;

use pardal_core::Control;
use pardal_tiling::{Counts, Hint, Kit, Puzzle};

/// A puzzle from its name, or from rows separated by `/`.
fn puzzle(text: &str) -> Puzzle {
    Kit::default()
        .named(text)
        .unwrap_or_else(|| text.replace('/', "\n").parse())
        .unwrap()
}

fn counts(puzzle: &Puzzle) -> Counts {
    puzzle.count(&Control::default()).unwrap()
}

/// The text of every solution, or of the distinct ones.
fn list(puzzle: &Puzzle, is_total: bool) -> Vec<String> {
    let control = Control::default();
    let chosen = puzzle
        .solve(&control)
        .unwrap()
        .choose(usize::MAX, is_total, None, &control);
    chosen
        .unwrap()
        .iter()
        .map(|(_, solution)| solution.to_string())
        .collect()
}

fn hint(puzzle: &Puzzle) -> Option<Hint> {
    let control = Control::default();
    puzzle.solve(&control).unwrap().hint(&control).unwrap()
}
