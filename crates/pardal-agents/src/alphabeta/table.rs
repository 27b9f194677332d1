//! The transposition table. Keys are whole positions, so a hit is never a collision.

/// Small enough to clear for every game at no cost.
const FIRST_SIZE: usize = 256;

/// What a search of one position to one depth found, with results counted from that position.
#[derive(Clone, Copy)]
pub(super) struct Entry<M> {
    pub(super) key: u128,
    /// The value is at least this.
    pub(super) lower: i32,
    /// The value is at most this.
    pub(super) upper: i32,
    pub(super) best: M,
    /// 0 in a free slot.
    pub(super) depth: u8,
}

/// A position has a slot for each depth, side by side, since games with cycles meet it at many.
/// The table doubles as it fills, so a shallow search stays in the processor's cache.
pub(super) struct Table<M> {
    slots: Vec<Entry<M>>,
    used: usize,
    max_size: usize,
}

#[inline(always)]
fn home(key: u128, depth: u8) -> usize {
    let folded = (key as u64) ^ ((key >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let product = u128::from(folded) * 0x9e37_79b9_7f4a_7c15;
    ((product as u64 >> 32 ^ (product >> 64) as u64) as usize).wrapping_add(depth.into())
}

impl<M: Copy> Table<M> {
    pub(super) fn new(bytes: usize) -> Self {
        let fitting = (bytes / size_of::<Entry<M>>()).max(FIRST_SIZE);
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
    pub(super) fn get(&self, key: u128, depth: u8) -> Option<&Entry<M>> {
        let entry = self
            .slots
            .get(home(key, depth) & self.slots.len().wrapping_sub(1))?;
        (entry.key == key && entry.depth == depth).then_some(entry)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, entry: Entry<M>) {
        if self.used >= self.slots.len() / 2 && self.slots.len() < self.max_size {
            self.grow(Entry { depth: 0, ..entry });
        }
        let index = home(entry.key, entry.depth) & (self.slots.len() - 1);
        self.used += usize::from(self.slots[index].depth == 0);
        self.slots[index] = entry;
    }

    #[cold]
    fn grow(&mut self, free: Entry<M>) {
        let old_size = self.slots.len();
        self.slots.resize((2 * old_size).max(FIRST_SIZE), free);
        for index in 0..old_size {
            let Entry { key, depth, .. } = self.slots[index];
            // One more bit of the hash says whether the entry stays or goes to the new half.
            self.slots
                .swap(index, index + (home(key, depth) & old_size));
        }
    }
}
