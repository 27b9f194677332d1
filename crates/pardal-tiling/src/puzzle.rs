//! A shape to cover, with the pieces placed so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use pardal_core::{Cell, Error, Picture, Result, Style};
use pardal_placement::{MAX_CELLS, Shape, Square};

use crate::Kit;

/// What covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Laid {
    pub piece: u8,
    /// Its first cell, which tells copies apart.
    pub anchor: u8,
}

pub(crate) type Cover = Box<[Option<Laid>]>;

/// A piece, by its place in the kit, and its cells in ascending order.
pub type Placed = (usize, Vec<usize>);

/// A shape and the pieces placed on it. Its cells are numbered in reading order.
///
/// It is read from text with [`str::parse`] and written with [`ToString::to_string`]: a row a line,
/// `#` for a cell to cover, `.` or a space for none, and a letter for a piece already placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) kit: Kit,
    /// From the top left corner of the bounding box.
    pub(crate) cells: Arc<[Square]>,
    pub(crate) cover: Cover,
}

pub(crate) fn lay(cover: &mut Cover, piece: usize, cells: impl Iterator<Item = usize> + Clone) {
    let laid = cells.clone().min().map(|anchor| Laid {
        piece: piece as u8,
        anchor: anchor as u8,
    });
    cells.for_each(|cell| cover[cell] = laid);
}

impl Kit {
    /// One of [`Puzzle::NAMES`], or any other rectangle as columns`x`rows. `None` if `name` is neither.
    pub fn named(&self, name: &str) -> Option<Result<Puzzle>> {
        let name = name.trim().to_lowercase();
        let (rectangle, holes) = match name.as_str() {
            "8x8-corners" => ("8x8", &[0, 7][..]),
            "8x8-centre" | "8x8-center" => ("8x8", &[3, 4][..]),
            rectangle => (rectangle, &[][..]),
        };
        Some(match Shape::rectangle(rectangle)? {
            Ok(shape) => self.on(shape
                .squares()
                .iter()
                .copied()
                .filter(|square| !square.iter().all(|own| holes.contains(own)))
                .collect()),
            Err(cells) => Err(Error::input(format!(
                "the shape has {cells} cells, and it may have from 1 to {MAX_CELLS}"
            ))),
        })
    }
}

impl Puzzle {
    /// The most columns, and the most rows, that a shape may span.
    pub const MAX_SIDE: usize = 200;

    /// The classic shapes, which [`Kit::named`] knows.
    pub const NAMES: &[&str] = &["6x10", "5x12", "4x15", "3x20", "8x8-corners", "8x8-centre"];

    pub(crate) fn new(kit: &Kit, cells: Vec<Square>) -> Result<Puzzle> {
        let shape = Shape::new(cells).cornered();
        let ([columns, rows], mut cells) = (shape.extent(), shape.squares().to_vec());
        if columns.max(rows) > Self::MAX_SIDE {
            return Err(Error::input(format!(
                "the shape spans {columns} columns and {rows} rows; the limit is {} of each",
                Self::MAX_SIDE
            )));
        }
        cells.sort_by_key(|&[column, row]| (row, column));
        Ok(Puzzle {
            kit: kit.clone(),
            cover: vec![None; cells.len()].into(),
            cells: cells.into(),
        })
    }

    /// Its pieces.
    pub fn kit(&self) -> &Kit {
        &self.kit
    }

    /// The number of its cells, covered or not.
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// The width of the bounding box.
    pub fn columns(&self) -> usize {
        self.cells
            .iter()
            .fold(0, |columns, cell| columns.max(cell[0] as usize + 1))
    }

    /// The height of the bounding box.
    pub fn rows(&self) -> usize {
        self.cells[self.size() - 1][1] as usize + 1
    }

    /// The pieces on it.
    pub fn placed(&self) -> Vec<Placed> {
        let mut pieces = BTreeMap::<Laid, Vec<usize>>::new();
        for (cell, laid) in self.cover.iter().enumerate() {
            laid.inspect(|&laid| pieces.entry(laid).or_default().push(cell));
        }
        pieces
            .into_iter()
            .map(|(laid, cells)| (laid.piece.into(), cells))
            .collect()
    }

