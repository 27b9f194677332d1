//! Puzzles as text: a row a line, `#` for a cell to cover, and a piece's letter where it is placed. Where
//! letters would not tell the pieces apart, each cell is a word, such as `V3`, or `I2:4` for a fourth copy.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use pardal_core::{Error, Result};
use pardal_placement::MAX_CELLS;

use crate::{Kit, Puzzle};

/// Characters that take no room in an editor, and so none in a row.
const ZERO_WIDTH: [char; 3] = ['\u{200b}', '\u{fe0f}', '\u{feff}'];

/// The characters of each line as they show, with a no-break space as a plain one.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = impl Iterator<Item = char>> {
    let lines = text.split("\r\n").flat_map(|part| part.split(['\n', '\r']));
    lines.map(|line| {
        let shown = line.trim_end().chars();
        shown
            .filter(|found| !ZERO_WIDTH.contains(found))
            .map(|found| if found == '\u{a0}' { ' ' } else { found })
    })
}

impl Kit {
    /// Reads a puzzle literally. Letter case, characters of no width, the kind of line ending and empty
    /// margins make no difference. [`Kit::read_loosely`] understands more.
    pub fn read(&self, text: &str) -> Result<Puzzle> {
        let has_words =
            !self.has_letters() && text.contains(|found: char| found.is_ascii_alphabetic());
        let (mut cells, mut count, mut marked) = (Vec::new(), 0, BTreeMap::<_, Vec<usize>>::new());
        for (line, row) in (1..).zip(rows(text).map(String::from_iter)) {
            let words: Box<dyn Iterator<Item = &str>> = match has_words {
                true => Box::new(row.split_whitespace()),
                false => Box::new(row.split_inclusive(|_| true)),
            };
            for (column, word) in (1..)
                .zip(words)
                .filter(|(_, word)| !matches!(*word, "." | " "))
            {
                let piece = (word != "#")
                    .then(|| {
                        self.marked_by(word)
                            .ok_or_else(|| at([column, line], self.stray(word)))
                    })
                    .transpose()?;
                if count < MAX_CELLS {
                    piece.inspect(|&piece| {
                        marked
                            .entry((piece, word.to_uppercase()))
                            .or_default()
                            .push(count)
                    });
                    cells.push([column, line]);
                }
                count += 1;
            }
        }
        self.check_size(count)?;
        marked.into_iter().try_fold(Puzzle::new(self, cells.clone())?, |puzzle, ((piece, word), own)| {
            let (place, size, has) = (cells[own[0]], self.pieces[piece].size(), own.len());
            puzzle.with(&(piece, own)).ok_or_else(|| {
                let (kind, flaw) = (if has_words { "name" } else { "letter" }, match puzzle.left(piece) {
                    Some(0) => "one more of that piece than there is".to_owned(),
                    _ if has == size => "cells that do not form that piece, in any way that it may lie".to_owned(),
                    _ => format!("{has} of the cells, not {size}"),
                });
                at(place, format!("the {kind} {word} marks {flaw}; a {kind} is a piece already placed, and `#` a cell to cover"))
            })
        })
    }

    fn marked_by(&self, word: &str) -> Option<usize> {
        let name = word.split(':').next()?;
        match self.has_letters() {
            true => self.lettered(name.chars().next()?),
            false => self
                .pieces
                .iter()
                .position(|piece| piece.name.eq_ignore_ascii_case(name)),
        }
    }

    fn stray(&self, word: &str) -> String {
        let names = self.pieces.iter().map(|piece| &piece.name[..]);
        let pieces = match self.has_letters() {
            true => format!(
                "letter ({})",
                String::from_iter(names.map(|name| &name[..1]))
            ),
            false => format!(
                "name ({}), and with names put spaces between all cells",
                Vec::from_iter(names).join(" ")
            ),
        };
        let shown = String::from_iter(word.chars().take(24).flat_map(char::escape_debug));
        format!(
            "'{shown}' has no meaning here; use `#` for a cell to cover, `.` or a space for none, or a piece's {pieces}"
        )
    }
}

fn at([column, line]: [i32; 2], flaw: String) -> Error {
    Error::input(format!("line {line}, column {column}: {flaw}"))
}

/// [`Kit::read`] with the twelve pentominoes.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle> {
        Kit::default().read(text)
    }
}

/// Writes the form that [`Kit::read`] reads, each row as wide as the shape.
impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (kit, placed, mut grid) = (
            &self.kit,
            self.placed(),
            vec![vec![".".to_owned(); self.columns()]; self.rows()],
        );
        let mut write = |cell: usize, word: &str| {
            word.clone_into(&mut grid[self.cells[cell][1] as usize][self.cells[cell][0] as usize])
        };
        (0..self.size()).for_each(|cell| write(cell, "#"));
        for copies in placed.chunk_by(|one, other| one.0 == other.0) {
            for (copy, (piece, cells)) in (1..).zip(copies) {
                let name = &kit.pieces[*piece].name;
                let word = match kit.copies {
                    _ if kit.has_letters() => name[..1].to_owned(),
                    Some(1) => name.clone(),
                    _ => format!("{name}:{copy}"),
                };
                cells.iter().for_each(|&cell| write(cell, &word));
            }
        }
        let gap = usize::from(!kit.has_letters() && !placed.is_empty());
        let width = gap + grid.iter().flatten().map(String::len).max().unwrap_or(0);
        let line = |row: &Vec<String>| {
            String::from_iter(row.iter().map(|word| format!("{word:width$}")))
                .trim_end()
                .to_owned()
        };
        out.write_str(&Vec::from_iter(grid.iter().map(line)).join("\n"))
    }
}
