//! How many of a run's games came from where.

use crate::Row;

/// Where a finished log's games came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameCounts {
    /// The games that the folder held already.
    pub kept: u64,
    /// The games copied from other folders.
    pub copied: u64,
    /// The games played now.
    pub played: u64,
    /// How many of all these were forfeited by passing a time limit.
    pub forfeits_on_time: u64,
    /// How many of all these were forfeited otherwise.
    pub other_forfeits: u64,
}

impl GameCounts {
    /// A warning, if games were forfeited. `account` says where to read why.
    pub(crate) fn forfeit_warning(&self, account: &str) -> Option<String> {
        let all = self.forfeits_on_time + self.other_forfeits;
        let on_time = match self.forfeits_on_time {
            0 => String::new(),
            count => format!(" ({count} on time, which cannot be reproduced)"),
        };
        (all > 0).then(|| format!("{all} of the games ended in a forfeit{on_time}; {account}"))
    }

    pub(crate) fn count_forfeit(&mut self, row: &Row<'_>) {
        if row.is_forfeit() {
            self.forfeits_on_time += u64::from(row.forfeit_on_time);
            self.other_forfeits += u64::from(!row.forfeit_on_time);
        }
    }
}
