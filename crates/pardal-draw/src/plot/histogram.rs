//! Stacked columns over whole numbers.

use std::collections::BTreeMap;

use crate::axis::Axis;
use crate::frame::Frame;
use crate::legend::{Symbol, legend};
use crate::palette::Colour;
use crate::scene::Scene;

/// Columns are at least this wide; neighbouring values share one where they would not be.
const NARROWEST_COLUMN: f64 = 4.5;

/// How much falls on each whole number, with the series stacked.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    x: Axis,
    y: Axis,
    series: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq)]
struct Series {
    name: String,
    colour: Colour,
    weights: Vec<(u32, f64)>,
}

impl Histogram {
    /// A histogram with no series yet.
    pub fn new(x: Axis, y: Axis) -> Histogram {
        Histogram {
            x,
            y,
            series: Vec::new(),
        }
    }

    /// Adds a series on top of the others, as values with their weights. An empty one is left out.
    pub fn series(
        mut self,
        name: impl Into<String>,
        colour: Colour,
        weights: impl IntoIterator<Item = (u32, f64)>,
    ) -> Histogram {
        let weights: Vec<_> = weights
            .into_iter()
            .filter(|&(_, weight)| weight > 0.0)
            .collect();
        if !weights.is_empty() {
            self.series.push(Series {
                name: name.into(),
                colour,
                weights,
            });
        }
        self
    }

    pub(super) fn scene(&self, width: f64) -> Scene {
        let values = || {
            self.series
                .iter()
                .flat_map(|series| &series.weights)
                .map(|&(value, _)| value)
        };
        let span = values().max().unwrap_or(0) - values().min().unwrap_or(0);
        let bin = match (f64::from(span) * NARROWEST_COLUMN / (width - 70.0)).ceil() as u32 {
            0 | 1 => 1,
            // Sides often win at plies of one parity, which bins of odd width would show as a comb.
            bin => bin.next_multiple_of(2),
        };
        let mut columns: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
        for (index, series) in self.series.iter().enumerate() {
            for &(value, weight) in &series.weights {
                columns
                    .entry(value / bin * bin)
                    .or_insert_with(|| vec![0.0; self.series.len()])[index] += weight;
            }
        }
        let edges = |start: u32| {
            [
                f64::from(start) - 0.5,
                f64::from(start) + f64::from(bin) - 0.5,
            ]
        };
        let corners: Vec<_> = (columns.iter())
            .flat_map(|(&start, parts)| {
                [
                    [edges(start)[0], 0.0],
                    [edges(start)[1], parts.iter().sum()],
                ]
            })
            .collect();
        let mut x_axis = self.x.clone();
        if bin > 1 {
            x_axis.label += &format!(" ({bin} to a column)");
        }
        let mut frame = Frame::new(width, [&x_axis, &self.y], &corners);
        for (&start, parts) in &columns {
            let mut below = 0.0;
            for (series, &part) in self
                .series
                .iter()
                .zip(parts)
                .filter(|(_, part)| **part > 0.0)
            {
                let [left, bottom] = frame.at([edges(start)[0], below]);
                below += part;
                let [right, top] = frame.at([edges(start)[1], below]);
                let gap = (0.06 * (right - left)).max(0.25);
                frame.scene.rect(
                    [left + gap, top],
                    [right - left - 2.0 * gap, bottom - top],
                    series.colour,
                );
            }
        }
        let entries = self
            .series
            .iter()
            .map(|series| (Symbol::Patch(series.colour), series.name.as_str()));
        let mut scene = legend(entries, width);
        scene.stack(6.0, frame.scene);
        scene
    }
}
