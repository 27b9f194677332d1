//! A fitted model and its intervals.

use super::{Term, above_average};
use crate::cluster_scores::ClusterScores;
use crate::clustered::Dependence;
use crate::distribution::{Z, t_quantile};
use crate::interval::Estimate;
use crate::matrix::Cholesky;

const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// The ratings that a [`BradleyTerry`](crate::BradleyTerry) model found.
#[derive(Clone, Debug, PartialEq)]
pub struct Ratings {
    /// In log-odds: the players, then the advantage if there is one.
    pub(super) parameters: Vec<f64>,
    pub(super) advantage: Option<usize>,
    pub(super) groups: Vec<Vec<usize>>,
    pub(super) information: Cholesky,
    pub(super) prior: Vec<Term>,
    pub(super) longest_pairing: f64,
    pub(super) copies: f64,
    pub(super) anchor: Option<usize>,
}

impl Ratings {
    /// The same fit with this player at 0. The ratings of its group, and their intervals, are then
    /// those of the distance from it. Any other group still averages 0.
    pub fn anchored(&self, player: usize) -> Ratings {
        Ratings {
            anchor: Some(player),
            ..self.clone()
        }
    }

    /// A player's rating, with the interval that independent wins and losses would give.
    pub fn elo(&self, player: usize) -> Estimate {
        let variance = self.distance(player, &self.influence(player));
        self.estimate(player, Z * variance.max(0.0).sqrt())
    }

    /// The first side's advantage, like [`elo`](Self::elo); `None` if the fit has none.
    pub fn advantage(&self) -> Option<Estimate> {
        self.advantage.map(|index| self.elo(index))
    }

    /// The groups of players that games link. Ratings compare only inside a group.
    pub fn groups(&self) -> &[Vec<usize>] {
        &self.groups
    }

    /// Each player's rating, and then the advantage if the fit has one, with sandwich intervals
    /// from `scores`: the same games, cluster by cluster.
    ///
    /// # Panics
    /// If `scores` has too few entries.
    pub fn clustered(&self, scores: &ClusterScores, dependence: Dependence) -> Vec<Estimate> {
        let clusters = scores.clusters().max(1.0);
        let cautious = t_quantile(clusters - 1.0) * (clusters / (clusters - 1.0)).sqrt();
        // At a perfect score only the prior bounds a rating. Playing each opening many times raises
        // the estimate by the logarithm of that number, and must not raise the lower limit with it.
        let uses = self.copies * (self.longest_pairing / clusters).max(1.0);
        let repeats = 1.0 + libm::log(uses) / Z;
        let interval = |index: usize| {
            let influence = self.influence(index);
            let variance =
                scores.spread(&influence) + repeats * repeats * self.prior_spread(&influence);
            let anchors = self.anchor_of(index).map(|anchor| scores.games(anchor));
            let games = scores.games(index).max(anchors.unwrap_or(0.0));
            let agreeing = match dependence {
                Dependence::WithinClusters => (games / clusters).max(1.0),
                Dependence::None => self.copies,
            };
            // With very few clusters, t would go past what games that all agree could explain.
            let plain = self.distance(index, &influence);
            let widest = Z * (agreeing * plain).max(variance).sqrt();
            self.estimate(index, widest.min(cautious * variance.sqrt()))
        };
        (0..self.parameters.len()).map(interval).collect()
    }

    fn group_of(&self, index: usize) -> Option<&Vec<usize>> {
        self.groups.iter().find(|group| group.contains(&index))
    }

    fn anchor_of(&self, index: usize) -> Option<usize> {
        let group = self.group_of(index)?;
        self.anchor.filter(|anchor| group.contains(anchor))
    }

    /// A parameter's entry of `values`, less that of its anchor.
    fn distance(&self, index: usize, values: &[f64]) -> f64 {
        values[index] - self.anchor_of(index).map_or(0.0, |anchor| values[anchor])
    }

    /// How a parameter moves with each player's points: its row of the covariance matrix.
    fn influence(&self, index: usize) -> Vec<f64> {
        let coefficients = match (self.anchor_of(index), self.group_of(index)) {
            (Some(anchor), _) => vec![(index, 1.0), (anchor, -1.0)],
            (None, Some(group)) => above_average(index, group),
            (None, None) => vec![(index, 1.0)],
        };
        let mut contrast = vec![0.0; self.parameters.len()];
        coefficients.into_iter().for_each(|(i, x)| contrast[i] += x);
        self.information.solve(contrast)
    }

    /// The squared residuals of the prior's virtual wins and losses.
    fn prior_spread(&self, influence: &[f64]) -> f64 {
        let spread = |term: &Term| {
            let (p, along) = (term.chance(&self.parameters), term.log_odds(influence));
            term.games * (p * p + (1.0 - p) * (1.0 - p)) / 2.0 * along * along
        };
        self.prior.iter().map(spread).sum()
    }

    fn estimate(&self, index: usize, half_width: f64) -> Estimate {
        let (value, half) = (
            self.distance(index, &self.parameters) * ELO_PER_LOG_ODDS,
            half_width * ELO_PER_LOG_ODDS,
        );
        Estimate {
            value,
            low: value - half,
            high: value + half,
        }
    }
}
