//! The values of one class in one layer, by rank, and their form as bytes.

use super::plan::Method;
use super::prospect::{Prospect, Shares};

/// A bit for each of 64 positions: whether the many win, and whether they at least draw.
pub(super) type Planes = [u64; 2];

/// The bytes of a block, which is what is compressed and checked as one.
pub(super) const BLOCK_BYTES: usize = 4096;

/// Stands for a distance that is not kept. Such a value is only ever asked for its winner.
const UNKNOWN_PLIES: u16 = Prospect::LONGEST;

#[derive(Clone)]
pub(super) enum Column {
    Prospects(Vec<Prospect>),
    Winners(Vec<Planes>),
}

impl Column {
    /// An empty column of the kind that `method` makes.
    pub(super) fn new(method: Method) -> Column {
        match method {
            Method::Cubes => Column::Winners(Vec::new()),
            _ => Column::Prospects(Vec::new()),
        }
    }

    pub(super) fn positions_per_block(method: Method) -> usize {
        match method {
            Method::Cubes => 4 * BLOCK_BYTES,
            _ => BLOCK_BYTES / 2,
        }
    }

    pub(super) fn get(&self, rank: usize) -> Prospect {
        match self {
            Column::Prospects(prospects) => prospects[rank],
            Column::Winners(words) => match words[rank / 64].map(|word| word >> (rank % 64) & 1) {
                [1, _] => Prospect::many_win(UNKNOWN_PLIES),
                [_, 1] => Prospect::DRAW,
                _ => Prospect::few_win(UNKNOWN_PLIES),
            },
        }
    }

    pub(super) fn into_prospects(self, width: usize) -> Vec<Prospect> {
        match self {
            Column::Prospects(prospects) => prospects,
            winners => (0..width).map(|rank| winners.get(rank)).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn into_winners(self) -> Vec<Planes> {
        let prospects = match self {
            Column::Winners(words) => return words,
            Column::Prospects(prospects) => prospects,
        };
        let mut words = vec![[0; 2]; prospects.len().div_ceil(64)];
        for ([wins, holds], prospects) in words.iter_mut().zip(prospects.chunks(64)) {
            for (place, &prospect) in prospects.iter().enumerate() {
                *wins |= u64::from(prospect < Prospect::DRAW) << place;
                *holds |= u64::from(prospect <= Prospect::DRAW) << place;
            }
        }
        words
    }

    #[inline(always)]
    pub(super) fn shares(&self, width: usize) -> Shares {
        match self {
            Column::Prospects(prospects) => Prospect::shares(prospects),
            Column::Winners(words) => {
                let mut counts = [0; 2];
                for planes in words {
                    (0..2).for_each(|plane| counts[plane] += u64::from(planes[plane].count_ones()));
                }
                shares_of_planes(counts, width)
            }
        }
    }

    /// Visits each block. Like bytes stand together: the low ones of all values and then the high
    /// ones, or one plane and then the other.
    pub(super) fn each_block(&self, mut visit: impl FnMut(&[u8])) {
        let mut block = [0; BLOCK_BYTES];
        match self {
            Column::Prospects(prospects) => {
                prospects.chunks(BLOCK_BYTES / 2).for_each(|prospects| {
                    let (low, high) = block.split_at_mut(prospects.len());
                    for ((low, high), prospect) in low.iter_mut().zip(high).zip(prospects) {
                        [*low, *high] = prospect.code().to_le_bytes();
                    }
                    visit(&block[..2 * prospects.len()]);
                })
            }
            Column::Winners(words) => words.chunks(BLOCK_BYTES / 16).for_each(|words| {
                let (wins, holds) = block.as_chunks_mut().0.split_at_mut(words.len());
                for ((wins, holds), planes) in wins.iter_mut().zip(holds).zip(words) {
                    [*wins, *holds] = planes.map(u64::to_le_bytes);
                }
                visit(&block[..16 * words.len()]);
            }),
        }
    }

    pub(super) fn append_block(&mut self, block: &[u8]) {
        let (first, second) = block.split_at(block.len() / 2);
        match self {
            Column::Prospects(prospects) => {
                let code = |(&low, &high)| u16::from_le_bytes([low, high]);
                prospects.extend(first.iter().zip(second).map(code).map(Prospect::from_code));
            }
            Column::Winners(words) => {
                let planes = first.as_chunks().0.iter().zip(second.as_chunks().0);
                words.extend(planes.map(|(&wins, &holds)| [wins, holds].map(u64::from_le_bytes)));
            }
        }
    }
}

/// The shares of `width` positions, from the bits that are set in each plane.
pub(super) fn shares_of_planes([wins, holds]: [u64; 2], width: usize) -> Shares {
    [width as u64 - holds, holds - wins, wins]
}