    /// How many more of a piece there are, unless its copies are unlimited.
    pub fn left(&self, piece: usize) -> Option<usize> {
        let anchors = self
            .cover
            .iter()
            .zip(0..=u8::MAX)
            .filter(|&(laid, anchor)| {
                *laid
                    == Some(Laid {
                        piece: piece as u8,
                        anchor,
                    })
            });
        Some(usize::from(self.kit.copies?) - anchors.count())
    }

    /// The pieces of which there are more.
    pub(crate) fn pieces_left(&self) -> impl Iterator<Item = usize> {
        (0..self.kit.pieces.len()).filter(|&piece| self.left(piece) != Some(0))
    }

    /// Whether it is its own solution.
    pub fn is_finished(&self) -> bool {
        !self.cover.contains(&None) || self.pieces_left().next().is_none()
    }

    /// Every way to lay one more piece.
    pub fn placements(&self) -> Vec<Placed> {
        let of = |piece: usize| {
            self.kit.poses[piece]
                .iter()
                .flat_map(|pose| self.places(pose))
                .map(move |cells| (piece, cells))
        };
        self.pieces_left().flat_map(of).collect()
    }

    /// The free cells under a pose, wherever it fits.
    pub(crate) fn places(&self, pose: &Shape) -> impl Iterator<Item = Vec<usize>> {
        let (first, columns) = (pose.squares()[0], self.columns());
        let mut free = vec![None; columns * self.rows()];
        for (cell, &[column, row]) in self.cells.iter().enumerate() {
            free[row as usize * columns + column as usize] =
                self.cover[cell].is_none().then_some(cell as u8);
        }
        self.cells.iter().filter_map(move |anchor| {
            let cells = pose.squares().iter().map(|own| {
                let [column, row] =
                    [0, 1].map(|axis| usize::try_from(anchor[axis] + own[axis] - first[axis]).ok());
                free.get(row? * columns + column.filter(|&column| column < columns)?)
                    .copied()?
                    .map(usize::from)
            });
            let mut cells = cells
                .clone()
                .all(|cell| cell.is_some())
                .then(|| Vec::from_iter(cells.flatten()))?;
            cells.sort_unstable();
            Some(cells)
        })
    }

    /// The same with one more piece, if that is left and fits.
    pub fn with(&self, (piece, cells): &Placed) -> Option<Puzzle> {
        let squares = cells.iter().map(|&cell| {
            self.cells
                .get(cell)
                .copied()
                .filter(|_| self.cover[cell].is_none())
        });
        let shape = Shape::new(squares.collect::<Option<Vec<_>>>()?).cornered();
        (self.kit.poses.get(*piece)?.contains(&shape) && self.left(*piece) != Some(0)).then(|| {
            let mut puzzle = self.clone();
            lay(&mut puzzle.cover, *piece, cells.iter().copied());
            puzzle
        })
    }

    /// The same with no piece on it.
    #[must_use]
    pub fn cleared(&self) -> Puzzle {
        self.covered(vec![None; self.size()].into())
    }

    /// The shape and its pieces, to draw. A cell's name is its column and row, from 1.
    pub fn picture(&self) -> Picture {
        let cells = self
            .cells
            .iter()
            .zip(&self.cover)
            .map(|(&[column, row], laid)| {
                let mark = laid.map(|laid| {
                    self.kit.pieces[usize::from(laid.piece)]
                        .mark()
                        .of_copy(laid.anchor)
                });
                Cell::new(
                    format!("{},{}", column + 1, row + 1),
                    column as usize,
                    row as usize,
                    mark,
                )
            });
        Picture::new(Style::Squares, cells.collect())
    }

    pub(crate) fn covered(&self, cover: Cover) -> Puzzle {
        Puzzle {
            kit: self.kit.clone(),
            cells: Arc::clone(&self.cells),
            cover,
        }
    }
}
