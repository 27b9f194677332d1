//! Finds all the places of a pose at once.
//!
//! A pose fits at the anchors from which each of its steps leads to an open cell. So it takes one AND
//! for each of its cells, with the open cells shifted by that step. They are shifted by 0 to 7 bits
//! beforehand, and any longer step is then a read that begins some bytes further on.

use std::array::from_fn;

use pardal_core::Rng;
use pardal_core::cpu::members;

use crate::table::{Pose, Table};
use crate::{Cells, MAX_CELLS, Move};

/// With fewer pieces at hand than this, counting the moves is quicker than guessing one. Both numbers decide games.
const WORTH_A_GUESS: u32 = 12;
const GUESSES: usize = 48;

/// A set shifted by each number of bits, with room for a read beyond it.
#[repr(align(64))]
struct Shifted([[u8; 64]; 8]);

impl Shifted {
    #[inline(always)]
    fn new(cells: Cells) -> Shifted {
        let mut rows = [[0; 64]; 8];
        for (bits, row) in rows.iter_mut().enumerate() {
            for (bytes, word) in row.as_chunks_mut().0.iter_mut().zip(cells.down(bits).0) {
                *bytes = word.to_le_bytes();
            }
        }
        Shifted(rows)
    }

    #[inline(always)]
    fn by(&self, step: u8) -> Cells {
        // Or else a loop over steps is compiled to gathers for AVX-512, which are slower.
        std::hint::black_box(());
        let words = self.0[usize::from(step % 8)][usize::from(step / 8)..][..32]
            .as_chunks()
            .0;
        Cells(from_fn(|word| u64::from_le_bytes(words[word])))
    }
}

/// The placements of some pieces that lie on `open` cells, and cover one of the `seeds`.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    pub table: &'a Table,
    pub hand: u64,
    pub open: Cells,
    pub seeds: Cells,
}

