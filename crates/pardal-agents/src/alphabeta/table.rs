//! The transposition table. Keys are whole positions, so a hit is never a collision.

use pardal_core::WIN;

/// Small enough to clear for every game at no cost.
const FIRST_SIZE: usize = 128;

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
    /// The depth of each of `bounds`; all 0 in a free slot.
    depths: [u8; DEPTHS],
    /// The plies to a win that has been found, and to a loss. Each holds at any depth that has it in
    /// sight; no depth reaches the 255 that stands for none.
    plies_to: [u8; 2],
}

/// Where a depth's bounds go. While the sides alternate, a position's depths differ by even numbers.
#[inline(always)]
fn place(depth: u8) -> usize {
    usize::from(depth) / 2 % DEPTHS
}

impl<M> Entry<M> {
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

    #[inline(always)]
    fn holds(&self, key: [u64; 2]) -> bool {
        (self.key == key) & !self.is_free()
    }

    #[inline(always)]
    fn is_free(&self) -> bool {
        self.depths == [0; DEPTHS]
    }
}

/// It grows as it fills, so a shallow search stays in the processor's cache.
pub(super) struct Table<M> {
    slots: Vec<Entry<M>>,
    used: usize,
    max_size: usize,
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

impl<M: Copy> Table<M> {
    pub(super) fn new(bytes: usize) -> Self {
        // Sized as if every entry took one cache line, so that no platform's layout changes a game.
        let fitting = (bytes / 64).max(FIRST_SIZE);
        Table {
            slots: Vec::new(),
            used: 0,
            max_size: 1 << fitting.ilog2(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.slots.clear();
        self.used = 0;
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u128) -> Option<&Entry<M>> {
        let key = halves(key);
        self.slots
            .get(hash(key) & self.slots.len().wrapping_sub(1))
            .filter(|entry| entry.holds(key))
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: u128, depth: u8, bounds: Bounds, best: M) {
        let key = halves(key);
        let free = Entry {
            key,
            best,
            bounds: [UNKNOWN; DEPTHS],
            depths: [0; DEPTHS],
            plies_to: [u8::MAX; 2],
        };
        if self.used >= self.slots.len() / 2 && self.slots.len() < self.max_size {
            self.grow(free);
        }
        let index = hash(key) & (self.slots.len() - 1);
        let entry = &mut self.slots[index];
        if !entry.holds(key) {
            self.used += usize::from(entry.is_free());
            *entry = free;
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
    }

    #[cold]
    fn grow(&mut self, free: Entry<M>) {
        let old_size = self.slots.len();
        self.slots
            .resize((4 * old_size).clamp(FIRST_SIZE, self.max_size), free);
        for index in 0..old_size {
            // More bits of the hash say whether the entry stays or goes to the new part.
            let moved_by = hash(self.slots[index].key) & (self.slots.len() - old_size);
            self.slots.swap(index, index + moved_by);
        }
    }
}
