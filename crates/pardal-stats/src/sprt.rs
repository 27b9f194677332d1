//! The generalised sequential probability ratio test, on logistic Elo.

/// The score that a lead of `elo` points predicts on the logistic scale.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// Wald's limits on the log-likelihood ratio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SprtBounds {
    /// At or below this, H0 is accepted.
    pub lower: f64,
    /// At or above this, H1 is accepted.
    pub upper: f64,
}

impl SprtBounds {
    /// The limits for a chance `alpha` of accepting H1 wrongly and `beta` of accepting H0 wrongly.
    pub fn new(alpha: f64, beta: f64) -> Self {
        Self {
            lower: libm::log(beta / (1.0 - alpha)),
            upper: libm::log((1.0 - beta) / alpha),
        }
    }
}

/// The log-likelihood ratio of "the lead is `elo1`" to "the lead is `elo0`".
///
/// `counts` run from the worst outcome to the best, in equal steps: five counts of pairs of games
/// with 0, ½, 1, 1½ and 2 points (pentanomial), or three of losses, draws and wins (trinomial).
/// Each hypothesis takes the likeliest distribution with its mean. There are no pseudo-counts, and
/// the ratio is finite for any counts.
///
/// ```
/// use pardal_stats::{SprtBounds, gsprt_llr};
///
/// let llr = gsprt_llr(&[39, 843, 2036, 958, 52], 0.0, 5.0);
/// assert!(llr > SprtBounds::new(0.05, 0.05).upper);
/// ```
pub fn gsprt_llr(counts: &[u64], elo0: f64, elo1: f64) -> f64 {
    likelihood_lost(counts, elo0) - likelihood_lost(counts, elo1)
}

/// How far the log-likelihood falls when the mean score is held to that of `elo`.
fn likelihood_lost(counts: &[u64], elo: f64) -> f64 {
    // Thousands of Elo round to a score of 0 or 1, under which a result could be impossible.
    let mean = expected_score(elo).clamp(1e-12, 1.0 - 1e-12);
    let steps = (counts.len().max(2) - 1) as f64;
    let cells = || {
        let seen = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        seen.map(|(k, &count)| (count as f64, k as f64 / steps - mean))
    };
    // The Lagrange multiplier maximises a concave function, so its slope shows the way. If the
    // slope keeps its sign the search ends at a limit, where an empty cell takes some probability.
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..100 {
        let t = (low + high) / 2.0;
        let slope: f64 = cells()
            .map(|(count, gap)| count * gap / (1.0 + t * gap))
            .sum();
        *(if slope > 0.0 { &mut low } else { &mut high }) = t;
    }
    cells()
        .map(|(count, gap)| count * libm::log1p(low * gap))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_sided_results_stay_finite_and_point_the_right_way() {
        for (elo0, elo1) in [(0.0, 10.0), (0.0, 9000.0)] {
            for cell in 0..5 {
                let mut counts = [0; 5];
                counts[cell] = 1000;
                assert!(gsprt_llr(&counts, elo0, elo1).is_finite());
            }
            assert!(gsprt_llr(&[0, 0, 0, 0, 50], elo0, elo1) > 0.0);
            assert!(gsprt_llr(&[0, 0, 50, 0, 0], elo0, elo1) < 0.0);
            assert!(gsprt_llr(&[50, 0, 0, 0, 0], elo0, elo1) < 0.0);
        }
        assert_eq!(gsprt_llr(&[0; 5], 0.0, 10.0), 0.0);
    }

    #[test]
    fn the_usual_bounds() {
        let bounds = SprtBounds::new(0.05, 0.1);
        assert!((bounds.lower + 2.2513).abs() < 1e-4 && (bounds.upper - 2.8904).abs() < 1e-4);
    }
}
