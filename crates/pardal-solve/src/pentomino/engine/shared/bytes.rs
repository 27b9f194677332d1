//! Sixty-four bytes that are worked on together: one for each move of a block.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use pardal_core::cpu::{Cpu, Path};

/// Whether 64 lanes take one instruction.
#[inline(always)]
pub(super) fn is_wide(cpu: Cpu) -> bool {
    cpu.path() == Path::Avx512
}

/// Returns `$result` from the enclosing function if the AVX-512 path is in use.
macro_rules! wide {
    ($cpu:expr, $result:expr) => {
        #[cfg(target_arch = "x86_64")]
        if $cpu.path() == pardal_core::cpu::Path::Avx512 {
            // SAFETY: a `Cpu` proves that its path's instructions exist, and no use of this macro
            // reads or writes through a pointer.
            return unsafe { $result };
        }
        let _ = $cpu;
    };
}
pub(super) use wide;

/// One byte for each of 64 lanes. Sets of lanes are the bits of a `u64`.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Bytes(pub(super) [u8; 64]);

#[cfg(target_arch = "x86_64")]
impl Bytes {
    #[inline(always)]
    pub(super) fn vector(self) -> __m512i {
        // SAFETY: both types are 64 plain bytes.
        unsafe { std::mem::transmute(self) }
    }

    #[inline(always)]
    pub(super) fn of(vector: __m512i) -> Bytes {
        // SAFETY: both types are 64 plain bytes.
        unsafe { std::mem::transmute(vector) }
    }
}

/// Defines an operation on two lanes by its intrinsic and by its meaning.
macro_rules! lanewise {
    ($($name:ident, $intrinsic:ident, $plain:expr;)*) => {$(
        #[inline(always)]
        pub(super) fn $name(mut self, cpu: Cpu, other: Bytes) -> Bytes {
            wide!(cpu, Bytes::of($intrinsic(self.vector(), other.vector())));
            for lane in 0..64 {
                self.0[lane] = $plain(self.0[lane], other.0[lane]);
            }
            self
        }
    )*};
}

impl Bytes {
    pub(super) const ZERO: Bytes = Bytes([0; 64]);
    pub(super) const FULL: Bytes = Bytes([u8::MAX; 64]);

    lanewise! {
        and, _mm512_and_si512, std::ops::BitAnd::bitand;
        or, _mm512_or_si512, std::ops::BitOr::bitor;
        xor, _mm512_xor_si512, std::ops::BitXor::bitxor;
        min, _mm512_min_epu8, u8::min;
        plus, _mm512_add_epi8, u8::wrapping_add;
    }

    #[inline(always)]
    pub(super) fn splat(cpu: Cpu, byte: u8) -> Bytes {
        wide!(cpu, Bytes::of(_mm512_set1_epi8(byte as i8)));
        Bytes([byte; 64])
    }

    /// Byte number `index` of `word` in every lane.
    #[inline(always)]
    pub(super) fn splat_part(cpu: Cpu, word: u64, index: usize) -> Bytes {
        wide!(cpu, {
            let index = _mm512_set1_epi8(index as i8);
            Bytes::of(_mm512_shuffle_epi8(_mm512_set1_epi64(word as i64), index))
        });
        Bytes([word.to_le_bytes()[index]; 64])
    }

    /// Keeps the bits of `byte` in every lane.
    #[inline(always)]
    pub(super) fn within(self, cpu: Cpu, byte: u8) -> Bytes {
        self.and(cpu, Bytes::splat(cpu, byte))
    }

    #[inline(always)]
    pub(super) fn count_ones(mut self, cpu: Cpu) -> Bytes {
        wide!(cpu, Bytes::of(_mm512_popcnt_epi8(self.vector())));
        for lane in &mut self.0 {
            *lane = lane.count_ones() as u8;
        }
        self
    }

    /// The lanes that hold 0.
    #[inline(always)]
    pub(super) fn zeros(self, cpu: Cpu) -> u64 {
        wide!(cpu, _mm512_testn_epi8_mask(self.vector(), self.vector()));
        let mut lanes = 0;
        for (index, part) in self.0.as_chunks().0.iter().enumerate() {
            lanes |= u64::from(zeros_of_sixteen(part)) << (16 * index);
        }
        lanes
    }

    /// The lanes in which the bit with this number is set.
    #[inline(always)]
    pub(super) fn having(self, cpu: Cpu, bit: usize) -> u64 {
        !self.within(cpu, 1 << bit).zeros(cpu)
    }

    /// The lanes that hold `byte`.
    #[inline(always)]
    pub(super) fn equal(self, cpu: Cpu, byte: u8) -> u64 {
        self.xor(cpu, Bytes::splat(cpu, byte)).zeros(cpu)
    }

    /// Sets all but these lanes to 255.
    #[inline(always)]
    pub(super) fn only(mut self, cpu: Cpu, lanes: u64) -> Bytes {
        wide!(cpu, {
            let full = Bytes::FULL.vector();
            Bytes::of(_mm512_mask_mov_epi8(full, lanes, self.vector()))
        });
        for (index, part) in self.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let others = OTHER_LANES[usize::from(lanes.to_le_bytes()[index])];
            *part = (u64::from_le_bytes(*part) | others).to_le_bytes();
        }
        self
    }

    #[inline(always)]
    pub(super) fn least(self, cpu: Cpu) -> u8 {
        wide!(cpu, {
            let all = self.vector();
            let high = _mm512_extracti64x4_epi64::<1>(all);
            let half = _mm256_min_epu8(_mm512_castsi512_si256(all), high);
            let high = _mm256_extracti128_si256::<1>(half);
            let quarter = _mm_min_epu8(_mm256_castsi256_si128(half), high);
            let pairs = _mm_min_epu8(quarter, _mm_srli_epi16::<8>(quarter));
            _mm_cvtsi128_si32(_mm_minpos_epu16(pairs)) as u8
        });
        let mut least = u8::MAX;
        for lane in self.0 {
            least = least.min(lane);
        }
        least
    }
}

/// For each set of eight lanes, 255 in the bytes of the lanes outside it.
static OTHER_LANES: [u64; 256] = {
    let mut table = [0; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        if (entry / 8) >> (entry % 8) & 1 == 0 {
            table[entry / 8] |= 0xff << (8 * (entry % 8));
        }
        entry += 1;
    }
    table
};

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn zeros_of_sixteen(bytes: &[u8; 16]) -> u16 {
    // SAFETY: every x86-64 processor has SSE2, and the load reads exactly the array.
    unsafe {
        let bytes = _mm_loadu_si128(bytes.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) as u16
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn zeros_of_sixteen(bytes: &[u8; 16]) -> u16 {
    const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
    let of_eight = |part: u64| {
        let top_bits = !(((part & LOW) + LOW) | part | LOW);
        // The product gathers the eight top bits in its highest byte.
        ((top_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16
    };
    let whole = u128::from_le_bytes(*bytes);
    of_eight(whole as u64) | of_eight((whole >> 64) as u64) << 8
}
