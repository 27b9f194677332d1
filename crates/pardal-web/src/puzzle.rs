//! The solo puzzles. The page keeps the pieces that are laid, and asks what fits and how many ways are left.

use pardal_core::{Control, Error, Result};
use pardal_draw::Outline;
use pardal_tiling::{Kit, Placed, Puzzle};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{position, tray};

#[derive(Deserialize)]
pub(crate) struct Layout {
    /// A name, a drawing or the text of a game file. Unlike on the command line, it never names a file.
    shape: String,
    pieces: String,
    spare: bool,
    /// In place of those in the drawing.
    laid: Option<Vec<Placed>>,
}

impl Layout {
    pub(crate) fn read(&self) -> Result<Puzzle> {
        let file = self.shape.contains('"') || self.shape.contains('\'');
        let (own, cells) = (file && self.shape.contains('='))
            .then(|| Kit::of_file(&self.shape, "the game file"))
            .transpose()?
            .unzip();
        let kit = if self.pieces.trim().is_empty() {
            own.unwrap_or_default()
        } else {
            Kit::listed(&self.pieces)?
        }
        .with_spare(self.spare)?;
        let puzzle = cells
            .map(|cells| kit.on(cells))
            .or_else(|| kit.named(&self.shape))
            .unwrap_or_else(|| Ok(kit.read_loosely(&self.shape)?.0))?;
        let Some(laid) = &self.laid else {
            return Ok(puzzle);
        };
        laid.iter()
            .try_fold(puzzle.cleared(), |puzzle, placed| puzzle.with(placed))
            .ok_or_else(|| Error::input("a piece does not fit"))
    }
}

pub(crate) fn describe(puzzle: &Puzzle) -> Value {
    let (picture, kit) = (puzzle.picture(), puzzle.kit());
    let left = kit
        .pieces()
        .iter()
        .enumerate()
        .filter(|&(number, _)| puzzle.left(number) != Some(0));
    let hand = tray::hand(
        "",
        None,
        true,
        left.map(|(number, piece)| tray::piece(piece, piece.mark(), puzzle.left(number))),
    );
    json!({
        "outline": Outline::new(&picture),
        "marks": position::marks(&picture),
        "tray": tray::tray(kit.turning(), vec![hand]),
        "pieces": Vec::from_iter(kit.pieces().iter().map(|piece| (&piece.name, position::mark(Some(piece.mark()))))),
        "laid": puzzle.placed(),
        "fitting": puzzle.placements(),
        "isFinished": puzzle.is_finished(),
    })
}

pub(crate) fn count(puzzle: &Puzzle, control: &Control) -> Result<Value> {
    let solutions = puzzle.solve(control)?;
    let hint = solutions
        .hint(control)?
        .map(|hint| json!({ "placed": hint.placed, "total": hint.solutions }));
    let counts = solutions.counts();
    Ok(
        json!({ "total": counts.map(|own| own.total), "distinct": counts.map(|own| own.distinct), "hint": hint }),
    )
}
