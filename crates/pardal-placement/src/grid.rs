//! How a board's cells are numbered.

use crate::{Cells, MAX_CELLS, Shape, Square};

/// Numbers go up each column in turn. Where the rectangle around the board is small enough they count
/// its holes too, so that a shift of a set's bits moves all its cells alike.
pub(crate) struct Grid {
    /// The number of each of the board's squares.
    pub numbers: Vec<usize>,
    /// The square with each number.
    pub squares: Vec<Square>,
    pub all: Cells,
    /// The rows of that rectangle, if it is small enough.
    pub height: Option<usize>,
    /// The cells that have one above them, and below them.
    inner: [Cells; 2],
    /// For each number, the cells along its edges, and at its corners.
    pub near: Vec<[Cells; 2]>,
}

impl Grid {
    pub fn new(board: &Shape) -> Grid {
        let [columns, rows] = board.extent();
        let height = Some(rows).filter(|rows| columns * rows <= MAX_CELLS && *rows < 64);
        let number = |(place, &[column, row]): (usize, &Square)| {
            height.map_or(place, |rows| column as usize * rows + row as usize)
        };
        let numbers = Vec::from_iter(board.squares().iter().enumerate().map(number));
        let size = numbers.last().map_or(0, |last| last + 1);
        let (mut squares, mut near) = (vec![[0; 2]; size], vec![[Cells::NONE; 2]; size]);
        let step = |[column, row]: Square, [right, up]: Square| {
            Some(numbers[board.find([column + right, row + up])?])
        };
        for (&number, &square) in numbers.iter().zip(board.squares()) {
            let ways = [
                [[0, 1], [0, -1], [1, 0], [-1, 0]],
                [[1, 1], [1, -1], [-1, 1], [-1, -1]],
            ];
            squares[number] = square;
            near[number] = ways.map(|ways| {
                ways.into_iter()
                    .filter_map(|way| step(square, way))
                    .collect()
            });
        }
        let inner = [1, -1].map(|up| {
            numbers
                .iter()
                .copied()
                .filter(|&cell| step(squares[cell], [0, up]).is_some())
                .collect()
        });
        Grid {
            all: numbers.iter().copied().collect(),
            numbers,
            squares,
            height,
            inner,
            near,
        }
    }

    /// These cells and those along their edges, as far as they are `within`.
    #[inline(always)]
    pub fn spread(&self, cells: Cells, within: Cells) -> Cells {
        within
            & match self.height {
                Some(rows) => {
                    cells
                        | (cells & self.inner[0]).up(1)
                        | (cells & self.inner[1]).down(1)
                        | cells.up(rows)
                        | cells.down(rows)
                }
                None => cells | self.around(cells, 0),
            }
    }

    /// The same with those at their corners too.
    #[inline(always)]
    pub fn leap(&self, cells: Cells, within: Cells) -> Cells {
        within
            & match self.height {
                Some(rows) => {
                    let column =
                        cells | (cells & self.inner[0]).up(1) | (cells & self.inner[1]).down(1);
                    column | column.up(rows) | column.down(rows)
                }
                None => cells | self.around(cells, 0) | self.around(cells, 1),
            }
    }

    /// The cells along the edges of these, or with `kind` 1 at their corners.
    #[inline(never)]
    pub fn around(&self, cells: Cells, kind: usize) -> Cells {
        cells
            .iter()
            .fold(Cells::NONE, |all, cell| all | self.near[cell][kind])
    }
}
