//! Shapes as people type them. Each step rewrites the rows towards the literal form, and notes how.

mod spacing;
mod symbols;
mod titles;

use pardal_core::Result;

use crate::text::rows;
use crate::{Kit, Puzzle};

type Row = Vec<char>;

/// A longer text is read only literally. The largest shape takes a sixth of this with spaced cells.
const MAX_BYTES: usize = 1 << 19;

impl Kit {
    /// Reads a shape as [`Kit::read`] does. If that is refused, has another area than the pieces, or has no
    /// two cells side by side in one direction, it allows for a title, for spaces or separators between the
    /// cells, for blank lines between the rows, for other symbols and for Conway's letters.
    ///
    /// It gives the puzzle, and a note for the user on each thing that was not taken literally.
    /// If no reading fits, the error is that of the literal one.
    pub fn read_loosely(&self, text: &str) -> Result<(Puzzle, Vec<String>)> {
        let literal = self.read(text);
        let joined = literal
            .as_ref()
            .ok()
            .filter(|puzzle| puzzle.has_pair([1, 0]) && puzzle.has_pair([0, 1]));
        let lines: Vec<Row> = rows(if text.len() <= MAX_BYTES { text } else { "" })
            .map(Row::from_iter)
            .collect();
        // First a reading that has room for just all the pieces, and then any.
        for area in self.area().into_iter().map(Some).chain([None]) {
            if joined.is_some_and(|puzzle| area.is_none_or(|area| area == puzzle.size())) {
                break;
            }
            for (body, mut notes) in titles::bodies(&lines) {
                let rows = spacing::close_up(body, &mut notes);
                if let Some(puzzle) = symbols::read(self, area, &rows, &mut notes)? {
                    if puzzle.columns() > 1 && !puzzle.has_pair([1, 0]) {
                        notes.push(STILL_APART.to_owned());
                    }
                    return Ok((puzzle, notes));
                }
            }
        }
        literal.map(|puzzle| (puzzle, Vec::new()))
    }
}

impl Puzzle {
    /// [`Kit::read_loosely`] with the twelve pentominoes.
    ///
    /// ```
    /// let (puzzle, notes) = pardal_tiling::Puzzle::read_loosely(&"o o o\n".repeat(20))?;
    /// assert_eq!((puzzle.columns(), puzzle.rows()), (3, 20));
    /// assert_eq!(notes[1], "`o` is read as a cell to cover");
    /// # Ok::<(), pardal_core::Error>(())
    /// ```
    pub fn read_loosely(text: &str) -> Result<(Puzzle, Vec<String>)> {
        Kit::default().read_loosely(text)
    }

    /// Whether any cell is this step from another.
    fn has_pair(&self, [across, down]: [i32; 2]) -> bool {
        self.cells
            .iter()
            .any(|&[column, row]| self.cells.contains(&[column + across, row + down]))
    }
}

const STILL_APART: &str =
    "no two cells of a row are side by side; if they should be, take out what is between them";

fn is_blank(row: &[char]) -> bool {
    row.iter().all(|found| found.is_whitespace())
}
