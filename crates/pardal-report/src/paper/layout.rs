//! The measures of a paper's column.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Each unit, and how many of it make an inch. `pt` is TeX's, so that `\the\columnwidth` can be pasted.
const UNITS: [(&str, f64); 4] = [("cm", 2.54), ("mm", 25.4), ("in", 1.0), ("pt", 72.27)];

/// How figures are to fit a paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Layout {
    /// That of its column.
    pub width: Width,
    /// The size of their smallest text, which is then drawn as outlines. By default it has 7 points.
    pub text: Option<TextSize>,
}

/// From 5 to 14 points, read from a text such as `9pt`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct TextSize {
    pub(super) points: f64,
}

impl FromStr for TextSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TextSize, Self::Err> {
        let text = text.trim().to_lowercase().replace(',', ".");
        let points = text.trim_end_matches("pt").trim_end().parse().ok();
        let points = points.filter(|points| (5.0..=14.0).contains(points));
        Ok(TextSize {
            points: points.ok_or("text is from 5pt to 14pt, as in 9pt")?,
        })
    }
}

/// From 5 to 30 cm, read from a text such as `8.4cm`, `84mm`, `3.3in` or `239pt`. The default is 8.4 cm.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Width {
    inches: f64,
}

impl Width {
    /// In PDF's points, which are 72 to the inch.
    pub(super) fn points(self) -> f64 {
        72.0 * self.inches
    }
}

impl Default for Width {
    fn default() -> Width {
        Width { inches: 8.4 / 2.54 }
    }
}

impl FromStr for Width {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Width, Self::Err> {
        let text = text.trim().to_lowercase().replace(',', ".");
        let in_unit = |(unit, to_an_inch): (&str, f64)| {
            Some(text.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? / to_an_inch)
        };
        let inches = (UNITS.into_iter().find_map(in_unit))
            .ok_or("a width is a number with its unit, as in 8.4cm, 84mm, 3.3in or 239pt")?;
        match (4.999..=30.001).contains(&(2.54 * inches)) {
            true => Ok(Width { inches }),
            false => Err("a column is from 5cm to 30cm wide"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_width_is_read_in_any_unit_and_refused_without_one() {
        for text in ["8.4cm", " 8,4 CM", "84mm", "3.307in", "239.0pt"] {
            let points = text.parse::<Width>().unwrap().points();
            assert!((points - Width::default().points()).abs() < 0.01, "{text}");
        }
        for text in [
            "8.4", "cm", "", "-8cm", "nancm", "infin", "4cm", "84cm", "300px",
        ] {
            assert!(text.parse::<Width>().is_err(), "{text}");
        }
    }
}
