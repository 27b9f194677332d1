//! Puzzles as text: a row a line, `#` for a cell to cover, a letter for a piece already placed.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use pardal_core::cpu::members;
use pardal_pentomino::Piece;

use crate::Puzzle;
use crate::cells::{CELLS, Cell};

/// Why a text or a name is not a puzzle. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A character that means nothing in a shape.
    #[error(
        "line {line}, column {column}: {found:?} has no meaning here; use `#` for a cell to cover, `.` or a space for none, or a piece's letter (FILNPTUVWXYZ)"
    )]
    Stray {
        /// The character's line.
        line: usize,
        /// The character's place in its line.
        column: usize,
        /// The character.
        found: char,
    },
    /// The shape does not have 60 cells.
    #[error("the shape has {0} cells, and the twelve pieces cover exactly 60")]
    CellCount(usize),
    /// The bounding box is beyond [`Puzzle::MAX_SIDE`].
    #[error(
        "the shape spans {columns} columns and {rows} rows; the limit is {} of each",
        Puzzle::MAX_SIDE
    )]
    TooLarge {
        /// The width of the bounding box.
        columns: usize,
        /// Its height.
        rows: usize,
    },
    /// The cells with one letter do not form that piece.
    #[error("line {line}, column {column}: the letter {0} marks {1}; a letter is a piece already placed, and `#` a cell to cover", piece.letter(), match cells { 5 => "five cells that do not form that piece".to_owned(), _ => format!("{cells} of the cells, not 5") })]
    NotThePiece {
        /// The line of the first such letter.
        line: usize,
        /// Its place in the line.
        column: usize,
        /// The piece that the letter names.
        piece: Piece,
        /// How many cells have the letter.
        cells: usize,
    },
    /// [`Puzzle::read_loosely`] found two symbols, either of which may be the cells.
    #[error("`{0}` and `{1}` each mark a shape; write `#` for a cell to cover, and `.` for none")]
    Ambiguous(char, char),
}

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

impl FromStr for Puzzle {
    type Err = PuzzleError;

    /// Reads the text literally. Letter case, characters of no width, the kind of line ending and
    /// empty margins make no difference. [`Puzzle::read_loosely`] understands more.
    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let (mut places, mut pieces, mut count) = ([(0, 0); CELLS], [None; CELLS], 0);
        for (line, row) in (1..).zip(rows(text)) {
            for (column, found) in (1..).zip(row) {
                let stray = PuzzleError::Stray {
                    line,
                    column,
                    found,
                };
                let piece = match found {
                    '.' | ' ' => continue,
                    '#' => None,
                    _ => Some(Piece::from_letter(found).ok_or(stray)?),
                };
                if count < CELLS {
                    (places[count], pieces[count]) = ((column, line), piece);
                }
                count += 1;
            }
        }
        if count != CELLS {
            return Err(PuzzleError::CellCount(count));
        }
        let (top, bottom) = (places[0].1, places[CELLS - 1].1);
        let (left, right) = places.iter().fold((usize::MAX, 0), |(left, right), place| {
            (left.min(place.0), right.max(place.0))
        });
        let (columns, rows) = (right - left + 1, bottom - top + 1);
        if columns.max(rows) > Self::MAX_SIDE {
            return Err(PuzzleError::TooLarge { columns, rows });
        }
        let puzzle = Self {
            cells: Arc::new(
                places.map(|(column, line)| ((column - left) as i32, (line - top) as i32)),
            ),
            pieces,
        };
        for piece in Piece::ALL {
            let marked: Vec<_> = members(puzzle.cells_of(Some(piece))).collect();
            if !marked.is_empty()
                && !is_shape_of(
                    piece,
                    marked.iter().map(|&cell| puzzle.cells[cell]).collect(),
                )
            {
                let (column, line) = places[marked[0]];
                return Err(PuzzleError::NotThePiece {
                    line,
                    column,
                    piece,
                    cells: marked.len(),
                });
            }
        }
        Ok(puzzle)
    }
}

fn is_shape_of(piece: Piece, cells: Vec<Cell>) -> bool {
    let from_first = |mut cells: Vec<Cell>| {
        cells.sort_unstable();
        cells
            .iter()
            .map(|cell| (cell.0 - cells[0].0, cell.1 - cells[0].1))
            .collect::<Vec<_>>()
    };
    let wanted = from_first(cells);
    piece.shapes().iter().any(|shape| {
        from_first(
            shape
                .map(|(column, row)| (column as i32, row as i32))
                .to_vec(),
        ) == wanted
    })
}

/// Writes the form that [`Puzzle::from_str`] reads, each row as wide as the shape.
impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut cells = self.cells().peekable();
        let columns = self.columns();
        for row in 0..self.rows() {
            if row > 0 {
                out.write_char('\n')?;
            }
            for column in 0..columns {
                out.write_char(match cells.next_if(|&(place, _)| place == (column, row)) {
                    None => '.',
                    Some((_, piece)) => piece.map_or('#', Piece::letter),
                })?;
            }
        }
        Ok(())
    }
}
