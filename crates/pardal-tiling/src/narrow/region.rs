//! The cells still to cover, and the placements that could help to cover them.

use pardal_core::cpu::members;
use pardal_placement::MAX_CELLS;

use super::cells::{CellSet, set_of};
use super::search::MAX_STEPS;
use crate::Puzzle;

/// Some of the poses of the pieces not yet placed, a bit each.
pub(super) type Orientations = u64;

/// One orientation of a piece on certain cells.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub cells: CellSet,
    pub orientation: u8,
    pub piece: usize,
}

/// Cells are numbered as in the puzzle: in reading order.
pub(super) struct Region {
    pub free: CellSet,
    /// Those of the pieces not yet placed, but for any that leave a pocket which no pieces can fill.
    pub placements: Vec<Placement>,
    /// For each orientation, its piece.
    pub piece_of: Vec<usize>,
    /// For each orientation, those of all other pieces.
    pub others: [Orientations; 64],
    /// For each byte of a set and each value of it, the cells in it or next to it.
    spread: Box<[[CellSet; 256]; 8]>,
    sums: [bool; MAX_CELLS + 1],
}

impl Region {
    /// `None` of a puzzle that the narrow search cannot take.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (kit, pieces) = (&puzzle.kit, Vec::from_iter(puzzle.pieces_left()));
        let piece_of = Vec::from_iter(
            pieces
                .iter()
                .flat_map(|&piece| kit.poses[piece].iter().map(move |_| piece)),
        );
        let free = Vec::from_iter((0..puzzle.size()).filter(|&cell| puzzle.cover[cell].is_none()));
        let steps = pieces
            .len()
            .min(free.len() / pieces.iter().map(|&piece| kit.pieces[piece].size()).min()?);
        if kit.copies != Some(1)
            || puzzle.size() > kit.area()?.min(64)
            || piece_of.len() > 64
            || !(1..=MAX_STEPS + 1).contains(&steps)
        {
            return None;
        }
        let others = std::array::from_fn(|own| {
            set_of((0..piece_of.len()).filter(|&other| piece_of.get(other) != piece_of.get(own)))
        });
        let mut region = Self {
            free: set_of(free),
            placements: Vec::new(),
            piece_of,
            others,
            spread: Box::new([[0; 256]; 8]),
            sums: kit.sums(),
        };
        for (cell, [column, row]) in puzzle.cells.iter().enumerate() {
            let near = set_of((0..puzzle.size()).filter(|&other| {
                puzzle.cells[other][0].abs_diff(*column) + puzzle.cells[other][1].abs_diff(*row)
                    <= 1
            }));
            let (without, with) = region.spread[cell / 8].split_at_mut(1 << (cell % 8));
            without
                .iter()
                .zip(with)
                .for_each(|(without, with)| *with = without | near);
        }
        for (orientation, pose) in (0..).zip(pieces.iter().flat_map(|&piece| &kit.poses[piece])) {
            for cells in puzzle.places(pose).map(set_of) {
                if region.parts_are_whole(region.free ^ cells) {
                    region.placements.push(Placement {
                        cells,
                        orientation,
                        piece: region.piece_of[usize::from(orientation)],
                    });
                }
            }
        }
        Some(region)
    }

    /// The connected parts of `cells`.
    pub fn parts(&self, mut cells: CellSet) -> impl Iterator<Item = CellSet> {
        std::iter::from_fn(move || {
            // Growing from the middle takes half as many steps as from an end.
            let start = members(cells >> 30 << 30).chain(members(cells)).next()?;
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

    /// Whether every connected part of `cells` has the size of some pieces.
    pub fn parts_are_whole(&self, cells: CellSet) -> bool {
        self.parts(cells)
            .all(|part| self.sums[part.count_ones() as usize])
    }
}
