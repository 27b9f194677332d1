//! Totals over any set of games.

use std::iter::Sum;

use pardal_core::{Ending, Side};
use pardal_tournament::Row;

use super::Kind;

/// Games counted from one side's point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// Those of the draws that the move cap ended.
    pub move_cap_draws: u64,
    /// Those of the wins in which the opponent forfeited.
    pub forfeit_wins: u64,
    /// Those of the losses that were forfeited.
    pub forfeit_losses: u64,
}

impl Counts {
    /// All the games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the games that were won; `None` without games.
    pub fn win_rate(self) -> Option<f64> {
        self.mean(self.wins as f64)
    }

    /// The share of the points, with a draw as half a win; `None` without games.
    pub fn score(self) -> Option<f64> {
        self.mean(self.wins as f64 + self.draws as f64 / 2.0)
    }

    fn mean(self, total: f64) -> Option<f64> {
        (self.games() > 0).then(|| total / self.games() as f64)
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
            move_cap_draws: a.move_cap_draws + b.move_cap_draws,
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
                &mut counts.move_cap_draws,
                row.ending == Ending::MOVE_CAP.name(),
            ),
        };
        *total += 1;
        *apart += u64::from(is_apart);
        self.plies += u64::from(row.plies);
        self.captures += u64::from(row.captures);
    }

    pub fn mean_plies(&self) -> Option<f64> {
        self.counts.mean(self.plies as f64)
    }

    pub fn mean_captures(&self) -> Option<f64> {
        self.counts.mean(self.captures as f64)
    }
}
