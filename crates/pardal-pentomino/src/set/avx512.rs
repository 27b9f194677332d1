//! Counts a set's members with AVX-512, which the compiler does poorly by itself.

use std::arch::x86_64::{
    __m128i, __m512i, _mm512_add_epi64 as add, _mm512_cvtepi64_epi16, _mm512_popcnt_epi64,
    _mm512_slli_epi64 as shift,
};
use std::mem::transmute;

use pardal_core::cpu::{Cpu, Path};

use super::{LANES, Set, VECTORS};

/// The members of each word. It exists only if the processor has the AVX-512 path.
#[derive(Clone, Copy)]
pub(super) struct Counts([__m512i; VECTORS]);

impl Counts {
    #[inline(always)]
    pub(super) fn new(cpu: Cpu, set: &Set) -> Option<Counts> {
        if cpu.path() != Path::Avx512 {
            return None;
        }
        // SAFETY: a `Cpu` exists only for an available path, and any bits are a valid vector.
        unsafe {
            let mut counts = transmute::<[u64; VECTORS * LANES], [__m512i; VECTORS]>(set.0);
            for count in &mut counts {
                *count = _mm512_popcnt_epi64(*count);
            }
            Some(Counts(counts))
        }
    }

    /// The members of each lane, in 16-bit fields.
    #[inline(always)]
    pub(super) fn of_lanes(self) -> [u64; 2] {
        let [a, b, c, d, e] = self.0;
        // SAFETY: `self` shows that the path is available, and any bits are valid words.
        unsafe {
            transmute::<__m128i, [u64; 2]>(_mm512_cvtepi64_epi16(add(add(add(a, b), add(c, d)), e)))
        }
    }

    /// For each lane, the members before its words 1 to 4, in 16-bit fields.
    #[inline(always)]
    pub(super) fn before_words(self) -> [u64; LANES] {
        let [a, b, c, d, _] = self.0;
        // SAFETY: as above.
        unsafe {
            let (two, four) = (add(a, b), add(add(a, b), add(c, d)));
            let high = add(shift::<32>(add(two, c)), shift::<48>(four));
            transmute::<__m512i, [u64; LANES]>(add(add(a, shift::<16>(two)), high))
        }
    }
}
