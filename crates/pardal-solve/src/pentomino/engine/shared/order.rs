//! The order in which the placements of a long list are tried: lowest rank first.
//!
//! A rank is the logarithm of the number of replies, 32 to a doubling, plus a bias. The bias falls
//! when the placement wins in a sibling position and rises when it fails there.

use super::bytes::Bytes;

/// The bias of a placement about which nothing is known.
pub(super) const NEUTRAL: u8 = 128;

#[inline(always)]
fn logarithm(count: u16) -> i32 {
    (f32::from(count).to_bits() >> 18) as i32
}

/// The ranks of a block. `len`, the length of the list, sets their scale.
#[inline(always)]
pub(super) fn ranks(replies: &[u16; 64], len: usize, biases: Bytes) -> Bytes {
    let mut ranks = biases;
    for (lane, rank) in ranks.0.iter_mut().enumerate() {
        let scaled = logarithm(replies[lane]) - logarithm(len as u16) + 64;
        *rank = (i32::from(*rank) + scaled).clamp(0, 255) as u8;
    }
    ranks
}

#[inline(always)]
pub(super) fn reward(bias: &mut u8) {
    approach(bias, -55, 12);
}

#[inline(always)]
pub(super) fn penalise(bias: &mut u8) {
    approach(bias, 32, 4);
}

/// What an answer's bias falls by for having beaten a placement that has this many of its six
/// resources in common with the one to be answered, if that is enough to count.
#[inline(always)]
pub(super) fn likeness_bonus(common: u32) -> Option<u8> {
    (common >= 4).then(|| 16 * (common as u8 - 3))
}

/// Moves a bias `rate` 64ths of the way to `target` away from neutral.
#[inline(always)]
fn approach(bias: &mut u8, target: i32, rate: i32) {
    let distance = i32::from(NEUTRAL) + target - i32::from(*bias);
    *bias = (i32::from(*bias) + ((distance * rate) >> 6)) as u8;
}
