//! Totals over any set of games.

use std::iter::Sum;

use pardal_core::{Ending, Side};
use pardal_tournament::Row;

use super::Kind;
use crate::table::Value;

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
    pub(super) fn reversed(self) -> Counts {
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

#[derive(Default)]
pub(crate) struct Sums {
    /// From the side of `first`.
    pub counts: Counts,
    pub plies: u64,
    captures: u64,
}

impl Sums {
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
    }

    pub fn mean_plies(&self) -> Value {
        self.mean(self.plies)
    }

    pub fn mean_captures(&self) -> Value {
        self.mean(self.captures)
    }

    fn mean(&self, total: u64) -> Value {
        Value::ratio(total as f64, self.counts.games(), |mean| {
            Value::Decimal(mean, 1)
        })
    }
}
