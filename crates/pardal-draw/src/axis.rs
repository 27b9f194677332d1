//! An axis as asked for, and as fitted to data.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Linear,
    Whole,
    Percent,
    Log,
}

/// A labelled scale. Its range fits the data unless one is set.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub(crate) label: String,
    pub(crate) reference: Option<f64>,
    kind: Kind,
    range: Option<[f64; 2]>,
    ticks: Option<Vec<f64>>,
}

impl Axis {
    fn new(label: String, kind: Kind) -> Axis {
        Axis {
            label,
            reference: None,
            kind,
            range: None,
            ticks: None,
        }
    }

    /// An even scale.
    pub fn linear(label: impl Into<String>) -> Axis {
        Axis::new(label.into(), Kind::Linear)
    }

    /// An even scale, marked at whole numbers only.
    pub fn whole(label: impl Into<String>) -> Axis {
        Axis::new(label.into(), Kind::Whole)
    }

    /// An even scale of fractions, shown as percentages.
    pub fn percent(label: impl Into<String>) -> Axis {
        Axis::new(label.into(), Kind::Percent)
    }

    /// A logarithmic scale. Values of 0 or less are left out.
    pub fn log(label: impl Into<String>) -> Axis {
        Axis::new(label.into(), Kind::Log)
    }

    /// Fixes the ends of the scale. Values beyond them are drawn at the ends.
    pub fn range(self, low: f64, high: f64) -> Axis {
        let valid = self.holds(low) && self.holds(high) && low < high;
        Axis {
            range: valid.then_some([low, high]),
            ..self
        }
    }

    /// Draws a darker line at `value`, such as an even score.
    pub fn reference(self, value: f64) -> Axis {
        Axis {
            reference: Some(value).filter(|&value| self.holds(value)),
            ..self
        }
    }

    /// Marks these values, as far as their labels fit, in place of round ones.
    pub fn ticks(self, values: impl IntoIterator<Item = f64>) -> Axis {
        let mut ticks: Vec<f64> = values
            .into_iter()
            .filter(|&value| self.holds(value))
            .collect();
        ticks.sort_by(f64::total_cmp);
        Axis {
            ticks: Some(ticks),
            ..self
        }
    }

    /// Whether `value` has a place on this kind of scale.
    pub(crate) fn holds(&self, value: f64) -> bool {
        value.abs() < 1e30 && (self.kind != Kind::Log || value > 1e-30)
    }

    /// A value in words, to the precision that a reader of the chart wants.
    pub(crate) fn describe(&self, value: f64) -> String {
        match self.kind {
            Kind::Percent => {
                // With enough decimals that only all reads as 100% and only none as 0%.
                let gap = 100.0 * value.abs().min((1.0 - value).abs());
                let decimals = if gap < 1e-9 {
                    0
                } else {
                    (0.05 / gap).log10().ceil().max(0.0) as usize + 1
                };
                format!("{:.decimals$}%", 100.0 * value)
            }
            _ if value.abs() >= 100.0 || self.kind == Kind::Whole => number(value.round()),
            _ => number(format!("{value:.2e}").parse().unwrap_or(value)),
        }
    }

    /// The scale that shows `values` with about `marks` ticks. It has a margin at each end but 0.
    pub(crate) fn fit(&self, values: impl IntoIterator<Item = f64>, marks: usize) -> Scale {
        let log = self.kind == Kind::Log;
        let [low, high] = self.range.unwrap_or_else(|| {
            let values = values
                .into_iter()
                .chain(self.reference)
                .filter(|&value| self.holds(value));
            let ends = values.fold(None, |ends: Option<[f64; 2]>, value| {
                Some(ends.map_or([value; 2], |[low, high]| [low.min(value), high.max(value)]))
            });
            self.with_margins(ends.unwrap_or([f64::from(log), 1.0]))
        });
        let ticks = match &self.ticks {
            Some(ticks) => ticks.clone(),
            None if log => log_ticks(low, high, marks),
            None => RangedCoordf64::from(low..high).key_points(marks.max(3)),
        };
        let slack = (high - low) * if log { 0.0 } else { 1e-9 };
        let ticks = (ticks.into_iter())
            .filter(|tick| (low - slack..=high + slack).contains(tick))
            .filter(|tick| self.kind != Kind::Whole || (tick - tick.round()).abs() < 1e-6)
            .map(|tick| match self.kind {
                Kind::Percent => (tick, number(100.0 * tick) + "%"),
                _ => (tick, number(tick)),
            })
            .collect();
        Scale {
            low,
            high,
            log,
            ticks,
        }
    }

