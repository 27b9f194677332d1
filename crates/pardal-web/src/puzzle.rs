//! The solo puzzles. The page lays the pieces, and asks how many ways are left.

use pardal_draw::Outline;
use pardal_tiling::Puzzle;
use serde_json::{Value, json};

use crate::{Answer, position};

/// A shape by its name or from its text. Unlike on the command line, a name is never a file's.
pub(crate) fn read(text: &str) -> Answer<Puzzle> {
    let drawn = || Ok(Puzzle::read_loosely(text)?.0);
    Ok(Puzzle::named(text).unwrap_or_else(drawn)?)
}

pub(crate) fn describe(puzzle: &Puzzle) -> Value {
    let picture = puzzle.picture();
    json!({ "outline": Outline::new(&picture), "marks": position::marks(&picture) })
}

pub(crate) fn count(puzzle: &Puzzle) -> Value {
    let solutions = puzzle.solve();
    let hint = solutions.hint().map(|hint| {
        let cells = hint.puzzle.cells().enumerate();
        let covered = cells.filter(|(_, (_, piece))| *piece == Some(hint.piece));
        let to = Vec::from_iter(covered.map(|(cell, _)| cell));
        json!({ "letter": hint.piece.letter(), "to": to, "total": hint.solutions })
    });
    json!({ "total": solutions.total(), "distinct": solutions.distinct(), "hint": hint })
}
