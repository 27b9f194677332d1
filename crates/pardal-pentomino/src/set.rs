//! A set of placements, as bits.

#[cfg(target_arch = "x86_64")]
mod avx512;

use std::hint::select_unpredictable;

use pardal_core::Rng;
use pardal_core::cpu::Cpu;

const VECTORS: usize = 5;
const LANES: usize = 8;

/// The most placements that a set holds. The 8×8 board has the most, 2,308.
pub(crate) const CAPACITY: usize = VECTORS * LANES * 64;

/// Five 512-bit vectors. Words run down each lane in turn, so that most of the running total that
/// finds the nth member is plain addition of vectors:
///
/// ```text
///           lane 0   lane 1  …  lane 7
/// vector 0  word 0   word 5     word 35
///    …
/// vector 4  word 4   word 9     word 39
/// ```
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Set([u64; VECTORS * LANES]);

/// Where a word is stored.
#[inline(always)]
const fn slot(word: usize) -> usize {
    word % VECTORS * LANES + word / VECTORS
}

#[cfg_attr(
    not(target_arch = "x86_64"),
    allow(unused_variables, reason = "only x86 asks for the path")
)]
impl Set {
    pub(crate) const EMPTY: Set = Set([0; VECTORS * LANES]);

    pub(crate) fn insert(&mut self, member: usize) {
        self.0[slot(member / 64)] |= 1 << (member % 64);
    }

    #[inline(always)]
    fn combine(mut self, other: &Set, operation: impl Fn(u64, u64) -> u64) -> Set {
        for (word, &other) in self.0.iter_mut().zip(&other.0) {
            *word = operation(*word, other);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn and(self, other: &Set) -> Set {
        self.combine(other, |one, other| one & other)
    }

    #[inline(always)]
    pub(crate) fn or(self, other: &Set) -> Set {
        self.combine(other, |one, other| one | other)
    }

    pub(crate) fn without(self, other: &Set) -> Set {
        self.combine(other, |one, other| one & !other)
    }

    /// Whether any member is in all the `others` too. It goes a vector at a time, since the first
    /// mostly has one.
    #[inline(always)]
    pub(crate) fn meets_all<'a>(&self, others: impl Iterator<Item = &'a Set> + Clone) -> bool {
        for (vector, &own) in self.0.as_chunks::<LANES>().0.iter().enumerate() {
            let mut left = own;
            for other in others.clone() {
                let other = &other.0.as_chunks::<LANES>().0[vector];
                left = std::array::from_fn(|lane| left[lane] & other[lane]);
            }
            if left != [0; LANES] {
                return true;
            }
        }
        false
    }

    /// How many members the two sets share.
    #[inline(always)]
    pub(crate) fn common(&self, cpu: Cpu, other: &Set) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let Some(counts) = avx512::Counts::new(cpu, &self.and(other)) {
            return sum(counts.of_lanes()) as usize;
        }
        let counts = self
            .0
            .iter()
            .zip(&other.0)
            .map(|(one, other)| (one & other).count_ones());
        counts.sum::<u32>() as usize
    }

    /// Visits the members in increasing order for as long as `visit` returns true.
    #[inline(always)]
    pub(crate) fn visit(&self, mut visit: impl FnMut(usize) -> bool) {
        // Late in a game most words are empty, in no pattern that a branch could learn.
        let mut words = 0u64;
        for word in 0..VECTORS * LANES {
            words |= u64::from(self.0[slot(word)] != 0) << word;
        }
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let mut bits = self.0[slot(word)];
            while bits != 0 {
                if !visit(word * 64 + bits.trailing_zeros() as usize) {
                    return;
                }
                bits &= bits - 1;
            }
            words &= words - 1;
        }
    }

    /// The member at `rng.below(len)`, or else `len` if that is below `fewest`, with nothing drawn.
    ///
    /// Each step waits for the one before, so the work is done where it is quickest: the counting
    /// in vectors, and the search in fields of ordinary words, with no branch on a random number.
    #[inline(always)]
    pub(crate) fn choose(&self, cpu: Cpu, fewest: u64, rng: &mut Rng) -> Result<usize, usize> {
        let (totals, before) = self.counts(cpu);
        let total = sum(totals);
        if total < fewest {
            return Err(total as usize);
        }
        let [low, high] = totals.map(|four_lanes| four_lanes.wrapping_mul(FIELDS));
        let ends = [low, high + (low >> 48) * FIELDS];
        let rank = rng.below(total as usize) as u64;
        let lane = (fields_up_to(ends[0], rank) + fields_up_to(ends[1], rank)) % LANES;
        let starts = select_unpredictable(lane < 4, low << 16, ends[1] << 16 | low >> 48);
        let rank = rank - (starts >> (16 * (lane % 4)) & 0xffff);
        let vector = fields_up_to(before[lane], rank);
        // Two shifts, since field -1, before the first word, must be 0.
        let rank = rank - (before[lane] << (32 - 8 * vector) << (32 - 8 * vector) >> 48);
        let bit = cpu.nth_bit(self.0[vector * LANES + lane], rank as usize);
        Ok((lane * VECTORS + vector) * 64 + bit)
    }

    /// In 16-bit fields: the members of each lane, and for each lane those before its words 1 to 4.
    #[inline(always)]
    fn counts(&self, cpu: Cpu) -> ([u64; 2], [u64; LANES]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(counts) = avx512::Counts::new(cpu, self) {
            return (counts.of_lanes(), counts.before_words());
        }
        let (mut totals, mut before) = ([0; 2], [0; LANES]);
        for lane in 0..LANES {
            let mut count = u64::from(self.0[lane].count_ones());
            for vector in 1..VECTORS {
                before[lane] |= count << (16 * (vector - 1));
                count += u64::from(self.0[vector * LANES + lane].count_ones());
            }
            totals[lane / 4] |= count << (16 * (lane % 4));
        }
        (totals, before)
    }
}

/// A 1 in each 16-bit field of a word. Multiplying by it gives the fields' running totals.
const FIELDS: u64 = 0x0001_0001_0001_0001;

/// The sum of eight 16-bit fields.
#[inline(always)]
fn sum(fields: [u64; 2]) -> u64 {
    (fields[0] + fields[1]).wrapping_mul(FIELDS) >> 48
}

/// How many of the four 16-bit fields are at most `limit`; all are below 2¹⁵.
#[inline(always)]
fn fields_up_to(fields: u64, limit: u64) -> usize {
    const SIGNS: u64 = FIELDS << 15;
    ((limit * FIELDS + (SIGNS - fields)) & SIGNS).count_ones() as usize
}
