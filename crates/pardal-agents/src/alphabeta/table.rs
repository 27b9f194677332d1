//! The transposition table. A key is the position or a 128-bit digest of it, so a hit is trusted.
//!
//! What it replaces decides the games under `nodes`. So its sizes, its growth and its hash are fixed,
//! and so are the games' keys.

use std::hint::select_unpredictable;

use pardal_core::memory::{self, NoMemory};
use pardal_core::{MAX_EVALUATION, WIN};

const FIRST_SIZE: usize = 512;

/// Below this size the table is kept sparse, so that few entries are overwritten. Beyond it, misses
/// of the processor's cache cost more than those entries save.
const CACHED_SIZE: usize = 1 << 15;

/// What an entry is taken to cost, whatever its layout.
const ENTRY_BYTES: usize = 64;

/// A value holds for one depth only, and games with cycles meet a position at several.
const DEPTHS: usize = 4;

/// The least and the most that a value can be.
pub(super) type Bounds = [i32; 2];

pub(super) const UNKNOWN: Bounds = [-2 * WIN, 2 * WIN];

/// What is known of one position.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Entry<M> {
    key: [u64; 2],
    pub(super) best: M,
    bounds: [Bounds; DEPTHS],
    /// The depth of each of `bounds`.
    depths: [u8; DEPTHS],
    /// The plies to a win that has been found, and to a loss. Each holds at any depth that has it in
    /// sight; no depth reaches the 255 that stands for none.
    plies_to: [u8; 2],
    /// The slot is free unless this is the table's, so clearing the table writes nothing.
    age: u16,
}

/// Where a depth's bounds go. While the sides alternate, a position's depths differ by even numbers.
#[inline(always)]
fn place(depth: u8) -> usize {
    usize::from(depth) / 2 % DEPTHS
}

impl<M> Entry<M> {
    #[inline(always)]
    fn new(key: [u64; 2], best: M, age: u16) -> Self {
        Entry {
            key,
            best,
            bounds: [UNKNOWN; DEPTHS],
            depths: [0; DEPTHS],
            plies_to: [u8::MAX; 2],
            age,
        }
    }

    #[inline(always)]
    pub(super) fn bounds(&self, depth: u8) -> Bounds {
        let place = place(depth);
        let [lower, upper] = if self.depths[place] == depth {
            self.bounds[place]
        } else {
            UNKNOWN
        };
        let [win, loss] = self
            .plies_to
            .map(|plies| i32::from(depth) - i32::from(plies));
        [
            if win >= 0 {
                lower.max(WIN + win)
            } else {
                lower
            },
            if loss >= 0 {
                upper.min(-WIN - loss)
            } else {
                upper
            },
        ]
    }

    /// A score from a deeper search that answers a question at `depth`, if there is one.
    #[inline(always)]
    pub(super) fn deeper_answer(&self, depth: u8, [alpha, beta]: Bounds) -> Option<i32> {
        let (mut deepest, mut answer) = (depth, 0);
        for (&stored, bounds) in self.depths.iter().zip(self.bounds) {
            // A result's score counts the depth that is left when it comes.
            let further = i32::from(stored) - i32::from(depth);
            let [lower, upper] = bounds.map(|score| {
                score
                    - further
                        * (i32::from(score > MAX_EVALUATION) - i32::from(score < -MAX_EVALUATION))
            });
            let answers = (lower >= beta) | (upper <= alpha) | (lower == upper);
            let score = if lower >= beta { lower } else { upper };
            (deepest, answer) = select_unpredictable(
                answers & (stored > deepest),
                (stored, score),
                (deepest, answer),
            );
        }
        (deepest > depth).then_some(answer)
    }
}

/// It grows as it fills, so a shallow search stays in the processor's cache.
pub(super) struct Transpositions<M> {
    slots: Vec<Entry<M>>,
    /// How many of the slots are in use: a power of two, or 0.
    size: usize,
    max_size: usize,
    filled: usize,
    age: u16,
}

