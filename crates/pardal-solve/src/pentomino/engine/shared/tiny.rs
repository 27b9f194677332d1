//! The search of at most 32 placements, on AVX-512.
//!
//! Each placement's partners are one 32-bit lane. Since a lane can then look up another in one
//! instruction, a single pass finds nearly all wins in three plies, which decides most positions.

use std::arch::x86_64::*;

use pardal_core::cpu::{Cpu, Path};

use super::bytes::Bytes;
use super::list::List;

/// The graph of up to `16 * HALVES` placements: the partners of each.
#[repr(C, align(64))]
pub(super) struct Tiny<const HALVES: usize>([[u32; 16]; HALVES]);

/// For each half, takes byte `k` of a lane from quarter `k` of two vectors.
const INTERLEAVE: [Bytes; 2] = {
    let mut halves = [Bytes::ZERO; 2];
    let mut byte = 0;
    while byte < 128 {
        halves[byte / 64].0[byte % 64] = (byte % 4 * 32 + byte / 4) as u8;
        byte += 1;
    }
    halves
};

impl<const HALVES: usize> Tiny<HALVES> {
    /// Some winning placements of a list, as lanes: none if the side on turn loses.
    #[inline(always)]
    pub(super) fn winners_of_list(cpu: Cpu, list: &List) -> u64 {
        assert!(cpu.path() == Path::Avx512);
        let mut planes = [Bytes::ZERO; 4];
        list.connect(cpu, &mut planes[..2 * HALVES], 2 * HALVES);
        let open = list.lanes(0) as u32;
        let mut graph = Tiny([[0; 16]; HALVES]);
        // SAFETY: the path has these instructions, and a vector is any 16 lanes.
        unsafe {
            let [a, b, c, d] = [
                planes[0].vector(),
                planes[1].vector(),
                planes[2].vector(),
                planes[3].vector(),
            ];
            let low = _mm512_inserti64x4::<1>(a, _mm512_castsi512_si256(b));
            let high = _mm512_inserti64x4::<1>(c, _mm512_castsi512_si256(d));
            for (half, partners) in graph.0.iter_mut().enumerate() {
                let lanes = _mm512_permutex2var_epi8(low, INTERLEAVE[half].vector(), high);
                *partners = std::mem::transmute::<__m512i, [u32; 16]>(lanes);
            }
        }
        graph.search(cpu, open).into()
    }

    /// The same for the `open` placements of a larger graph, given the partners of each.
    #[inline(always)]
    pub(super) fn winners_within(cpu: Cpu, partners: &[u64; 65], open: u64) -> u64 {
        assert!(cpu.path() == Path::Avx512);
        let mut graph = Tiny([[0; 16]; HALVES]);
        let mut rest = open;
        // A fixed count of steps spares a mispredicted branch; the last entry is for the surplus.
        for lane in graph.0.as_flattened_mut() {
            // SAFETY: the path has BMI2, and the place is a live reference. A volatile write keeps
            // the compiler from assembling the vector lane by lane, which is slower.
            unsafe {
                let kept = _pext_u64(partners[rest.trailing_zeros() as usize], open);
                std::ptr::write_volatile(lane, kept as u32);
            }
            rest &= rest.wrapping_sub(1);
        }
        let winners = graph.search(cpu, ((1u64 << open.count_ones()) - 1) as u32);
        cpu.deposit(winners.into(), open)
    }

    #[inline(always)]
    fn half(&self, half: usize) -> __m512i {
        // SAFETY: a vector is any 16 lanes.
        unsafe { std::mem::transmute(self.0[half]) }
    }

    /// Winning placements among those `open`: all that [`sift`](Tiny::sift) finds, or else one.
    #[inline(always)]
    fn search(&self, cpu: Cpu, open: u32) -> u32 {
        let (winners, undecided) = self.sift(cpu, open);
        if winners != 0 || undecided == 0 {
            return winners;
        }
        self.try_each(cpu, open, undecided)
    }

