//! Bars or points with intervals, in labelled rows.

use super::{Measure, strings};
use crate::axis::{Axis, Scale};
use crate::frame::Area;
use crate::legend::{Symbol, legend};
use crate::palette::{self, BAND, INK};
use crate::scene::{Anchor, Scene};
use crate::text::Font;

/// One row for each label, and in it one bar or point for each series, with its value in figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Intervals {
    axis: Axis,
    rows: Vec<String>,
    series: Vec<(String, Vec<Option<Measure>>)>,
    bars: bool,
}

impl Intervals {
    /// Bars that start at 0.
    pub fn bars(axis: Axis, rows: impl IntoIterator<Item = impl Into<String>>) -> Intervals {
        Intervals {
            bars: true,
            ..Intervals::points(axis, rows)
        }
    }

    /// Points, for values whose distance from 0 means nothing.
    pub fn points(axis: Axis, rows: impl IntoIterator<Item = impl Into<String>>) -> Intervals {
        Intervals {
            axis,
            rows: strings(rows),
            series: Vec::new(),
            bars: false,
        }
    }

    /// Adds a series, with a measure or none for each row. One without a name is not in the legend.
    pub fn series(
        mut self,
        name: impl Into<String>,
        measures: impl IntoIterator<Item = Option<Measure>>,
    ) -> Intervals {
        let held =
            |measure: Option<Measure>| measure.filter(|measure| self.axis.holds(measure.value));
        let measures = measures.into_iter().map(held).collect();
        self.series.push((name.into(), measures));
        self
    }

    /// A row's measures, each with the index of its series.
    fn row(&self, row: usize) -> impl Iterator<Item = (usize, Measure)> {
        (self.series.iter().enumerate())
            .filter_map(move |(index, (_, measures))| Some((index, (*measures.get(row)?)?)))
    }

    pub(super) fn scene(&self, width: f64) -> Scene {
        self.spaced(width, 14.0, 10.0)
    }

    /// With closer rows, so that twenty of them fit on a page.
    pub(super) fn column_scene(&self, width: f64) -> Scene {
        self.spaced(width, 12.0, 5.0)
    }

    /// `lane` is the height of one measure, and `gap` what a row adds to those of its own.
    fn spaced(&self, width: f64, lane: f64, gap: f64) -> Scene {
        let measures =
            || (0..self.rows.len()).flat_map(|row| self.row(row).map(|(_, measure)| measure));
        let labels: Vec<_> = self
            .rows
            .iter()
            .map(|row| Font::LABEL.wrap(row, 0.36 * width))
            .collect();
        let heights: Vec<f64> = (labels.iter().enumerate())
            .map(|(row, lines)| {
                let text = lines.len() as f64 * Font::LABEL.leading();
                text.max(self.row(row).count() as f64 * lane) + gap
            })
            .collect();
        let left = (Font::LABEL.widest(labels.iter().flatten()) + 14.0).ceil();
        let figures =
            Font::SMALL.widest(measures().map(|measure| self.axis.describe(measure.value)));
        let area = Area {
            left,
            top: 0.0,
            width: (width - left - figures - 14.0).floor(),
            height: heights.iter().sum(),
        };
        let values = measures().flat_map(|measure| [measure.low, measure.high]);
        let scale = self.axis.fit(
            values.chain(self.bars.then_some(0.0)),
            (area.width / 48.0) as usize,
        );

        let mut plot = Scene::new(width, area.height);
        let mut marks = Scene::default();
        let mut top = 0.0;
        for (row, (lines, height)) in labels.iter().zip(heights).enumerate() {
            if row % 2 == 0 {
                plot.rect([0.0, top], [width, height], BAND);
            }
            let middle = top + height / 2.0;
            marks.lines([left - 10.0, middle], lines, Font::LABEL, Anchor::End);
            let mut y = middle - (self.row(row).count() as f64 - 1.0) * lane / 2.0;
            for (series, measure) in self.row(row) {
                self.draw_measure(&mut marks, (&area, &scale), [y, lane], series, measure);
                marks.text(
                    [width - 4.0, y],
                    &self.axis.describe(measure.value),
                    Font::SMALL,
                    Anchor::End,
                );
                y += lane;
            }
            top += height;
        }
        area.draw_x_axis(&mut plot, &self.axis, &scale);
        plot.place([0.0; 2], marks);

        let symbol = |series| match self.bars {
            true => Symbol::Patch(bar_colour(series)),
            false => Symbol::Marker(series, palette::series(series)),
        };
        let entries = (self.series.iter().enumerate())
            .filter(|(_, (_, measures))| measures.iter().any(Option::is_some))
            .map(|(series, (name, _))| (symbol(series), name.as_str()));
        let mut scene = legend(entries, width);
        scene.stack(8.0, plot);
        scene
    }

    fn draw_measure(
        &self,
        scene: &mut Scene,
        (area, scale): (&Area, &Scale),
        [y, lane]: [f64; 2],
        series: usize,
        measure: Measure,
    ) {
        let [zero, value, low, high] =
            [0.0, measure.value, measure.low, measure.high].map(|value| area.x(scale, value));
        if self.bars {
            scene.rect(
                [zero.min(value), y - lane / 2.0 + 1.0],
                [(value - zero).abs(), lane - 2.0],
                bar_colour(series),
            );
        }
        let colour = if self.bars {
            INK
        } else {
            palette::series(series)
        };
        if measure.low < measure.high {
            scene.line(
                [low, y],
                [high, y],
                if self.bars { 1.0 } else { 1.5 },
                colour,
            );
            for x in [low, high] {
                scene.line([x, y - 2.5], [x, y + 2.5], 1.0, colour);
            }
        }
        if !self.bars {
            scene.marker([value, y], series, colour);
        }
    }
}

/// Light enough for a black interval to show on it.
fn bar_colour(series: usize) -> palette::Colour {
    let colour = palette::series(series);
    palette::tint(colour, if colour[0] == colour[2] { 0.4 } else { 0.8 })
}
