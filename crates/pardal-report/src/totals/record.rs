//! The games of one pairing.

use pardal_core::{Side, quick_hash};
use pardal_tournament::Row;

use super::{Counts, Kind, Sums};

/// A pairing's first games are kept for the viewer, and after them the first of each other kind.
const FIRST_SAMPLES: usize = 3;

/// A game kept whole.
pub(crate) struct Sample {
    pub row: u64,
    pub round: u64,
    pub winner: Option<Side>,
    pub ending: String,
    pub opening_plies: u32,
    pub moves: String,
    kind: Kind,
}

#[derive(Default)]
pub(crate) struct Record {
    /// The agents that play `first` and `second`.
    pub agents: [usize; 2],
    pub sums: Sums,
    pub forfeits_on_time: u64,
    /// The number of different sequences of moves; known once the record is finished.
    pub distinct: u64,
    pub samples: Vec<Sample>,
    /// Eight bytes a game. Among ten million games, two collide once in 370,000 runs.
    digests: Vec<u64>,
}

impl Record {
    pub(super) fn new(agents: [usize; 2]) -> Record {
        Record {
            agents,
            ..Record::default()
        }
    }

    pub fn counts(&self, side: Side) -> Counts {
        if side == Side::First {
            self.sums.counts
        } else {
            self.sums.counts.reversed()
        }
    }

    pub fn games(&self) -> u64 {
        self.sums.counts.games()
    }

    pub fn is_self_play(&self) -> bool {
        self.agents[0] == self.agents[1]
    }

    pub(super) fn add(&mut self, row: &Row, kind: Kind) {
        self.sums.add(row, kind);
        self.forfeits_on_time += u64::from(row.forfeit_on_time);
        self.digests.push(quick_hash(row.moves));

        let wanted = self.samples.len() < FIRST_SAMPLES
            || self.samples.iter().all(|sample| sample.kind != kind);
        if wanted && self.samples.iter().all(|sample| sample.moves != row.moves) {
            self.samples.push(Sample {
                row: row.number,
                round: row.round,
                winner: row.winner,
                ending: row.ending.to_owned(),
                opening_plies: row.opening_plies,
                moves: row.moves.to_owned(),
                kind,
            });
        }
    }

    pub(super) fn finish(&mut self) {
        let mut digests = std::mem::take(&mut self.digests);
        digests.sort_unstable();
        digests.dedup();
        self.distinct = digests.len() as u64;
    }
}
