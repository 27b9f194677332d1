//! The games of one pairing.

use std::hash::{DefaultHasher, Hasher};
use std::iter::Sum;

use pardal_core::{Ending, Side};
use pardal_tournament::Row;

use super::Kind;

/// A pairing's first games are kept for the viewer, and after them the first of each other kind.
const FIRST_SAMPLES: usize = 3;

/// Games counted from one side's point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Those of the draws that the move cap ended.
    pub capped: u64,
    /// Those of the wins in which the opponent forfeited.
    pub forfeit_wins: u64,
    /// Those of the losses that were forfeited.
    pub forfeit_losses: u64,
}

impl Counts {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The same games as the opponent sees them.
    fn reversed(self) -> Counts {
        Counts {
            wins: self.losses,
            losses: self.wins,
            forfeit_wins: self.forfeit_losses,
            forfeit_losses: self.forfeit_wins,
            ..self
        }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Counts>>(counts: I) -> Counts {
        counts.fold(Counts::default(), |a, b| Counts {
            wins: a.wins + b.wins,
            draws: a.draws + b.draws,
            losses: a.losses + b.losses,
            capped: a.capped + b.capped,
            forfeit_wins: a.forfeit_wins + b.forfeit_wins,
            forfeit_losses: a.forfeit_losses + b.forfeit_losses,
        })
    }
}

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
    counts: Counts,
    pub plies: u64,
    pub captures: u64,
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
            self.counts
        } else {
            self.counts.reversed()
        }
    }

    pub fn games(&self) -> u64 {
        self.counts.games()
    }

    pub fn is_self_play(&self) -> bool {
        self.agents[0] == self.agents[1]
    }

    pub(super) fn add(&mut self, row: &Row, kind: Kind) {
        let (counts, forfeited) = (&mut self.counts, kind == Kind::Forfeited);
        let (total, apart, is_apart) = match row.winner {
            Some(Side::First) => (&mut counts.wins, &mut counts.forfeit_wins, forfeited),
            Some(Side::Second) => (&mut counts.losses, &mut counts.forfeit_losses, forfeited),
            None => (
                &mut counts.draws,
                &mut counts.capped,
                row.ending == Ending::MOVE_CAP.name(),
            ),
        };
        *total += 1;
        *apart += u64::from(is_apart);
        self.plies += u64::from(row.plies);
        self.captures += u64::from(row.captures);
        self.forfeits_on_time += u64::from(row.forfeit_on_time);

        let mut hasher = DefaultHasher::new();
        hasher.write(row.moves.as_bytes());
        self.digests.push(hasher.finish());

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
