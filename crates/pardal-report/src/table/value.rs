//! What a cell holds, and how numbers are written.

use std::fmt;

use pardal_stats::Estimate;

/// A cell of a table. It displays as readers see it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// Undefined, such as 0 of 0.
    Empty,
    Text(String),
    Count(u64),
    /// A fraction, shown as a percentage.
    Percent(f64),
    /// A difference of fractions, shown in percentage points with its sign.
    Points(f64),
    Elo(f64),
    /// Shown with so many decimals.
    Decimal(f64, usize),
    Probability(f64),
    /// A number to sort by, and what readers see in its place.
    Worded(f64, String),
}

impl Value {
    /// `part / whole` in this unit.
    pub fn ratio(part: f64, whole: u64, unit: impl Fn(f64) -> Value) -> Value {
        (whole > 0).then(|| unit(part / whole as f64)).into()
    }

    /// An estimate with its interval.
    pub fn estimate(estimate: Estimate, unit: fn(f64) -> Value) -> Value {
        Value::Worded(estimate.value, estimate_text(estimate, unit))
    }

    /// A mean of counts.
    pub fn mean(mean: Option<f64>) -> Value {
        mean.map(|mean| Value::Decimal(mean, 1)).into()
    }

    /// With so many decimals that two digits show.
    pub fn milliseconds(time: f64) -> Value {
        Value::Decimal(time, (1.0 - time.log10().floor()).clamp(0.0, 9.0) as usize)
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Value::Empty | Value::Text(_) => None,
            Value::Count(count) => Some(count as f64),
            Value::Percent(number)
            | Value::Points(number)
            | Value::Elo(number)
            | Value::Decimal(number, _)
            | Value::Probability(number)
            | Value::Worded(number, _) => Some(number),
        }
    }

    pub(super) fn csv(&self) -> String {
        match (self, self.number()) {
            (Value::Text(text), _) => text.clone(),
            (_, None) => String::new(),
            // Some readers take a subnormal number for text.
            (Value::Probability(_), Some(p)) if (1e-300..1e-4).contains(&p) => format!("{p:.5e}"),
            (_, Some(number)) => {
                let decimals = if matches!(self, Value::Elo(_)) { 6 } else { 10 };
                match format!("{number:.decimals$}")
                    .trim_end_matches('0')
                    .trim_end_matches('.')
                {
                    "-0" => "0".to_owned(),
                    digits => digits.to_owned(),
                }
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Value::Empty => f.write_str("–"),
            Value::Text(ref text) | Value::Worded(_, ref text) => f.write_str(text),
            Value::Count(count) => f.write_str(&grouped(count)),
            Value::Percent(fraction) => write!(f, "{}%", percent(fraction, 1)),
            Value::Points(difference) => f.write_str(&signed(100.0 * difference, 1)),
            Value::Elo(elo) => f.write_str(&signed(elo, 0)),
            Value::Decimal(number, decimals) => write!(f, "{number:.decimals$}"),
            Value::Probability(p) if p < 0.001 => f.write_str("<0.001"),
            Value::Probability(p) => write!(f, "{p:.3}"),
        }
    }
}

impl From<u64> for Value {
    fn from(count: u64) -> Value {
        Value::Count(count)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(text)
    }
}

impl<V: Into<Value>> From<Option<V>> for Value {
    fn from(value: Option<V>) -> Value {
        value.map_or(Value::Empty, Into::into)
    }
}

/// `61.2% (58.1–64.2)` or `+35 (−2 to +72)`.
pub(crate) fn estimate_text(estimate: Estimate, unit: fn(f64) -> Value) -> String {
    let Estimate { value, low, high } = estimate;
    match unit(value) {
        value @ Value::Percent(_) => format!("{value} ({})", percent_range(estimate)),
        // As an anchor's rating is.
        value @ Value::Elo(_) if low == high => value.to_string(),
        value => format!("{value} ({} to {})", unit(low), unit(high)),
    }
}

/// `58.1–64.2`. A limit is no count of games, so it may round to 0 or 100.
pub(crate) fn percent_range(estimate: Estimate) -> String {
    let rounded = |limit: f64| percent((1000.0 * limit).round() / 1000.0, 1);
    format!("{}–{}", rounded(estimate.low), rounded(estimate.high))
}

/// A fraction in hundredths, without a sign. Only all is 100 and only none is 0.
pub(crate) fn percent(fraction: f64, decimals: usize) -> String {
    let step = 0.1_f64.powi(decimals as i32);
    match 100.0 * fraction {
        hundredths if hundredths > 100.0 - 1e-9 => "100".to_owned(),
        hundredths if hundredths < 1e-9 => "0".to_owned(),
        hundredths if hundredths >= 100.0 - step / 2.0 => format!(">{:.decimals$}", 100.0 - step),
        hundredths if hundredths <= step / 2.0 => format!("<{step:.decimals$}"),
        hundredths => format!("{hundredths:.decimals$}"),
    }
}

/// A number with a plus or a real minus sign, unless it rounds to zero.
pub(crate) fn signed(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    match digits.contains(|digit| ('1'..='9').contains(&digit)) {
        true if number < 0.0 => format!("−{digits}"),
        true => format!("+{digits}"),
        false => digits,
    }
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 game` or `2,000 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_all_or_none() {
        let shown = [0.0, 0.0001, 0.5, 0.9999, 1.0].map(|fraction| percent(fraction, 1));
        assert_eq!(shown, ["0", "<0.1", "50.0", ">99.9", "100"]);
    }

    #[test]
    fn numbers_in_files_are_short_and_plain() {
        let values = [
            Value::Count(1200),
            Value::Elo(-1e-9),
            Value::Percent(0.1 + 0.2),
            Value::Probability(2e-7),
            Value::Probability(1e-310),
        ];
        assert_eq!(
            values.map(|value| value.csv()),
            ["1200", "0", "0.3", "2.00000e-7", "0"]
        );
    }
}
