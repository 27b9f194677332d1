//! "Is A better than B?" for every two agents that met with the sides either way round.

use pardal_core::Side;
use pardal_stats::{Comparison, holm};

use crate::totals::{Counts, Totals};

/// The level at which a corrected p-value counts as an answer.
pub(crate) const SIGNIFICANT: f64 = 0.05;

/// One agent against another.
pub(crate) struct HeadToHead {
    pub agent: usize,
    pub opponent: usize,
    /// The agent's games against this opponent, on both sides.
    pub counts: Counts,
    pub paired: Comparison,
    /// Corrected for all the comparisons in this game.
    pub holm_p_value: f64,
}

impl HeadToHead {
    /// The better and the worse agent, if the games tell them apart.
    pub fn verdict(&self) -> Option<(usize, usize)> {
        let ahead = self.paired.difference.value > 0.0;
        let order = if ahead {
            (self.agent, self.opponent)
        } else {
            (self.opponent, self.agent)
        };
        (self.holm_p_value <= SIGNIFICANT).then_some(order)
    }
}

pub(super) fn compare(totals: &Totals) -> Vec<HeadToHead> {
    let mut comparisons: Vec<_> = (totals.spread.duels.iter())
        .filter_map(|duel| {
            let paired = duel.scores.compare(totals.clustering.dependence())?;
            let [there, back] = duel.pairings.map(|pairing| &totals.records[pairing]);
            Some(HeadToHead {
                agent: there.agents[0],
                opponent: there.agents[1],
                counts: [there.counts(Side::First), back.counts(Side::Second)]
                    .into_iter()
                    .sum(),
                paired,
                holm_p_value: 1.0,
            })
        })
        .collect();
    let p_values: Vec<f64> = comparisons
        .iter()
        .map(|comparison| comparison.paired.p_value)
        .collect();
    for (comparison, corrected) in comparisons.iter_mut().zip(holm(&p_values)) {
        comparison.holm_p_value = corrected;
    }
    comparisons
}
