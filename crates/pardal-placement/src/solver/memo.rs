//! What one thread's searches have found, in bounded memory.

use pardal_core::memory;

/// So many bits of a name choose among the first buckets, and are no part of its entry.
const FIRST_BITS: u32 = 11;

/// An entry has 58 more bits of a position's name, the logarithm of the work that it took, and its result.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u64; 4]);

const NAME_SHIFT: u32 = 6;
const WORK: u64 = 0b11_1110;

/// It grows as it is used, so that a quick search stays in the processor's cache.
pub(super) struct Memo {
    buckets: Vec<Bucket>,
    most: usize,
    stored: usize,
}

impl Memo {
    pub fn new(bytes: usize) -> Memo {
        Memo {
            buckets: vec![Bucket::default(); 1 << FIRST_BITS],
            most: bytes / size_of::<Bucket>(),
            stored: 0,
        }
    }

    #[inline(always)]
    pub fn get(&self, name: u128) -> Option<bool> {
        let (Bucket(entries), rest) = (
            self.buckets[name as usize & (self.buckets.len() - 1)],
            (name >> FIRST_BITS) as u64,
        );
        entries
            .into_iter()
            .find(|entry| (entry ^ rest << NAME_SHIFT) >> NAME_SHIFT == 0)
            .map(|entry| entry & 1 == 1)
    }

    #[inline(always)]
    pub fn put(&mut self, name: u128, wins: bool, work: u64) {
        self.stored += 1;
        if self.stored > 3 * self.buckets.len() && 2 * self.buckets.len() <= self.most {
            self.grow();
        }
        let (place, rest) = (
            name as usize & (self.buckets.len() - 1),
            (name >> FIRST_BITS) as u64,
        );
        let cheapest = self.buckets[place]
            .0
            .iter_mut()
            .min_by_key(|entry| **entry & WORK);
        *cheapest.expect("a bucket has entries") =
            rest << NAME_SHIFT | u64::from(work.max(1).ilog2().min(30) + 1) << 1 | u64::from(wins);
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.buckets.len();
        if memory::reserve(&mut self.buckets, 2 * size, 2 * size).is_err() {
            self.most = size;
            return;
        }
        self.buckets.resize(2 * size, Bucket::default());
        let (lower, upper) = self.buckets.split_at_mut(size);
        for (Bucket(old), Bucket(new)) in lower.iter_mut().zip(upper) {
            for (old, new) in old.iter_mut().zip(new) {
                *new = *old * (*old >> (NAME_SHIFT + size.ilog2() - FIRST_BITS) & 1);
                *old ^= *new;
            }
        }
    }
}
