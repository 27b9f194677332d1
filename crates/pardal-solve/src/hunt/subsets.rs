//! Sets of points as bits: counting, listing, numbering and mapping them.

use pardal_core::cpu::members;

/// The ways to choose `size` out of `points`, of which there are at most 63.
#[inline(always)]
pub(super) fn choose(points: u32, size: u32) -> u64 {
    static PASCAL: [[u64; 64]; 64] = {
        let mut rows = [[0; 64]; 64];
        let mut index = 0;
        while index < 64 * 64 {
            let (row, column) = (index / 64, index % 64);
            rows[row][column] = match (row, column) {
                (_, 0) => 1,
                (0, _) => 0,
                _ => rows[row - 1][column - 1] + rows[row - 1][column],
            };
            index += 1;
        }
        rows
    };
    PASCAL[points as usize % 64][size as usize % 64]
}

/// Every set of that size, from the lowest number to the highest. A set's place here is its rank.
pub(super) fn all(points: u32, size: u32) -> Vec<u64> {
    let mut set = (1u64 << size) - 1;
    let sets = (0..choose(points, size)).map(|_| {
        // The highest bit of the lowest run moves up, and the rest of the run falls to the bottom.
        let carried = set + (set & set.wrapping_neg());
        let next = carried | ((set ^ carried) >> 2).unbounded_shr(set.trailing_zeros());
        std::mem::replace(&mut set, next)
    });
    sets.collect()
}

#[inline(always)]
pub(super) fn rank(set: u64) -> usize {
    rank_above(set, 0)
}

/// What the members of `set` add to the rank of a set that has `below` more members under them.
#[inline(always)]
fn rank_above(set: u64, below: u32) -> usize {
    let members = members(set).zip(below + 1..);
    members
        .map(|(member, count)| choose(member as u32, count))
        .sum::<u64>() as usize
}

const LOW_POINTS: u32 = 10;

/// Beyond this many points the table would not stay in the processor's cache.
const MOST_TABULATED: u32 = 28;

/// Finds the [`rank`] of sets of one size, by two look-ups where the points are few enough.
pub(super) struct Ranks {
    low: Box<[u32; 1 << LOW_POINTS]>,
    high: Vec<u32>,
}

impl Ranks {
    pub(super) fn new(points: u32, size: u32) -> Ranks {
        let parts = match points <= MOST_TABULATED {
            true => 1u64 << points.saturating_sub(LOW_POINTS),
            false => 0,
        };
        let high =
            |part: u64| rank_above(part << LOW_POINTS, size.saturating_sub(part.count_ones()));
        Ranks {
            low: Box::new(std::array::from_fn(|part| rank(part as u64) as u32)),
            high: (0..parts).map(|part| high(part) as u32).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, set: u64) -> usize {
        match self.high.get((set >> LOW_POINTS) as usize) {
            Some(high) => (high + self.low[set as usize % (1 << LOW_POINTS)]) as usize,
            None => rank(set),
        }
    }
}

/// Gives for a set the union of its members' images, a byte at a time.
pub(super) struct Mapping(Box<[[u64; 256]; 7]>);

impl Mapping {
    pub(super) fn new(images: &[u64]) -> Mapping {
        let mut tables = Box::new([[0; 256]; 7]);
        for (table, images) in tables.iter_mut().zip(images.chunks(8)) {
            for (member, image) in images.iter().enumerate() {
                (0..1 << member)
                    .for_each(|lower| table[1 << member | lower] = table[lower] | image);
            }
        }
        Mapping(tables)
    }

    #[inline(always)]
    pub(super) fn of(&self, set: u64) -> u64 {
        let part = |byte: usize| self.0[byte][(set >> (8 * byte)) as usize % 256];
        let low = part(0) | part(1) | part(2) | part(3);
        match set >> 32 {
            0 => low,
            _ => low | part(4) | part(5) | part(6),
        }
    }
}

/// The sets that agree with `wanted` on the points of `mask`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pattern {
    pub(super) mask: u64,
    pub(super) wanted: u64,
}

impl Pattern {
    #[inline(always)]
    pub(super) fn matches(self, set: u64) -> bool {
        set & self.mask == self.wanted
    }

    #[inline(always)]
    pub(super) fn any(patterns: &[Pattern], set: u64) -> bool {
        !patterns.is_empty() && patterns.iter().any(|pattern| pattern.matches(set))
    }

    /// Whether any set from `first` to `last` can match, by the high points that all those share.
    #[inline(always)]
    fn may_match(self, first: u64, last: u64) -> bool {
        let free = u64::MAX.unbounded_shr((first ^ last).leading_zeros());
        (first ^ self.wanted) & self.mask & !free == 0
    }

    /// Visits the matching sets with their places. Sifting a batch first spares a branch on each.
    #[inline(always)]
    pub(super) fn each_in<const SORTED: bool>(
        self,
        sets: &[u64],
        mut visit: impl FnMut(usize, u64),
    ) {
        let mut found = [0u8; 256];
        for (batch, sets) in sets.chunks(256).enumerate() {
            if SORTED && !self.may_match(sets[0], sets[sets.len() - 1]) {
                continue;
            }
            let mut count = 0;
            for (place, &set) in sets.iter().enumerate() {
                found[count % 256] = place as u8;
                count += usize::from(self.matches(set));
            }
            for &place in &found[..count] {
                visit(256 * batch + usize::from(place), sets[usize::from(place)]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_s_rank_is_its_place_among_those_of_its_size() {
        for (points, size) in [(0, 0), (7, 0), (7, 7), (13, 5), (28, 3), (49, 2), (40, 38)] {
            let (sets, ranks) = (all(points, size), Ranks::new(points, size));
            assert!(sets.is_sorted_by(|one, next| one < next));
            for (place, &set) in sets.iter().enumerate() {
                assert!(set.count_ones() == size && set >> points == 0);
                assert_eq!((rank(set), ranks.of(set)), (place, place));
            }
        }
    }
}
