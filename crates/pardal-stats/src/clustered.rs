//! The interval of a ratio whose trials come in clusters.

use crate::distribution::{Z, t_quantile};
use crate::interval::{Estimate, wilson_at};

/// What is known beforehand about the trials inside one cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dependence {
    /// They may agree with each other, as games from one opening do.
    #[default]
    WithinClusters,
    /// They are independent, though their chances may differ, as in a round without an opening.
    None,
}

/// A ratio between 0 and 1, such as points per game or blunders per decision, summed over
/// independent clusters of trials. It takes constant memory.
///
/// The interval is Wilson's at an effective sample size, which the spread between clusters gives.
/// With one win-or-loss trial in each cluster it is Wilson's interval itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClusteredRatio {
    clusters: u64,
    successes: f64,
    trials: f64,
    successes_squared: f64,
    trials_squared: f64,
    products: f64,
}

impl ClusteredRatio {
    /// Adds a cluster with `0 <= successes <= trials`. One without trials is passed over.
    #[inline]
    pub fn add(&mut self, successes: f64, trials: f64) {
        if trials > 0.0 {
            self.clusters += 1;
            self.successes += successes;
            self.trials += trials;
            self.successes_squared += successes * successes;
            self.trials_squared += trials * trials;
            self.products += successes * trials;
        }
    }

    /// The number of clusters that held a trial.
    pub fn clusters(&self) -> u64 {
        self.clusters
    }

    /// The ratio and its interval, when a cluster's trials may agree; `None` without trials.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate_given(Dependence::WithinClusters)
    }

    /// The ratio and its interval; `None` without trials.
    pub fn estimate_given(&self, dependence: Dependence) -> Option<Estimate> {
        (self.clusters > 0).then(|| wilson_at(self.ratio(), self.effective_size(dependence)))
    }

    fn ratio(&self) -> f64 {
        self.successes / self.trials
    }

    /// The number of independent win-or-loss trials that would be as precise as these clusters.
    pub(crate) fn effective_size(&self, dependence: Dependence) -> f64 {
        let p = self.ratio();
        // Kish's count: what the clusters are worth if all trials inside each one agree.
        let clusters = self.trials * self.trials / self.trials_squared;
        let least = match dependence {
            Dependence::WithinClusters => clusters,
            Dependence::None => self.trials,
        };
        if p <= 0.0 || p >= 1.0 || self.clusters < 2 {
            return least;
        }
        let residuals =
            self.successes_squared - 2.0 * p * self.products + p * p * self.trials_squared;
        let observed = p * (1.0 - p) * self.trials * self.trials / residuals.max(0.0);
        if observed < least && dependence == Dependence::WithinClusters {
            return observed;
        }
        // The spread is itself an estimate, from few clusters perhaps.
        let freedom = (clusters - 1.0).max(1.0);
        let widening = t_quantile(freedom) / Z;
        let cautious = observed * freedom / (freedom + 1.0) / (widening * widening);
        // Clusters that all agree do not show that no cluster ever differs (the rule of three).
        cautious.min(clusters * clusters / 2.0).max(least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wilson;

    fn of(clusters: impl IntoIterator<Item = (f64, f64)>) -> ClusteredRatio {
        let mut ratio = ClusteredRatio::default();
        clusters
            .into_iter()
            .for_each(|(successes, trials)| ratio.add(successes, trials));
        ratio
    }

    #[test]
    fn copies_of_a_game_are_worth_one_game() {
        for copies in [1.0, 50.0] {
            for wins in 0..=12 {
                let ratio = of((0..12).map(|i| (if i < wins { copies } else { 0.0 }, copies)));
                let (found, expected) = (ratio.estimate().unwrap(), wilson(wins, 12).unwrap());
                assert!((found.low - expected.low).abs() < 1e-12);
                assert!((found.high - expected.high).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn clusters_that_all_agree_leave_some_doubt() {
        let estimate = of([(1.0, 2.0); 100]).estimate().unwrap();
        assert!((0.51..0.52).contains(&estimate.high), "{estimate:?}");
    }

    #[test]
    fn independent_trials_all_count_at_a_full_score() {
        assert_eq!(
            of([(6.0, 6.0); 10]).estimate_given(Dependence::None),
            wilson(60, 60)
        );
    }

    #[test]
    fn no_trials_give_no_estimate() {
        assert_eq!(of([(0.0, 0.0)]).estimate(), None);
    }
}
