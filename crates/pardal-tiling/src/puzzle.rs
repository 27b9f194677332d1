//! A shape to cover, with the pieces placed so far.

use std::sync::Arc;

use pardal_core::{Picture, Style};
use pardal_pentomino::Piece;

use crate::cells::{CELLS, Cell, CellSet};
use crate::{PuzzleError, Solutions};

/// The piece on each cell.
pub(crate) type Cover = [Option<Piece>; CELLS];

/// A shape of 60 cells and the pieces placed on it: none, some, or in a solution all twelve.
///
/// It is read from text with [`str::parse`] and written with [`ToString::to_string`]: a row a line,
/// `#` for a cell to cover, `.` or a space for none, and a letter for a piece already placed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// In reading order, from the top left corner of the bounding box.
    pub(crate) cells: Arc<[Cell; CELLS]>,
    pub(crate) pieces: Cover,
}

impl Puzzle {
    /// The most columns, and the most rows, that a shape may span.
    pub const MAX_SIDE: usize = 200;

    /// The classic shapes, which [`Puzzle::named`] knows.
    pub const NAMES: &[&str] = &["6x10", "5x12", "4x15", "3x20", "8x8-corners", "8x8-centre"];

    /// One of [`Puzzle::NAMES`], or any other rectangle as columns`x`rows. `None` if `name` is
    /// neither, and an error for a rectangle that does not have 60 cells.
    pub fn named(name: &str) -> Option<Result<Self, PuzzleError>> {
        let full = |rows| "########\n".repeat(rows);
        let text = match name.trim().to_lowercase().as_str() {
            "8x8-corners" => format!(".######.\n{}.######.", full(6)),
            "8x8-centre" | "8x8-center" => format!("{0}###..###\n###..###\n{0}", full(3)),
            rectangle => {
                let (columns, rows) = rectangle.split_once(['x', '×'])?;
                let side = |text: &str| text.trim().parse::<u16>().ok().map(usize::from);
                let (columns, rows) = (side(columns)?, side(rows)?);
                if columns * rows != CELLS {
                    return Some(Err(PuzzleError::CellCount(columns * rows)));
                }
                ("#".repeat(columns) + "\n").repeat(rows)
            }
        };
        Some(text.parse())
    }

    /// Finds every way to finish the puzzle, on the threads of the current `rayon` pool.
    pub fn solve(&self) -> Solutions {
        Solutions::of(self)
    }

    /// The width of the bounding box.
    pub fn columns(&self) -> usize {
        self.cells
            .iter()
            .fold(0, |columns, cell| columns.max(cell.0 as usize + 1))
    }

    /// The height of the bounding box.
    pub fn rows(&self) -> usize {
        self.cells[CELLS - 1].1 as usize + 1
    }

    /// Each cell's column and row, from 0 at the top left, and its piece; in reading order.
    pub fn cells(&self) -> impl Iterator<Item = ((usize, usize), Option<Piece>)> {
        self.cells
            .iter()
            .map(|&(column, row)| (column as usize, row as usize))
            .zip(self.pieces)
    }

    /// The pieces not yet placed.
    pub fn pieces_left(&self) -> impl Iterator<Item = Piece> {
        Piece::ALL
            .into_iter()
            .filter(|&piece| !self.pieces.contains(&Some(piece)))
    }

    /// The shape and its pieces, to draw. A cell's name is its column and row, from 1.
    pub fn picture(&self) -> Picture {
        let cells = self.cells().map(|((column, row), piece)| {
            pardal_core::Cell::new(
                format!("{},{}", column + 1, row + 1),
                column,
                row,
                piece.map(Piece::mark),
            )
        });
        Picture::new(Style::Squares, cells.collect())
    }

    /// The cells under a piece, or with `None` the free ones.
    pub(crate) fn cells_of(&self, piece: Option<Piece>) -> CellSet {
        (0..CELLS).fold(0, |set, cell| {
            set | CellSet::from(self.pieces[cell] == piece) << cell
        })
    }

    /// The same shape with other pieces on it.
    pub(crate) fn covered(&self, pieces: Cover) -> Self {
        Self {
            cells: Arc::clone(&self.cells),
            pieces,
        }
    }
}
