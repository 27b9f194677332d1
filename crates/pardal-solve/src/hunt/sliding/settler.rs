//! Tells positions that one of their moves is decided.

use std::hint::select_unpredictable;

use crate::hunt::prospect::Prospect;
use crate::hunt::subsets::Ranks;

const BATCH: usize = 256;

/// Whether this is a count of moves, which no value comes near.
#[inline(always)]
pub(super) fn is_open(prospect: Prospect) -> bool {
    (prospect.0 as u16) < 1024
}

/// Takes the positions before moves that all give one value. They lie far apart in memory, so they
/// are looked up in batches and with no branch, and the processor waits for many at once.
pub(super) struct Settler<'a> {
    prospects: &'a mut [Prospect],
    ranks: &'a Ranks,
    value: Prospect,
    /// Whether the value is a win for the side that moves.
    wins: bool,
    /// The sets of the positions that have got the value.
    found: &'a mut Vec<u64>,
    batch: [u64; BATCH],
    count: usize,
}

impl<'a> Settler<'a> {
    #[inline(always)]
    pub(super) fn new(
        prospects: &'a mut [Prospect],
        ranks: &'a Ranks,
        value: Prospect,
        wins: bool,
        found: &'a mut Vec<u64>,
    ) -> Self {
        Settler {
            prospects,
            ranks,
            value,
            wins,
            found,
            batch: [0; BATCH],
            count: 0,
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, set: u64, is_legal: bool) {
        self.batch[self.count % BATCH] = set;
        self.count += usize::from(is_legal);
        if self.count == BATCH {
            self.settle();
        }
    }

    /// Adds the sets that differ from `set` by the paths of these edges. Writing them eight at a
    /// time, and too many, spares the loop an end that cannot be foreseen.
    #[inline(always)]
    pub(super) fn add_each(&mut self, set: u64, mut edges: u64, paths: &[u64; 64]) {
        if self.count + 64 >= BATCH {
            self.settle();
        }
        let (room, _) = self.batch[self.count..][..64].as_chunks_mut::<8>();
        self.count += edges.count_ones() as usize;
        for places in room {
            for place in places {
                *place = set ^ paths[edges.trailing_zeros() as usize % 64];
                edges &= edges.wrapping_sub(1);
            }
            if edges == 0 {
                return;
            }
        }
    }

    /// Deals with the positions that have been added.
    #[inline(always)]
    pub(super) fn settle(&mut self) {
        let sets = &mut self.batch[..std::mem::take(&mut self.count)];
        let value = self.value;
        let decided = match (self.wins, value > Prospect::DRAW) {
            // A win by leaving the layer gives way to a quicker one.
            (true, true) => update(self.prospects, self.ranks, sets, value, |old| {
                (old, old < value)
            }),
            (true, false) => update(self.prospects, self.ranks, sets, value, |old| {
                (old, is_open(old))
            }),
            (false, _) => update(self.prospects, self.ranks, sets, value, |old| {
                (Prospect(old.0 - i16::from(is_open(old))), old.0 == 1)
            }),
        };
        self.found.extend_from_slice(&sets[..decided]);
    }
}

/// `rule` gives what a position holds next, unless it says that the position gets `value`. The sets
/// of those that do are put in front, and counted.
#[inline(never)]
fn update(
    prospects: &mut [Prospect],
    ranks: &Ranks,
    sets: &mut [u64],
    value: Prospect,
    rule: impl Fn(Prospect) -> (Prospect, bool),
) -> usize {
    // Finding all the ranks first keeps the loop that waits for memory short.
    let mut places = [0u32; BATCH];
    for (place, &set) in places.iter_mut().zip(&*sets) {
        *place = ranks.of(set) as u32;
    }
    let (mut decided, mut count) = ([0u8; BATCH], 0);
    for (index, &place) in places[..sets.len()].iter().enumerate() {
        let prospect = &mut prospects[place as usize];
        let (next, is_decided) = rule(*prospect);
        *prospect = select_unpredictable(is_decided, value, next);
        decided[count % BATCH] = index as u8;
        count += usize::from(is_decided);
    }
    for (front, &index) in decided[..count].iter().enumerate() {
        sets[front] = sets[usize::from(index)];
    }
    count
}
