//! "Is A better than B?" for every two agents that met with the sides either way round.

use std::collections::BTreeMap;

use pardal_core::Side;
use pardal_stats::holm;

use super::{Results, no_surer_than};
use crate::HeadToHead;

/// The level at which a corrected p-value counts as an answer.
pub(crate) const SIGNIFICANT: f64 = 0.05;

pub(super) fn compare(game: &Results) -> Vec<HeadToHead> {
    let totals = &game.totals;
    let mut comparisons: Vec<_> = (totals.spread.duels.iter())
        .filter_map(|duel| {
            let mut paired = duel.scores.compare(totals.clustering.dependence())?;
            let [there, back] = duel.pairings.map(|pairing| &totals.records[pairing]);
            if totals.twins.are_one(there.agents) {
                let score = 0.5 + paired.difference.value / 2.0;
                let score = no_surer_than(score, there.games() as f64)?;
                paired.difference.low = paired.difference.low.min(2.0 * score.low - 1.0);
                paired.difference.high = paired.difference.high.max(2.0 * score.high - 1.0);
            }
            Some(HeadToHead {
                game: game.entry.label.clone(),
                agent: game.key(there.agents[0]).to_owned(),
                opponent: game.key(there.agents[1]).to_owned(),
                counts: [there.counts(Side::First), back.counts(Side::Second)]
                    .into_iter()
                    .sum(),
                paired,
                holm_p_value: 1.0,
                places: there.agents,
            })
        })
        .collect();

    // A question that is asked under several names is one test, and twins ask none of each other.
    let question = |comparison: &HeadToHead| {
        let [one, other] = totals.twins.originals(comparison.places);
        (one != other).then_some([one.min(other), one.max(other)])
    };
    let mut tests = BTreeMap::<_, f64>::new();
    for comparison in &comparisons {
        if let Some(question) = question(comparison) {
            let p_value = tests.entry(question).or_default();
            *p_value = p_value.max(comparison.paired.p_value);
        }
    }
    let corrected = holm(&tests.values().copied().collect::<Vec<_>>());
    let corrected: BTreeMap<_, _> = tests.into_keys().zip(corrected).collect();
    for comparison in &mut comparisons {
        comparison.holm_p_value = question(comparison).map_or(1.0, |asked| corrected[&asked]);
    }
    comparisons
}
