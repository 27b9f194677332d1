//! "Is A better than B?", from games over the same openings with the sides swapped.

use crate::clustered::{ClusteredRatio, Dependence};
use crate::distribution::{Z, two_sided_normal_tail};
use crate::interval::Estimate;
use crate::significance::sign_test;

/// A's results against B, opening by opening. It takes constant memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PairedScores {
    score: ClusteredRatio,
    ahead: u64,
    behind: u64,
}

/// How far A is ahead of B.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The number of openings.
    pub openings: u64,
    /// A's score less B's, from -1 to 1.
    pub difference: Estimate,
    /// The two-sided p-value of no difference. It is below 0.05 just when the interval is clear of 0.
    pub p_value: f64,
    /// The exact sign test of the openings that A won against those that B won.
    pub sign_p_value: f64,
}

impl PairedScores {
    /// Adds an opening, from which A took `points` in `games`, half of them from each side.
    #[inline]
    pub fn add(&mut self, points: f64, games: f64) {
        self.score.add(points, games);
        self.ahead += u64::from(2.0 * points > games);
        self.behind += u64::from(2.0 * points < games);
    }

    /// The comparison; `None` without games.
    pub fn compare(&self, dependence: Dependence) -> Option<Comparison> {
        let score = self.score.estimate_given(dependence)?;
        let lead = |score: f64| 2.0 * score - 1.0;
        let z = lead(score.value) * self.score.effective_size(dependence).sqrt();
        Some(Comparison {
            openings: self.score.clusters(),
            difference: Estimate {
                value: lead(score.value),
                low: lead(score.low),
                high: lead(score.high),
            },
            p_value: two_sided_normal_tail(z),
            sign_p_value: sign_test(self.ahead, self.behind),
        })
    }
}

/// A's rate less B's in the same `trials`, of which only A has the first of `alone`, and only B the
/// second. The interval is Bonett and Price's (2012), and the p-value that of McNemar's exact test.
pub fn paired_rates(alone: [u64; 2], trials: u64) -> Option<(Estimate, f64)> {
    let size = trials as f64 + 2.0;
    let [one, other] = alone.map(|count| (count as f64 + 1.0) / size);
    let (centre, value) = (one - other, (one - other) * size / trials as f64);
    let half = Z * ((one + other - centre * centre) / size).sqrt();
    let estimate = Estimate {
        value,
        low: (centre - half).max(-1.0).min(value),
        high: (centre + half).min(1.0).max(value),
    };
    (trials > 0).then(|| (estimate, sign_test(alone[0], alone[1])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_p_value_agrees_with_the_interval() {
        let mut significant = 0;
        for won in 0..30 {
            let mut scores = PairedScores::default();
            for points in [vec![2.0; won], vec![1.0; 40], vec![0.0; 5]].concat() {
                scores.add(points, 2.0);
            }
            let found = scores.compare(Dependence::WithinClusters).unwrap();
            let clear = found.difference.low > 0.0 || found.difference.high < 0.0;
            assert_eq!(found.p_value < 0.05, clear, "{found:?}");
            assert_eq!(found.sign_p_value, sign_test(won as u64, 5));
            significant += usize::from(clear);
        }
        assert!((10..25).contains(&significant));
    }
}