impl Scanner<'_> {
    /// Visits each pose with the anchors at which it can lie, for as long as `visit` returns true.
    #[inline(always)]
    pub fn each_pose(self, visit: impl FnMut(&Pose, Cells) -> bool) {
        self.each_pose_of(members(self.hand), visit);
    }

    #[inline(always)]
    fn each_pose_of(
        self,
        pieces: impl Iterator<Item = usize>,
        mut visit: impl FnMut(&Pose, Cells) -> bool,
    ) {
        let (table, open) = (self.table, Shifted::new(self.open));
        let seeds = self.open.meets(!self.seeds).then(
            #[inline(always)]
            || Shifted::new(self.seeds),
        );
        for piece in pieces {
            for pose in &table.poses[table.poses_of[piece].clone()] {
                let mut anchors = pose.anchors;
                if table.grid.height.is_none() {
                    anchors = self.one_by_one(pose);
                } else if let Some(seeds) = &seeds {
                    let mut seeded = Cells::NONE;
                    for &step in &pose.steps {
                        (anchors, seeded) = (anchors & open.by(step), seeded | seeds.by(step));
                    }
                    anchors = anchors & seeded;
                } else {
                    for &step in &pose.steps {
                        anchors = anchors & open.by(step);
                    }
                }
                if !visit(pose, anchors) {
                    return;
                }
            }
        }
    }

    /// Visits each placement in their order, for as long as `visit` returns true.
    #[inline(always)]
    pub fn each_move(self, mut visit: impl FnMut(Move) -> bool) {
        self.each_pose(
            #[inline(always)]
            |pose, anchors| {
                let mut first = pose.first;
                for (found, all) in anchors.0.into_iter().zip(pose.anchors.0) {
                    for bit in members(found) {
                        if !visit(Move(first + (all & ((1 << bit) - 1)).count_ones())) {
                            return false;
                        }
                    }
                    first += all.count_ones();
                }
                true
            },
        );
    }

    #[inline(always)]
    pub fn admits(self, chosen: Move) -> bool {
        let own = self.table.of(chosen);
        self.hand >> own.piece & 1 == 1
            && !own.cells.meets(!self.open)
            && own.cells.meets(self.seeds)
    }

    #[inline(never)]
    fn one_by_one(self, pose: &Pose) -> Cells {
        let fitting = pose
            .anchors
            .iter()
            .zip(pose.first..)
            .filter(|&(_, number)| self.admits(Move(number)));
        fitting.map(|(anchor, _)| anchor).collect()
    }

    #[inline(never)]
    pub fn count(self) -> u32 {
        pardal_core::cpu::tuned(
            #[inline(always)]
            |_| {
                let mut counts = [0; 4];
                self.each_pose(
                    #[inline(always)]
                    |_, anchors| {
                        counts =
                            from_fn(|word| counts[word] + u64::from(anchors.0[word].count_ones()));
                        true
                    },
                );
                counts.iter().sum::<u64>() as u32
            },
        )
    }

    /// Appends them all.
    #[inline(never)]
    pub fn list(self, moves: &mut Vec<Move>) {
        pardal_core::cpu::tuned(
            #[inline(always)]
            |_| {
                self.each_move(
                    #[inline(always)]
                    |chosen| {
                        moves.push(chosen);
                        true
                    },
                );
            },
        );
    }

    /// One of the smallest piece that has any.
    #[inline(never)]
    pub fn any(self) -> Option<Move> {
        pardal_core::cpu::tuned(
            #[inline(always)]
            |_| {
                let mut found = None;
                self.each_pose_of(
                    members(self.hand.reverse_bits()).map(|bit| 63 - bit),
                    #[inline(always)]
                    |pose, anchors| {
                        if !anchors.is_empty() {
                            found = anchors.iter().next().map(|anchor| pose.at(anchor));
                        }
                        found.is_none()
                    },
                );
                found
            },
        )
    }

    /// Draws placements that cover a seed, and gives the first that fits, if one soon does. A placement counts
    /// only for its first seed, so each is as likely as any other.
    #[inline(always)]
    fn guess(self, rng: &mut Rng) -> Option<Move> {
        let (seeds, covering) = (self.seeds & self.open, &self.table.covering);
        if covering[0].is_empty() || self.hand.count_ones() < WORTH_A_GUESS {
            return None;
        }
        let (mut cells, mut count) = ([0u8; MAX_CELLS], 0);
        for cell in seeds.iter() {
            (cells[count % MAX_CELLS], count) = (cell as u8, count + 1);
        }
        for _ in 0..GUESSES {
            let cell = usize::from(cells[rng.below(count) % MAX_CELLS]);
            let Some(chosen) = covering[cell][rng.below(covering[cell].len())] else {
                continue;
            };
            if self.admits(chosen)
                && (self.table.of(chosen).cells & seeds).iter().next() == Some(cell)
            {
                return Some(chosen);
            }
        }
        None
    }

    /// One of them at random. There must be one.
    #[inline(never)]
    pub fn pick(self, rng: &mut Rng) -> Move {
        pardal_core::cpu::tuned(
            #[inline(always)]
            |_| {
                if let Some(chosen) = self.guess(rng) {
                    return chosen;
                }
                let mut counts = [0; 64];
                self.each_pose(
                    #[inline(always)]
                    |pose, anchors| {
                        counts[usize::from(pose.piece % 64)] += anchors.len();
                        true
                    },
                );
                let mut place =
                    rng.below(members(self.hand).map(|piece| counts[piece] as usize).sum()) as u32;
                let mut is_past = |piece: &usize| {
                    place
                        .checked_sub(counts[*piece])
                        .inspect(|&rest| place = rest)
                        .is_some()
                };
                let piece = members(self.hand)
                    .find(|piece| !is_past(piece))
                    .expect("there is a move");
                let mut found = Move(0);
                Scanner {
                    hand: 1 << piece,
                    ..self
                }
                .each_move(
                    #[inline(always)]
                    |chosen| {
                        (found, place) = (chosen, place.wrapping_sub(1));
                        place != u32::MAX
                    },
                );
                found
            },
        )
    }
}
