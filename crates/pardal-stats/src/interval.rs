//! A value with its interval, and Wilson's interval for a proportion.

use crate::distribution::Z;

/// A value with its two-sided 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The point estimate.
    pub value: f64,
    /// The lower limit.
    pub low: f64,
    /// The upper limit.
    pub high: f64,
}

/// Wilson's score interval for `successes` in independent `trials`; `None` without trials.
pub fn wilson(successes: u64, trials: u64) -> Option<Estimate> {
    (trials > 0).then(|| wilson_at(successes as f64 / trials as f64, trials as f64))
}

/// Wilson's interval for a proportion `p` that is worth `n` independent trials.
pub(crate) fn wilson_at(p: f64, n: f64) -> Estimate {
    let pull = Z * Z / n;
    let centre = (p + pull / 2.0) / (1.0 + pull);
    let half = Z * (p * (1.0 - p) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
    // Rounding must not push a limit past the estimate at 0% or 100%.
    Estimate {
        value: p,
        low: (centre - half).max(0.0).min(p),
        high: (centre + half).min(1.0).max(p),
    }
}
