//! One result across all the games of a run, in which each game weighs the same.

use pardal_core::Side;
use pardal_stats::{Estimate, holm, weighted_mean};

use crate::figures::group;
use crate::results::{Results, SIGNIFICANT};

/// An agent's result across the games: a row of `overall.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OverallScore {
    /// The agent's label.
    pub agent: String,
    /// The mean of its scores in the games. The interval is about these games, and no others.
    pub score: Estimate,
    /// The mean of its places by score, from 1, among the agents that play the same sides.
    pub mean_rank: f64,
    pub(crate) place: usize,
}

/// Two agents across the games: a row of `overall-comparisons.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OverallComparison {
    /// The earlier agent of the experiment.
    pub agent: String,
    /// The later one.
    pub opponent: String,
    /// The overall score of `agent` less that of `opponent`.
    pub difference: Estimate,
    /// The p-value of no difference, corrected for all such comparisons.
    pub holm_p_value: f64,
    /// In how many games `agent` clearly beats `opponent`, and in how many it clearly loses, if
    /// they met on both sides.
    pub verdicts: Option<[u64; 2]>,
    pub(crate) places: [usize; 2],
}

pub(crate) struct Overall {
    /// Best first, among those that play the same sides.
    pub scores: Vec<OverallScore>,
    pub comparisons: Vec<OverallComparison>,
}

impl Overall {
    pub fn of(games: &[Results]) -> Option<Overall> {
        let example = games.get(1)?;
        let original = |game: &Results| games.iter().position(|other| other.is_twin_of(game));
        let twins = group(games.iter().map(|game| (original(game), game)));
        let weights = Vec::from_iter(
            twins
                .iter()
                .map(|(_, twins)| (twins.len() as f64, twins[0])),
        );
        let sides = |agent| Side::BOTH.map(|side| !example.plays(agent, side));
        let agents = 0..example.experiment.agents().len();
        let score = |agent: usize| {
            let rank = |game: &Results| {
                let score = |agent| game.standing(agent, None).map_or(0.0, |own| own.value);
                let (own, peers) = (
                    score(agent),
                    agents.clone().filter(|&other| sides(other) == sides(agent)),
                );
                0.5 + peers
                    .map(score)
                    .map(|other| {
                        if (other - own).abs() < 1e-12 {
                            0.5
                        } else {
                            f64::from(other > own)
                        }
                    })
                    .sum::<f64>()
            };
            Some(OverallScore {
                agent: example.key(agent).to_owned(),
                score: mean(&weights, |game| game.standing(agent, None))?,
                mean_rank: games.iter().map(rank).sum::<f64>() / games.len() as f64,
                place: agent,
            })
        };
        let mut scores: Vec<_> = agents.clone().map(score).collect::<Option<_>>()?;
        scores.sort_by(|one, other| {
            sides(one.place)
                .cmp(&sides(other.place))
                .then(other.score.value.total_cmp(&one.score.value))
        });
        Some(Overall {
            scores,
            comparisons: compare(games, &weights),
        })
    }

    /// Whether the two differ by more than chance, if they can be compared.
    pub fn tells_apart(&self, [one, other]: [usize; 2]) -> Option<bool> {
        let mut all = self.comparisons.iter();
        let found = all.find(|own| own.places == [one.min(other), one.max(other)])?;
        Some(found.holm_p_value <= SIGNIFICANT)
    }
}

/// A game that is there under several names weighs that much more, and is no more evidence.
type Weights<'a> = [(f64, &'a Results<'a>)];

fn mean(weights: &Weights, part: impl Fn(&Results) -> Option<Estimate>) -> Option<Estimate> {
    let parts = weights
        .iter()
        .map(|&(weight, game)| Some((weight, part(game)?)));
    weighted_mean(&parts.collect::<Option<Vec<_>>>()?)
}

fn compare(games: &[Results], weights: &Weights) -> Vec<OverallComparison> {
    let comparison = |&places: &[usize; 2]| {
        let meetings = games
            .iter()
            .filter_map(|game| game.comparisons.iter().find(|own| own.places == places));
        let winners = Vec::from_iter(meetings.map(|met| met.verdict().map(|(better, _)| better)));
        let count = |agent| {
            winners
                .iter()
                .filter(|&&winner| winner == Some(agent))
                .count() as u64
        };
        Some(OverallComparison {
            agent: games[0].key(places[0]).to_owned(),
            opponent: games[0].key(places[1]).to_owned(),
            difference: mean(weights, |game| game.gap(places))?,
            holm_p_value: 1.0,
            verdicts: (!winners.is_empty()).then(|| places.map(count)),
            places,
        })
    };
    let mut all = Vec::from_iter(games[0].totals.spread.gaps.keys().filter_map(comparison));
    let corrected = holm(&Vec::from_iter(
        all.iter().map(|own| own.difference.p_value()),
    ));
    (all.iter_mut().zip(corrected)).for_each(|(own, p_value)| own.holm_p_value = p_value);
    all
}
