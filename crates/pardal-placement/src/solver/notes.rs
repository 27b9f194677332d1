//! What the searches need to know of each move, close together.

use pardal_core::{Side, digest};

use crate::table::Table;
use crate::{Move, Touch};

pub(super) struct Notes {
    /// For each move, and once more, where its `cells` begin and its piece.
    starts: Vec<(u32, u8)>,
    cells: Vec<u8>,
    shares: Vec<[u128; 2]>,
    names: Vec<u128>,
}

impl Notes {
    pub fn new(table: &Table) -> Notes {
        let (rules, mut starts, mut cells) = (&table.rules, Vec::new(), Vec::new());
        for own in &table.placements {
            starts.push((cells.len() as u32, own.piece));
            cells.extend(own.cells.iter().map(|cell| cell as u8));
        }
        starts.push((cells.len() as u32, 0));
        let random = Vec::from_iter((0..640).map(|number| digest([0, number])));
        let shares = table.placements.iter().map(|own| {
            Side::BOTH.map(|side| {
                let owner = 256 * side.index() * usize::from(rules.touch == Touch::Corner);
                let piece = rules.copies.map_or(0, |_| {
                    random[512 + 64 * rules.holder(side) + usize::from(own.piece)]
                });
                own.cells
                    .iter()
                    .fold(piece, |sum, cell| sum.wrapping_add(random[owner + cell]))
            })
        });
        let names = (0..table.placements.len() as u64)
            .map(|number| digest([1, number]))
            .collect();
        Notes {
            starts,
            cells,
            shares: shares.collect(),
            names,
        }
    }

    /// Its cells and its piece.
    #[inline(always)]
    pub fn needs(&self, Move(number): Move) -> (&[u8], u8) {
        let [(start, piece), (end, _)] = [
            self.starts[number as usize],
            self.starts[number as usize + 1],
        ];
        (&self.cells[start as usize..end as usize], piece)
    }

    /// Its share in the name of a position, which is the sum of those of the pieces on the board.
    #[inline(always)]
    pub fn share(&self, side: Side, Move(number): Move) -> u128 {
        self.shares[number as usize][side.index()]
    }

    /// Its share in the name of a set of moves.
    #[inline(always)]
    pub fn name(&self, Move(number): Move) -> u128 {
        self.names[number as usize]
    }
}
