//! A set of placements, as bits.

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

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.common(self)
    }

    /// How many members the two sets share.
    #[inline(always)]
    pub(crate) fn common(&self, other: &Set) -> usize {
        let mut count = 0;
        for (one, other) in self.0.iter().zip(&other.0) {
            count += u64::from((one & other).count_ones());
        }
        count as usize
    }

    /// Visits the members in increasing order for as long as `visit` returns true.
    #[inline(always)]
    pub(crate) fn visit(&self, mut visit: impl FnMut(usize) -> bool) {
        for word in 0..VECTORS * LANES {
            let mut bits = self.0[slot(word)];
            while bits != 0 {
                if !visit(word * 64 + bits.trailing_zeros() as usize) {
                    return;
                }
                bits &= bits - 1;
            }
        }
    }

    /// The member at `rng.below(len)`; an empty set gives none and draws nothing.
    #[inline(always)]
    pub(crate) fn choose(&self, cpu: Cpu, rng: &mut Rng) -> Option<usize> {
        #[cfg(target_arch = "x86_64")]
        if cpu.path() == pardal_core::cpu::Path::Avx512 {
            // SAFETY: a `Cpu` exists only for a path that this processor has.
            return unsafe { self.choose_with_avx512(cpu, rng) };
        }
        // `before[slot]` counts the members in the words of the same lane before that one.
        let mut before = [0; VECTORS * LANES];
        let mut lane_starts = [0; LANES];
        let mut total = 0;
        for lane in 0..LANES {
            lane_starts[lane] = total;
            let mut count = 0;
            for vector in 0..VECTORS {
                before[vector * LANES + lane] = count;
                count += self.0[vector * LANES + lane].count_ones();
            }
            total += count;
        }
        if total == 0 {
            return None;
        }
        // Counting comparisons, where a search would branch on a random number.
        let mut rank = rng.below(total as usize) as u32;
        let lane = (1..LANES).filter(|&lane| lane_starts[lane] <= rank).count();
        rank -= lane_starts[lane];
        let vector = (1..VECTORS)
            .filter(|vector| before[vector * LANES + lane] <= rank)
            .count();
        let slot = vector * LANES + lane;
        let bit = cpu.nth_bit(self.0[slot], (rank - before[slot]) as usize);
        Some((lane * VECTORS + vector) * 64 + bit)
    }

    /// # Safety
    /// The processor must have the AVX-512 path.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    unsafe fn choose_with_avx512(&self, cpu: Cpu, rng: &mut Rng) -> Option<usize> {
        use std::arch::x86_64::{
            __m512i, _mm_cvtsi128_si64, _mm512_add_epi64, _mm512_alignr_epi64,
            _mm512_castsi512_si128, _mm512_cmple_epu64_mask, _mm512_popcnt_epi64,
            _mm512_set1_epi64, _mm512_setzero_si512, _mm512_sub_epi64,
        };
        use std::mem::transmute;

        // SAFETY: the caller vouches for the instructions, and any bits are valid in either array.
        unsafe {
            let vectors: [__m512i; VECTORS] = transmute(self.0);
            let zero = _mm512_setzero_si512();
            let mut starts = [zero; VECTORS];
            let mut in_lane = zero;
            for (start, vector) in starts.iter_mut().zip(vectors) {
                *start = in_lane;
                in_lane = _mm512_add_epi64(in_lane, _mm512_popcnt_epi64(vector));
            }
            let mut ends = _mm512_add_epi64(in_lane, _mm512_alignr_epi64::<7>(in_lane, zero));
            ends = _mm512_add_epi64(ends, _mm512_alignr_epi64::<6>(ends, zero));
            ends = _mm512_add_epi64(ends, _mm512_alignr_epi64::<4>(ends, zero));
            let total =
                _mm_cvtsi128_si64(_mm512_castsi512_si128(_mm512_alignr_epi64::<7>(ends, ends)));
            if total == 0 {
                return None;
            }
            let rank = rng.below(total as usize);
            let ranks = _mm512_set1_epi64(rank as i64);
            let lane = _mm512_cmple_epu64_mask(ends, ranks).count_ones() as usize;
            let lane_starts = _mm512_sub_epi64(ends, in_lane);
            // The member is in the last word that starts at or before its rank.
            let mut words = 0;
            for start in &mut starts {
                *start = _mm512_add_epi64(*start, lane_starts);
                words += _mm512_cmple_epu64_mask(*start, ranks).count_ones() as usize;
            }
            let word = words - 1;
            let slot = (word - lane * VECTORS) * LANES + lane;
            let starts: [u64; VECTORS * LANES] = transmute(starts);
            Some(word * 64 + cpu.nth_bit(self.0[slot], rank - starts[slot] as usize))
        }
    }
}
