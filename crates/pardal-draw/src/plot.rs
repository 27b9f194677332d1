//! The kinds of plot.

mod board;
mod histogram;
mod intervals;
mod lines;
mod matrix;
mod panels;

pub use board::Panel;
pub use histogram::Histogram;
pub use intervals::Intervals;
pub use lines::{LinePoint, Lines};
pub use matrix::{Matrix, Shading};
pub use panels::Panels;

use crate::scene::Scene;

/// What a [`Chart`](crate::Chart) shows. Each kind of plot converts into it.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot(Kind);

macro_rules! kinds {
    ($($kind:ident),*) => {
        #[derive(Clone, Debug, PartialEq)]
        enum Kind {
            $($kind($kind)),*
        }

        $(impl From<$kind> for Plot {
            fn from(plot: $kind) -> Plot {
                Plot(Kind::$kind(plot))
            }
        })*

        impl Plot {
            pub(crate) fn scene(&self, width: f64) -> Scene {
                match &self.0 {
                    $(Kind::$kind(plot) => plot.scene(width)),*
                }
            }
        }
    };
}

kinds!(Histogram, Intervals, Lines, Matrix, Panels);

impl Plot {
    /// The plot for a printed column, and what its caption must add.
    pub(crate) fn column_scene(&self, width: f64) -> (Scene, String) {
        match &self.0 {
            Kind::Intervals(plot) => (plot.column_scene(width), String::new()),
            Kind::Matrix(plot) => plot.within(width),
            _ => (self.scene(width), String::new()),
        }
    }
}

/// A value, perhaps with an interval around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    value: f64,
    low: f64,
    high: f64,
}

impl Measure {
    /// A value without an interval.
    pub fn exact(value: f64) -> Measure {
        Measure::between(value, value, value)
    }

    /// A value in the interval from `low` to `high`.
    pub fn between(value: f64, low: f64, high: f64) -> Measure {
        Measure {
            value,
            low: low.min(value),
            high: high.max(value),
        }
    }
}

fn strings(labels: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    labels.into_iter().map(Into::into).collect()
}
