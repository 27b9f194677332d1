//! The order in which a position's placements are tried: lowest rank first.
//!
//! A rank rises with the logarithm of the other side's placements that are left, and falls with that
//! of the mover's. To this comes a bias, which falls when the placement wins at the same ply of
//! another line, and rises when it fails there.

/// So many placements are picked out one by one; a position that needs more is probably lost.
const PICKED: usize = 3;

/// The bits of an entry that hold the placement's place. Those above hold its rank.
const PLACE_BITS: u32 = 12;

/// 256 to a doubling.
#[inline(always)]
fn logarithm(count: usize) -> i32 {
    ((count as u16 as f32).to_bits() >> 15) as i32
}

/// The rank of a placement that leaves so many to the next seat and to the one after it. `last` is
/// the count for a fourth seat, in a game that has one with a hand of its own.
#[inline(always)]
pub(super) fn rank(replies: usize, kept: usize, last: Option<usize>) -> i32 {
    let theirs = 16 * logarithm(replies) + last.map_or(0, |last| 9 * logarithm(last + 2));
    let loses_at_once = if kept == 0 { 4000 } else { 0 };
    (theirs - 11 * logarithm(kept + 20)) / 16 + loses_at_once
}

#[inline(always)]
pub(super) fn reward(bias: &mut i16) {
    *bias += ((-280 - *bias) * 20) >> 6;
}

#[inline(always)]
pub(super) fn penalise(bias: &mut i16) {
    *bias += ((150 - *bias) * 4) >> 6;
}

/// The placements of one position, of which those that were tried come first.
#[derive(Default)]
pub(super) struct Queue {
    entries: Vec<u32>,
    tried: usize,
}

#[inline(always)]
fn place(entry: u32) -> usize {
    (entry % (1 << PLACE_BITS)) as usize
}

impl Queue {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.tried = 0;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, place: usize, rank: i32) {
        self.entries
            .push((rank as u32) << PLACE_BITS | place as u32);
    }

    /// The best of those that are still wanted.
    #[inline(always)]
    pub(super) fn next(&mut self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        loop {
            if self.tried < PICKED {
                let rest = &mut self.entries[self.tried..];
                let least = rest.iter().copied().min()?;
                let index = rest.iter().position(|&entry| entry == least)?;
                rest.swap(0, index);
            } else if self.tried == PICKED {
                let mut kept = PICKED;
                for index in PICKED..self.entries.len() {
                    self.entries[kept] = self.entries[index];
                    kept += usize::from(is_wanted(place(self.entries[kept])));
                }
                self.entries.truncate(kept);
                self.entries[PICKED..].sort_unstable();
            }
            let next = place(*self.entries.get(self.tried)?);
            self.tried += 1;
            if is_wanted(next) {
                return Some(next);
            }
        }
    }

    /// Those before the last that was given.
    #[inline(always)]
    pub(super) fn failed(&self) -> impl Iterator<Item = usize> {
        self.entries[..self.tried - 1].iter().copied().map(place)
    }
}
