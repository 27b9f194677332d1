//! Every placement on one grid, and which of them go together.

use std::cmp::Reverse;
use std::collections::HashMap;

use pardal_core::cpu::members;

use crate::set::{CAPACITY, Set};
use crate::{Grid, Move, Piece, Pieces};

/// A piece on five cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The cells, with a bit for each as [`Grid`] numbers them.
    pub cells: u64,
    /// The piece.
    pub piece: Piece,
}

impl Placement {
    /// The numbers of the five cells, in increasing order.
    pub fn cell_numbers(self) -> impl Iterator<Item = usize> {
        members(self.cells)
    }
}

pub(crate) struct PlacementTable {
    /// In the game's order: by piece, then by cells as they are written.
    pub(crate) placements: Vec<Placement>,
    pub(crate) all: Set,
    /// For each placement, those that share neither a cell nor the piece with it.
    pub(crate) compatible: Vec<Set>,
    pub(crate) names: Vec<String>,
    pub(crate) by_cells: HashMap<u64, Move>,
    /// The placements of each subset of the first six pieces, and of the last six.
    by_pieces: Box<[[Set; 64]; 2]>,
}

impl PlacementTable {
    pub(crate) fn new(grid: Grid) -> PlacementTable {
        let placements = placements(grid);
        assert!(placements.len() <= CAPACITY);
        let (mut all, mut on_cell, mut of_piece) = (Set::EMPTY, [Set::EMPTY; 64], [Set::EMPTY; 12]);
        for (index, placement) in placements.iter().enumerate() {
            all.insert(index);
            of_piece[placement.piece.index()].insert(index);
            placement
                .cell_numbers()
                .for_each(|cell| on_cell[cell].insert(index));
        }
        let compatible = placements.iter().map(|placement| {
            let others = all.without(&of_piece[placement.piece.index()]);
            placement
                .cell_numbers()
                .fold(others, |set, cell| set.without(&on_cell[cell]))
        });
        let mut by_pieces = Box::new([[Set::EMPTY; 64]; 2]);
        for (half, sets) in by_pieces.iter_mut().enumerate() {
            for subset in 1..64usize {
                let lowest = &of_piece[6 * half + subset.trailing_zeros() as usize];
                sets[subset] = sets[subset & (subset - 1)].or(lowest);
            }
        }
        let cell_names: Vec<String> = (0..grid.cells()).map(|cell| grid.cell_name(cell)).collect();
        let names = placements.iter().map(|placement| {
            placement
                .cell_numbers()
                .fold(format!("{}:", placement.piece), |name, cell| {
                    name + &cell_names[cell]
                })
        });
        let by_cells = placements
            .iter()
            .enumerate()
            .map(|(index, placement)| (placement.cells, Move::place(index)));
        PlacementTable {
            all,
            compatible: compatible.collect(),
            names: names.collect(),
            by_cells: by_cells.collect(),
            by_pieces,
            placements,
        }
    }

    /// The placements of these pieces.
    #[inline(always)]
    pub(crate) fn of(&self, pieces: Pieces) -> Set {
        let bits = usize::from(pieces.bits());
        self.by_pieces[0][bits % 64].or(&self.by_pieces[1][bits / 64 % 64])
    }

    /// The placements that still fit after these, whoever holds their pieces.
    #[inline(always)]
    pub(crate) fn open_after(&self, placed: &[Move]) -> Set {
        let mut open = self.all;
        // Or else the compiler may keep forty single words, and join them into vectors at each step.
        let in_memory = std::hint::black_box(&mut open);
        for placement in placed {
            *in_memory = in_memory.and(&self.compatible[placement.index()]);
        }
        open
    }

    /// Whether any placement of these pieces still fits after those `placed`.
    #[inline(always)]
    pub(crate) fn any_fits(&self, pieces: Pieces, placed: &[Move]) -> bool {
        let compatible = placed.iter().map(|one| &self.compatible[one.index()]);
        match pieces == Pieces::ALL {
            true => self.all.meets_all(compatible),
            false => self.of(pieces).meets_all(compatible),
        }
    }
}

fn placements(grid: Grid) -> Vec<Placement> {
    let mut placements = Vec::new();
    for piece in Piece::ALL {
        for shape in piece.shapes() {
            let fits = (0..grid.cells()).filter_map(|corner| {
                let (left, bottom) = grid.place(corner);
                shape.iter().try_fold(0, |cells, (x, y)| {
                    Some(cells | 1 << grid.cell(left + x, bottom + y)?)
                })
            });
            placements.extend(fits.map(|cells| Placement { cells, piece }));
        }
    }
    placements.sort_by_key(|placement| (placement.piece, Reverse(placement.cells.reverse_bits())));
    placements
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_grid_fits_in_a_set() {
        let widest = (1..=64).filter_map(|rows| Grid::new(64 / rows, rows));
        assert_eq!(widest.map(|grid| placements(grid).len()).max(), Some(2308));
    }
}