    #[inline(always)]
    fn try_each(&self, cpu: Cpu, open: u32, mut untried: u32) -> u32 {
        cpu.tuned(
            #[inline(always)]
            move |cpu| {
                while untried != 0 {
                    let chosen = self.tightest(cpu, open, untried);
                    let answers = self.search(cpu, open & self.0.as_flattened()[chosen]);
                    if answers == 0 {
                        return 1 << chosen;
                    }
                    untried &= !(answers | 1 << chosen);
                }
                0
            },
        )
    }

    /// The one of `untried` that has the fewest partners among those `open`.
    #[inline(always)]
    fn tightest(&self, cpu: Cpu, open: u32, untried: u32) -> usize {
        assert!(cpu.path() == Path::Avx512);
        // SAFETY: the path has these instructions.
        unsafe {
            let mut least = _mm512_set1_epi32(-1);
            for half in 0..HALVES {
                let partners = _mm512_and_si512(self.half(half), _mm512_set1_epi32(open as i32));
                let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
                let lanes = _mm512_add_epi32(lanes, _mm512_set1_epi32(16 * half as i32));
                let ranks =
                    _mm512_or_si512(_mm512_slli_epi32::<5>(_mm512_popcnt_epi32(partners)), lanes);
                least = _mm512_mask_min_epu32(least, (untried >> (16 * half)) as u16, least, ranks);
            }
            _mm512_reduce_min_epu32(least) as usize % (16 * HALVES)
        }
    }

    /// Placements that surely win, and those that do not lose at once.
    ///
    /// A placement wins if, after each reply, the last of the placements left ends the game.
    #[inline(always)]
    fn sift(&self, cpu: Cpu, open: u32) -> (u32, u32) {
        assert!(cpu.path() == Path::Avx512);
        // SAFETY: the path has these instructions.
        unsafe {
            let zero = _mm512_setzero_si512();
            let (mut partners, mut from_last) = ([zero; HALVES], [zero; HALVES]);
            let backwards = _mm512_setr_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
            for half in 0..HALVES {
                partners[half] = _mm512_and_si512(self.half(half), _mm512_set1_epi32(open as i32));
                from_last[half] = _mm512_permutexvar_epi32(backwards, self.half(HALVES - 1 - half));
            }
            let mut least_left = [_mm512_set1_epi32(-1); HALVES];
            let mut left_after_last = [zero; HALVES];
            for (group, replies) in self.0.as_flattened().as_chunks::<8>().0.iter().enumerate() {
                if group == 3 && open >> 24 == 0 {
                    break;
                }
                for (index, &theirs) in replies.iter().enumerate() {
                    let reply = _mm512_set1_epi32(1 << (8 * group + index));
                    for half in 0..HALVES {
                        let legal = _mm512_test_epi32_mask(partners[half], reply);
                        let left =
                            _mm512_and_si512(partners[half], _mm512_set1_epi32(theirs as i32));
                        least_left[half] =
                            _mm512_mask_min_epu32(least_left[half], legal, least_left[half], left);
                        let last = _mm512_lzcnt_epi32(left);
                        let with_last =
                            _mm512_permutex2var_epi32(from_last[0], last, from_last[HALVES - 1]);
                        left_after_last[half] = _mm512_mask_ternarylogic_epi32::<0xf8>(
                            left_after_last[half],
                            legal,
                            left,
                            with_last,
                        );
                    }
                }
            }
            let (mut answerable, mut finished) = (0, 0);
            for half in 0..HALVES {
                let (least, left) = (least_left[half], left_after_last[half]);
                answerable |= u32::from(_mm512_test_epi32_mask(least, least)) << (16 * half);
                finished |= u32::from(_mm512_testn_epi32_mask(left, left)) << (16 * half);
            }
            (open & answerable & finished, open & answerable)
        }
    }
}
