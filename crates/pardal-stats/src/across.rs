//! One estimate from several that are independent, as those of different games are.

use crate::distribution::{Z, two_sided_normal_tail};
use crate::interval::Estimate;

/// The mean of estimates, each with its weight; `None` of none.
///
/// Each limit adds the parts' distances to their own limits in quadrature (Zou and Donner's MOVER,
/// 2008). So it keeps their lopsidedness near 0 and 1. It is about these parts, and no others.
pub fn weighted_mean(parts: &[(f64, Estimate)]) -> Option<Estimate> {
    let whole: f64 = parts.iter().map(|(weight, _)| weight).sum();
    let shares = || parts.iter().map(|&(weight, part)| (weight / whole, part));
    let value: f64 = shares().map(|(share, part)| share * part.value).sum();
    let reach = |limit: fn(Estimate) -> f64| {
        let distances = shares().map(|(share, part)| share * (limit(part) - part.value));
        distances
            .map(|distance| distance * distance)
            .sum::<f64>()
            .sqrt()
    };
    (whole > 0.0).then(|| Estimate {
        value,
        low: value - reach(|part| part.low),
        high: value + reach(|part| part.high),
    })
}

impl Estimate {
    /// The two-sided p-value of 0. It is below 0.05 just when the interval is clear of 0.
    pub fn p_value(self) -> f64 {
        let limit = if self.value > 0.0 {
            self.low
        } else {
            self.high
        };
        match self.value {
            0.0 => 1.0,
            value => two_sided_normal_tail(Z * value / (value - limit)),
        }
    }
}
