//! Sets of cells in one word. Bits number the cells, not the bounding box, so a shape of any extent fits.

use pardal_core::cpu::members;

pub(super) type CellSet = u64;

pub(super) fn set_of(cells: impl IntoIterator<Item = usize>) -> CellSet {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// The same cells under their new numbers.
pub(super) fn renumber(set: CellSet, numbers: &[u8]) -> CellSet {
    set_of(members(set).map(|cell| numbers[cell].into()))
}
