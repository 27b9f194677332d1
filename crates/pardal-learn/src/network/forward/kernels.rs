//! The loops that take a network's time, as plain code and for the wider registers.

#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, Zeroable};
use pardal_core::cpu::Cpu;
#[cfg(target_arch = "x86_64")]
use pardal_core::cpu::Path;

/// So many sums stay in registers.
pub(super) const BLOCK: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [i16; BLOCK]);

impl Block {
    pub(super) fn from_fn(lane: impl FnMut(usize) -> i16) -> Block {
        Block(std::array::from_fn(lane))
    }
}

/// Two units side by side, with the place of their pair in the layer.
pub(super) type Pair = (u32, [i16; 2]);

/// Returns from the calling kernel with the result of its twin for this CPU path, if there is one.
macro_rules! try_wider {
    ($cpu:ident, $kernel:ident($($argument:expr),*)) => {
        #[cfg(target_arch = "x86_64")]
        match $cpu.path() {
            // SAFETY: a `Cpu` exists only for a path that this processor has.
            Path::Avx512 => return unsafe { x86::avx512::$kernel($($argument),*) },
            // SAFETY: as above.
            Path::Avx2 | Path::Avx2NoPdep => return unsafe { x86::avx2::$kernel($($argument),*) },
            _ => {}
        }
        let _ = $cpu;
    };
}

/// Any `run` rows add up within 16 bits, where an instruction serves twice as many sums.
#[inline(always)]
pub(super) fn add_rows(
    biases: &[i32; BLOCK],
    rows: &[Block],
    inputs: &[u16],
    run: usize,
) -> [i32; BLOCK] {
    let mut sums = *biases;
    for inputs in inputs.chunks(run) {
        let mut parts = [0i16; BLOCK];
        for &input in inputs {
            for (part, weight) in parts.iter_mut().zip(&rows[usize::from(input)].0) {
                *part += weight;
            }
        }
        for (sum, part) in sums.iter_mut().zip(parts) {
            *sum += i32::from(part);
        }
    }
    sums
}

/// The pairs that are not both 0, which after a ReLU are about half.
#[inline(always)]
pub(super) fn active_pairs<'a>(units: &[Block], room: &'a mut Vec<Pair>) -> &'a [Pair] {
    room.resize(room.len().max(units.len() * BLOCK / 2), (0, [0; 2]));
    let (mut count, mut place) = (0, 0);
    for block in units {
        for &pair in block.0.as_chunks::<2>().0 {
            // A branch here would be mispredicted half of the time.
            room[count] = (place, pair);
            count += usize::from(pair != [0; 2]);
            place += 1;
        }
    }
    &room[..count]
}

#[inline(always)]
pub(super) fn add_pairs(
    cpu: Cpu,
    biases: &[i32; BLOCK],
    weights: &[[Block; 2]],
    active: &[Pair],
) -> [i32; BLOCK] {
    try_wider!(cpu, add_pairs(biases, weights, active));
    let mut sums = *biases;
    for &(place, units) in active {
        let halves = sums
            .chunks_exact_mut(BLOCK / 2)
            .zip(&weights[place as usize]);
        for (sums, half) in halves {
            for (sum, weights) in sums.iter_mut().zip(half.0.as_chunks::<2>().0) {
                *sum += product(weights[0], units[0]) + product(weights[1], units[1]);
            }
        }
    }
    sums
}

#[inline(always)]
pub(super) fn dot(cpu: Cpu, weights: &[Block], units: &[Block]) -> i32 {
    try_wider!(cpu, dot(weights, units));
    let mut sum = 0;
    for (weights, units) in weights.iter().zip(units) {
        for (&weight, &unit) in weights.0.iter().zip(&units.0) {
            sum += product(weight, unit);
        }
    }
    sum
}

#[inline(always)]
fn product(one: i16, other: i16) -> i32 {
    i32::from(one) * i32::from(other)
}
