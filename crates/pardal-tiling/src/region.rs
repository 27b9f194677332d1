//! The cells still to cover, and the placements that could help to cover them.

use pardal_core::cpu::members;
use pardal_pentomino::Piece;

use crate::Puzzle;
use crate::cells::{CELLS, CellSet};

/// Some of the 63 orientations of the pieces, a bit each.
pub(crate) type Orientations = u64;

/// One orientation of a piece on five cells.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub cells: CellSet,
    pub orientation: u8,
    pub piece: Piece,
}

/// Cells are numbered as in the puzzle: in reading order.
pub(crate) struct Region {
    pub free: CellSet,
    /// The pieces not yet placed.
    pub pieces: Vec<Piece>,
    /// Their placements, but for those that leave a pocket which no pieces can fill.
    pub placements: Vec<Placement>,
    /// For each orientation, its piece.
    pub piece_of: Vec<Piece>,
    /// For each orientation, those of all other pieces.
    pub others: [Orientations; 64],
    /// For each byte of a set and each value of it, the cells in it or next to it.
    spread: Box<[[CellSet; 256]; 8]>,
}

impl Region {
    pub fn of(puzzle: &Puzzle) -> Self {
        let grid = Grid::of(puzzle);
        let mut region = Self {
            free: puzzle.cells_of(None),
            pieces: puzzle.pieces_left().collect(),
            placements: Vec::new(),
            piece_of: Vec::new(),
            others: [0; 64],
            spread: Box::new([[0; 256]; 8]),
        };
        for (cell, &(column, row)) in puzzle.cells.iter().enumerate() {
            let near = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
                .map(|(across, down)| grid.at(column + across, row + down));
            let near = near.into_iter().sum::<CellSet>();
            let (without, with) = region.spread[cell / 8].split_at_mut(1 << (cell % 8));
            without
                .iter()
                .zip(with)
                .for_each(|(without, with)| *with = without | near);
        }
        for piece in Piece::ALL {
            let first = region.piece_of.len();
            for shape in piece.shapes() {
                let orientation = region.piece_of.len() as u8;
                region.piece_of.push(piece);
                if !region.pieces.contains(&piece) {
                    continue;
                }
                let shape = shape.map(|(column, row)| (column as i32, row as i32));
                for &(column, row) in puzzle.cells.iter() {
                    let (left, top) = (column - shape[0].0, row - shape[0].1);
                    let cells: CellSet = shape
                        .iter()
                        .map(|cell| grid.at(left + cell.0, top + cell.1))
                        .sum();
                    if (cells & region.free).count_ones() == 5
                        && region.parts_are_whole(region.free ^ cells)
                    {
                        region.placements.push(Placement {
                            cells,
                            orientation,
                            piece,
                        });
                    }
                }
            }
            let own = first..region.piece_of.len();
            region.others[own.clone()].fill(!((1 << own.end) - (1 << own.start)));
        }
        region
    }

    /// The connected parts of `cells`.
    pub fn parts(&self, mut cells: CellSet) -> impl Iterator<Item = CellSet> {
        std::iter::from_fn(move || {
            // Growing from the middle takes half as many steps as from an end.
            let start = members(cells >> (CELLS / 2) << (CELLS / 2))
                .chain(members(cells))
                .next()?;
            let mut part: CellSet = 1 << start;
            loop {
                let bytes = part.to_le_bytes().into_iter().zip(self.spread.iter());
                let grown =
                    cells & bytes.fold(0, |near, (byte, table)| near | table[usize::from(byte)]);
                if grown == part || grown == cells {
                    cells ^= grown;
                    return Some(grown);
                }
                part = grown;
            }
        })
    }

    /// Whether every connected part of `cells` has room for a whole number of pieces.
    pub fn parts_are_whole(&self, cells: CellSet) -> bool {
        self.parts(cells).all(|part| part.count_ones() % 5 == 0)
    }
}

/// Finds a cell by its place.
struct Grid {
    columns: i32,
    /// Each place's cell, or a number beyond any set.
    numbers: Vec<u8>,
}

impl Grid {
    fn of(puzzle: &Puzzle) -> Self {
        let columns = puzzle.columns() as i32;
        let mut numbers = vec![u8::MAX; puzzle.columns() * puzzle.rows()];
        for (number, &(column, row)) in (0..).zip(puzzle.cells.iter()) {
            numbers[(row * columns + column) as usize] = number;
        }
        Self { columns, numbers }
    }

    /// The set of just the cell at this place; empty outside the shape.
    fn at(&self, column: i32, row: i32) -> CellSet {
        let inside = (0..self.columns).contains(&column) && row >= 0;
        let number = inside
            .then(|| self.numbers.get((row * self.columns + column) as usize))
            .flatten();
        number
            .and_then(|&number| 1u64.checked_shl(number.into()))
            .unwrap_or(0)
    }
}
