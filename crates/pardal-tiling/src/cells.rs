//! Cells, sets of them, and the turns and flips of the plane.

use pardal_core::cpu::members;

/// The cells of a puzzle: twelve pieces of five.
pub(crate) const CELLS: usize = 60;

/// A column and a row. Rows count downwards, as in a text file.
pub(crate) type Cell = (i32, i32);

/// Some of a puzzle's cells, a bit each. Bits number the cells, not the bounding box, so a shape
/// of any extent fits in one word.
pub(crate) type CellSet = u64;

/// A new number for each cell.
pub(crate) type Renumbering = [u8; CELLS];

/// The same cells under their new numbers.
pub(crate) fn renumber(set: CellSet, numbers: &Renumbering) -> CellSet {
    members(set).fold(0, |image, cell| image | 1 << numbers[cell])
}

/// Numbers the cells in ascending order of `key`.
pub(crate) fn number_by<K: Ord>(key: impl Fn(usize) -> K) -> Renumbering {
    let mut order: [usize; CELLS] = std::array::from_fn(|cell| cell);
    order.sort_by_key(|&cell| key(cell));
    let mut numbers = [0; CELLS];
    for (number, cell) in (0..).zip(order) {
        numbers[cell] = number;
    }
    numbers
}

/// One of the eight turns and flips of the square grid.
#[derive(Clone, Copy)]
pub(crate) struct Turn(u8);

impl Turn {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub fn apply(self, (column, row): Cell) -> Cell {
        let sign = |bit| if self.0 & bit == 0 { 1 } else { -1 };
        let (across, down) = if self.0 & 4 == 0 {
            (column, row)
        } else {
            (row, column)
        };
        (across * sign(1), down * sign(2))
    }
}
