//! An order in which to fill the cells.
//!
//! The search always covers the first free cell. Cells are ordered along straight lines, so each
//! orientation has one way to begin at a cell, and the candidates for a cell fit in one word.

use std::sync::OnceLock;

use pardal_core::cpu::members;
use pardal_placement::Turn;

use super::cells::{CellSet, renumber};
use super::region::{Orientations, Region};
use crate::Puzzle;
use crate::symmetry::number_by;

/// The lines along which a sweep moves.
#[derive(Clone, Copy)]
pub(super) enum Front {
    Rows,
    Diagonals,
}

/// Every set in a sweep numbers the cells in the sweep's order.
pub(super) struct Sweep {
    /// The sweep's number for each cell of the puzzle.
    pub numbers: Vec<u8>,
    /// The puzzle's cell for each of those numbers.
    pub cells: [u8; 64],
    /// By first cell and orientation. Both are padded to 64, which spares bounds checks.
    pub placements: Box<[[CellSet; 64]; 64]>,
    /// For each cell, the orientations that can begin there.
    pub starts: [Orientations; 64],
    /// How many bytes of the cells that follow a first cell any placement reaches into.
    pub reach: usize,
    fits: OnceLock<Vec<[Orientations; 256]>>,
}

impl Sweep {
    /// Sweeps the puzzle as seen after `turn`, one part after another and small parts first.
    pub fn new(puzzle: &Puzzle, region: &Region, turn: Turn, front: Front) -> Self {
        let mut part_of = [(u32::MAX, 0); 64];
        for part in region.parts(region.free) {
            members(part).for_each(|cell| part_of[cell] = (part.count_ones(), part));
        }
        let numbers = number_by(puzzle.size(), |cell| {
            let [column, row] = turn.apply(puzzle.cells[cell]);
            let line = match front {
                Front::Rows => row,
                Front::Diagonals => row + column,
            };
            (part_of[cell], line, column)
        });
        let mut cells = [0; 64];
        (0..)
            .zip(&numbers)
            .for_each(|(cell, &number)| cells[usize::from(number)] = cell);
        let mut sweep = Self {
            numbers,
            cells,
            placements: Box::new([[0; 64]; 64]),
            starts: [0; 64],
            reach: 3,
            fits: OnceLock::new(),
        };
        for placement in &region.placements {
            let cells = renumber(placement.cells, &sweep.numbers);
            let first = cells.trailing_zeros() as usize;
            sweep.placements[first][usize::from(placement.orientation)] = cells;
            sweep.starts[first] |= 1 << placement.orientation;
            sweep.reach = sweep
                .reach
                .max((cells.ilog2() as usize - first).div_ceil(8));
        }
        sweep
    }

    /// For each first cell, each of the `BYTES` bytes of cells after it, and each way to occupy
    /// those eight cells, the orientations that still fit. Built on first use, since most sweeps
    /// are only weighed. One sweep must always be asked for the same `BYTES`, at least `reach`.
    pub fn fits<const BYTES: usize>(&self) -> &[[[Orientations; 256]; BYTES]; 64] {
        let tables = self.fits.get_or_init(|| {
            let mut tables = vec![[Orientations::MAX; 256]; 64 * BYTES];
            for (first, tables) in tables.chunks_mut(BYTES).enumerate() {
                let mut covering: [Orientations; 64] = [0; 64];
                for orientation in members(self.starts[first]) {
                    let later = self.placements[first][orientation] >> first >> 1;
                    members(later).for_each(|cell| covering[cell] |= 1 << orientation);
                }
                for (cell, blocked) in covering[..8 * BYTES].iter().enumerate() {
                    let (free, occupied) = tables[cell / 8].split_at_mut(1 << (cell % 8));
                    free.iter()
                        .zip(occupied)
                        .for_each(|(free, occupied)| *occupied = free & !blocked);
                }
            }
            tables
        });
        tables
            .as_chunks()
            .0
            .try_into()
            .expect("the tables were built for this many bytes")
    }
}
