//! The search for an impartial game of at most 64 moves, each of which only rules out others.
//!
//! Where the last move wins, parts that do not touch are games of their own. By the theorem of Sprague and
//! Grundy each is worth a heap of Nim, so only the largest is searched, beside one heap for all the others.

use pardal_core::cpu::{members, tuned};
use pardal_core::digest;

use super::notes::Notes;
use super::search::{Stopped, Work};
use crate::table::Table;
use crate::{Move, Win};

/// A position with fewer moves than this is searched sooner than it is looked up.
const WORTH_A_MEMO: u32 = 8;

pub(super) struct Small {
    /// For each move, those that it leaves possible.
    kept: [u64; 64],
    /// A position's name is the sum of those of its moves, so it is the same on whatever board they are left.
    names: [u128; 64],
    is_misere: bool,
}

impl Small {
    pub fn suits(table: &Table) -> bool {
        table.is_impartial && table.rules.win != Win::MostCells && table.rules.copies <= Some(1)
    }

    /// Whether the side on turn wins with these moves.
    #[inline(never)]
    pub fn solve(
        table: &Table,
        notes: &Notes,
        moves: &[Move],
        work: &mut Work<'_>,
    ) -> Result<bool, Stopped> {
        let mut small = Small {
            kept: [0; 64],
            names: [0; 64],
            is_misere: table.rules.win == Win::Misere,
        };
        let (mut on_cell, mut of_piece, is_single) =
            ([0u64; 256], [0u64; 64], table.rules.copies.is_some());
        for (bit, &chosen) in moves.iter().enumerate() {
            let (cells, piece) = notes.needs(chosen);
            cells
                .iter()
                .for_each(|&cell| on_cell[usize::from(cell)] |= 1 << bit);
            of_piece[usize::from(piece % 64)] |= u64::from(is_single) << bit;
        }
        for ((kept, name), &chosen) in small.kept.iter_mut().zip(&mut small.names).zip(moves) {
            let (cells, piece) = notes.needs(chosen);
            *kept = !cells
                .iter()
                .fold(of_piece[usize::from(piece % 64)], |all, &cell| {
                    all | on_cell[usize::from(cell)]
                });
            *name = notes.name(chosen);
        }
        small.wins(!0 >> (64 - moves.len()), 0, work)
    }

    /// The same for those that are `live`, with a heap beside them.
    fn wins(&self, mut live: u64, mut heap: u32, work: &mut Work<'_>) -> Result<bool, Stopped> {
        tuned(
            #[inline(always)]
            |_| {
                while let Some(part) = self.smaller_part(live) {
                    (live, heap) = (live ^ part, heap ^ self.heap_of(part, work)?);
                }
                if live == 0 {
                    return Ok(self.is_misere || heap > 0);
                }
                let before = work.count()?;
                let name = (live.count_ones() >= WORTH_A_MEMO).then(
                    #[inline(always)]
                    || {
                        members(live).fold(digest([!0, heap.into()]), |sum, bit| {
                            sum.wrapping_add(self.names[bit % 64])
                        })
                    },
                );
                if let Some(wins) = name.and_then(|name| work.memo.get(name)) {
                    return Ok(wins);
                }
                let wins = self.try_moves(live, heap, work)?;
                name.inspect(|&name| work.remember(name, wins, before));
                Ok(wins)
            },
        )
    }

    #[inline(always)]
    fn try_moves(&self, live: u64, heap: u32, work: &mut Work<'_>) -> Result<bool, Stopped> {
        for smaller in 0..heap {
            if !self.wins(live, smaller, work)? {
                return Ok(true);
            }
        }
        // For each number of replies below 64, the moves that leave so many.
        let (mut moves, mut counts) = ([0u64; 64], 0u64);
        for bit in members(live) {
            let count = (live & self.kept[bit % 64]).count_ones() as usize % 64;
            (moves[count], counts) = (moves[count] | 1 << bit, counts | 1 << count);
        }
        // The last move wins, or else the last but one.
        if heap == 0 && counts >> u32::from(self.is_misere) & 1 == 1 {
            return Ok(true);
        }
        for count in members(counts) {
            let mut left = moves[count % 64];
            while let Some(bit) = members(left).next() {
                let after = live & self.kept[bit % 64];
                if !self.wins(after, heap, work)? {
                    return Ok(true);
                }
                // Many moves differ only in cells that no other can use.
                left = members(left).fold(left, |left, bit| {
                    left ^ u64::from(live & self.kept[bit % 64] == after) << bit
                });
            }
        }
        Ok(false)
    }

    /// Some moves that neither rule out the others nor outnumber them, if the last move wins.
    #[inline(always)]
    fn smaller_part(&self, live: u64) -> Option<u64> {
        if self.is_misere {
            return None;
        }
        let (mut part, mut done) = (live & live.wrapping_neg(), 0);
        while part != live {
            let Some(bit) = members(part & !done).next() else {
                return Some(if 2 * part.count_ones() <= live.count_ones() {
                    part
                } else {
                    live ^ part
                });
            };
            (part, done) = (part | live & !self.kept[bit % 64], done | 1 << bit);
        }
        None
    }

    fn heap_of(&self, part: u64, work: &mut Work<'_>) -> Result<u32, Stopped> {
        let mut heap = 0;
        while self.wins(part, heap, work)? {
            heap += 1;
        }
        Ok(heap)
    }
}