#[inline(always)]
fn halves(key: u128) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

#[inline(always)]
fn hash([low, high]: [u64; 2]) -> usize {
    let product =
        u128::from(low ^ high.wrapping_mul(0xbf58_476d_1ce4_e5b9)) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 >> 32 ^ (product >> 64) as u64) as usize
}

impl<M: Copy> Transpositions<M> {
    pub(super) fn new(bytes: usize) -> Self {
        let fitting = (bytes / ENTRY_BYTES).max(FIRST_SIZE);
        Transpositions {
            slots: Vec::new(),
            size: 0,
            max_size: 1 << fitting.ilog2(),
            filled: 0,
            age: 1,
        }
    }

    pub(super) fn clear(&mut self) {
        if self.age == u16::MAX {
            self.slots.clear();
        }
        (self.size, self.filled, self.age) = (0, 0, self.age % u16::MAX + 1);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u128) -> Option<&Entry<M>> {
        let key = halves(key);
        let entry = self.slots.get(hash(key) & self.size.wrapping_sub(1))?;
        ((entry.key == key) & (entry.age == self.age)).then_some(entry)
    }

    #[inline(always)]
    pub(super) fn put(
        &mut self,
        key: u128,
        depth: u8,
        bounds: Bounds,
        best: M,
    ) -> Result<(), NoMemory> {
        let key = halves(key);
        let quarters = if self.size < CACHED_SIZE { 1 } else { 3 };
        if self.filled >= self.size / 4 * quarters && self.size < self.max_size {
            self.grow(best)?;
        }
        let entry = &mut self.slots[hash(key) & (self.size - 1)];
        if (entry.key != key) | (entry.age != self.age) {
            self.filled += usize::from(entry.age != self.age);
            *entry = Entry::new(key, best, self.age);
        }
        (
            entry.best,
            entry.bounds[place(depth)],
            entry.depths[place(depth)],
        ) = (best, bounds, depth);
        for (plies, score) in entry.plies_to.iter_mut().zip([bounds[0], -bounds[1]]) {
            let found = if score >= WIN {
                WIN + i32::from(depth) - score
            } else {
                i32::MAX
            };
            *plies = found.min((*plies).into()) as u8;
        }
        Ok(())
    }

    /// `filler` is any move, for the free slots.
    #[cold]
    fn grow(&mut self, filler: M) -> Result<(), NoMemory> {
        let (old_size, size) = (self.size, (4 * self.size).clamp(FIRST_SIZE, self.max_size));
        memory::reserve(&mut self.slots, size, size)?;
        self.size = size;
        self.slots.resize(
            self.size.max(self.slots.len()),
            Entry::new([0; 2], filler, 0),
        );
        for index in 0..old_size {
            if self.slots[index].age == self.age {
                // More bits of the hash say whether the entry stays or goes to the new part.
                let moved_by = hash(self.slots[index].key) & (self.size - old_size);
                self.slots.swap(index, index + moved_by);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_megabyte_keeps_the_same_entries_for_good() {
        let mut table = Transpositions::new(1 << 20);
        let keys = || (0..50_000u128).map(|key| (key * key) | (key << 70));
        keys().for_each(|key| table.put(key, 2, [0, 0], ()).unwrap());
        let kept = keys()
            .enumerate()
            .filter(|&(_, key)| table.get(key).is_some());
        assert_eq!(table.size, 16_384);
        assert_eq!(kept.map(|(index, _)| index).sum::<usize>(), 563_259_515);
    }

    #[test]
    fn clearing_forgets_also_when_the_ages_come_round() {
        let mut table = Transpositions::new(0);
        table.put(1, 2, [5, 5], 'a').unwrap();
        assert_eq!(table.get(1).map(|entry| entry.bounds(2)), Some([5, 5]));
        for _ in 0..=u16::MAX {
            table.clear();
            table.put(2, 2, [5, 5], 'b').unwrap();
            assert!(table.get(1).is_none());
        }
    }
}