    fn with_margins(&self, [low, high]: [f64; 2]) -> [f64; 2] {
        if self.kind == Kind::Log {
            let factor = (high / low).powf(0.06).max(1.2);
            return [low / factor, high * factor];
        }
        let margin = match (high - low > 1e-9 * high.abs().max(1.0), self.kind) {
            (true, _) => 0.05 * (high - low),
            (false, Kind::Percent) => 0.05,
            (false, _) => (0.05 * high.abs()).max(1.0),
        };
        let [floor, ceiling] = match self.kind {
            Kind::Percent if low >= 0.0 && high <= 1.0 => [0.0, 1.0],
            _ if low == 0.0 => [0.0, f64::MAX],
            _ => [f64::MIN, f64::MAX],
        };
        [(low - margin).max(floor), (high + margin).min(ceiling)]
    }
}

/// An axis fitted to its data.
pub(crate) struct Scale {
    low: f64,
    high: f64,
    log: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    /// How far along the scale `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let value = value.max(self.low).min(self.high);
        match self.log {
            true => (value / self.low).ln() / (self.high / self.low).ln(),
            false => (value - self.low) / (self.high - self.low),
        }
    }
}

/// The finest of the usual series of ticks that has no more than about `marks`.
fn log_ticks(low: f64, high: f64, marks: usize) -> Vec<f64> {
    let decades = low.log10().floor() as i32..=high.log10().ceil() as i32;
    let ticks = |steps: &[f64]| -> Vec<f64> {
        (decades.clone())
            .flat_map(|decade| steps.iter().map(move |step| step * 10_f64.powi(decade)))
            .filter(|tick| (low..=high).contains(tick))
            .collect()
    };
    [
        &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0][..],
        &[1.0, 2.0, 5.0],
        &[1.0, 3.0],
    ]
    .into_iter()
    .map(ticks)
    .find(|ticks| ticks.len() <= marks)
    .unwrap_or_else(|| ticks(&[1.0]))
}

/// A number without the noise of binary fractions, with a real minus sign and grouped thousands.
fn number(value: f64) -> String {
    let digits = format!("{:.9}", value.abs());
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let mut text = String::from(if value < -5e-10 { "−" } else { "" });
    for (index, digit) in whole.chars().enumerate() {
        if whole.len() > 4 && index > 0 && (whole.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    if fraction.is_empty() {
        text
    } else {
        format!("{text}.{fraction}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis, values: &[f64]) -> Vec<String> {
        axis.fit(values.to_vec(), 6)
            .ticks
            .into_iter()
            .map(|(_, label)| label)
            .collect()
    }

    #[test]
    fn ticks_are_round_and_plainly_written() {
        assert_eq!(
            labels(Axis::percent(""), &[0.0, 1.0]),
            ["0%", "20%", "40%", "60%", "80%", "100%"]
        );
        assert_eq!(
            labels(Axis::log(""), &[0.01, 100.0]),
            ["0.01", "0.1", "1", "10", "100"]
        );
        assert_eq!(labels(Axis::whole(""), &[-1.0, 1.0]), ["−1", "0", "1"]);
        assert_eq!(number(1234567.5), "1,234,567.5");
        let shares =
            [0.0, 0.0001, 0.5, 0.99996, 1.0].map(|share| Axis::percent("").describe(share));
        assert_eq!(shares, ["0%", "0.01%", "50.0%", "99.996%", "100%"]);
    }
}
