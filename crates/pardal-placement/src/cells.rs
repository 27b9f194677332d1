//! Sets of a board's cells.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use pardal_core::cpu::members;

/// Some of up to 256 cells, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells(pub [u64; 4]);

impl Cells {
    /// No cell.
    pub const NONE: Cells = Cells([0; 4]);

    /// Whether there is none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// How many there are.
    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether the two have a cell in common.
    #[inline(always)]
    pub fn meets(self, other: Cells) -> bool {
        !(self & other).is_empty()
    }

    /// Whether this cell is among them.
    #[inline(always)]
    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64 % 4] >> (cell % 64) & 1 == 1
    }

    /// Their numbers, from the lowest.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        let mut word = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while *self.0.get(word)? == 0 {
                    word += 1;
                }
                let bit = members(self.0[word]).next()?;
                self.0[word] &= self.0[word] - 1;
                Some(64 * word + bit)
            },
        )
    }

    /// How many have a lower number than this.
    #[inline(always)]
    pub(crate) fn below(self, cell: usize) -> u32 {
        let lower = |word: usize| ((1u128 << cell.saturating_sub(64 * word).min(64)) - 1) as u64;
        (self & Cells(from_fn(lower))).len()
    }

    /// The cells whose numbers are lower by `steps`, which are fewer than 64.
    #[inline(always)]
    pub(crate) fn down(self, steps: usize) -> Cells {
        let [_, b, c, d] = self.0;
        let next = [b, c, d, 0];
        Cells(from_fn(|word| {
            self.0[word] >> steps | next[word] << 1 << (63 - steps)
        }))
    }

    /// The same, higher.
    #[inline(always)]
    pub(crate) fn up(self, steps: usize) -> Cells {
        let [a, b, c, _] = self.0;
        let before = [0, a, b, c];
        Cells(from_fn(|word| {
            self.0[word] << steps | before[word] >> 1 >> (63 - steps)
        }))
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Cells {
        let mut set = Cells::NONE;
        cells
            .into_iter()
            .for_each(|cell| set.0[cell / 64] |= 1 << (cell % 64));
        set
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    #[inline(always)]
    fn bitand(self, other: Cells) -> Cells {
        Cells(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Cells {
    type Output = Cells;

    #[inline(always)]
    fn bitor(self, other: Cells) -> Cells {
        Cells(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Cells {
    type Output = Cells;

    #[inline(always)]
    fn not(self) -> Cells {
        Cells(from_fn(|word| !self.0[word]))
    }
}
