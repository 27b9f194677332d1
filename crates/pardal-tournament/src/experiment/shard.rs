//! A part of an experiment's rounds.

use std::fmt;
use std::str::FromStr;

use pardal_core::Error;
use pardal_core::words::excerpt;

const MAX_SHARDS: u64 = 1000;

/// Every `count`th round from round `index`. It reads and displays as `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shard {
    /// Which shard this is, from 1.
    pub index: u64,
    /// How many shards there are.
    pub count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// How many of the first `rounds` rounds are this shard's.
    pub(crate) fn rounds_of(self, rounds: u64) -> u64 {
        (rounds + self.count - self.index) / self.count
    }

    /// How many of the shard's rounds come before `round`, if that is one of them.
    pub(crate) fn rounds_before(self, round: u64) -> Option<u64> {
        let since = round.checked_sub(self.index)?;
        since
            .is_multiple_of(self.count)
            .then_some(since / self.count)
    }

    /// The round that comes after `earlier` of the shard's own.
    pub(crate) fn round(self, earlier: u64) -> u64 {
        self.index + earlier * self.count
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        let number = |part: &str| part.trim().parse::<u64>().ok();
        text.split_once('/')
            .and_then(|(index, count)| number(index).zip(number(count)))
            .filter(|&(index, count)| (1..=count).contains(&index) && count <= MAX_SHARDS)
            .map(|(index, count)| Shard { index, count })
            .ok_or_else(|| {
                Error::input(format!(
                    "the shard `{}` is not I/N with I from 1 to N and N at most {MAX_SHARDS}",
                    excerpt(text)
                ))
            })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
