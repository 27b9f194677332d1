//! Series of points joined by lines, with intervals.

use super::Measure;
use crate::axis::Axis;
use crate::frame::Frame;
use crate::legend::{Symbol, legend};
use crate::palette;
use crate::scene::{Anchor, Point, Scene};
use crate::text::Font;

/// A series with more points shows its intervals as a band, and only some of its markers.
const MOST_MARKERS: usize = 14;

/// A point of a series in [`Lines`].
#[derive(Clone, Debug, PartialEq)]
pub struct LinePoint {
    x: f64,
    y: Measure,
    label: String,
}

impl LinePoint {
    /// A point without a label.
    pub fn new(x: f64, y: Measure) -> LinePoint {
        LinePoint {
            x,
            y,
            label: String::new(),
        }
    }

    /// Sets a few letters to write beside the point, if there is room.
    pub fn label(self, label: impl Into<String>) -> LinePoint {
        LinePoint {
            label: label.into(),
            ..self
        }
    }
}

/// One line for each series, told apart by colour and marker.
#[derive(Clone, Debug, PartialEq)]
pub struct Lines {
    x: Axis,
    y: Axis,
    series: Vec<(String, Vec<LinePoint>)>,
    has_bands: bool,
}

impl Lines {
    /// A plot with no series yet.
    pub fn new(x: Axis, y: Axis) -> Lines {
        Lines {
            x,
            y,
            series: Vec::new(),
            has_bands: false,
        }
    }

    /// Shows the intervals of a series as a band, however few its points are.
    pub fn with_bands(self) -> Lines {
        Lines {
            has_bands: true,
            ..self
        }
    }

    /// Adds a series, whose points are joined in the order given.
    pub fn series(
        mut self,
        name: impl Into<String>,
        points: impl IntoIterator<Item = LinePoint>,
    ) -> Lines {
        let held = |point: &LinePoint| self.x.holds(point.x) && self.y.holds(point.y.value);
        let points = points.into_iter().filter(held).collect();
        self.series.push((name.into(), points));
        self
    }

    fn points(&self) -> impl Iterator<Item = &LinePoint> {
        self.series.iter().flat_map(|(_, points)| points)
    }

    pub(super) fn scene(&self, width: f64) -> Scene {
        let ends: Vec<Point> = self
            .points()
            .flat_map(|point| [[point.x, point.y.low], [point.x, point.y.high]])
            .collect();
        let mut frame = Frame::new(width, [&self.x, &self.y], &ends);
        for (series, (_, points)) in self.series.iter().enumerate() {
            let ends = |point: &LinePoint| {
                [point.y.low, point.y.high].map(|y| self.place(&frame, series, [point.x, y]))
            };
            let ends = Vec::from_iter(points.iter().map(ends));
            let is_band = ends.len() > if self.has_bands { 1 } else { MOST_MARKERS };
            draw_intervals(&mut frame.scene, ends, is_band, palette::series(series));
        }
        for (series, (_, points)) in self.series.iter().enumerate() {
            let colour = palette::series(series);
            let places: Vec<Point> = points
                .iter()
                .map(|point| self.place(&frame, series, [point.x, point.y.value]))
                .collect();
            for pair in places.windows(2) {
                frame.scene.line(pair[0], pair[1], 1.5, colour);
            }
            for &place in places
                .iter()
                .step_by(points.len().div_ceil(MOST_MARKERS).max(1))
            {
                frame.scene.marker(place, series, colour);
            }
        }
        self.draw_labels(&mut frame);
        let entries = (self.series.iter().enumerate())
            .filter(|(_, (_, points))| !points.is_empty())
            .map(|(series, (name, _))| {
                (
                    Symbol::Marker(series, palette::series(series)),
                    name.as_str(),
                )
            });
        let mut scene = legend(entries, width);
        scene.stack(6.0, frame.scene);
        scene
    }

    /// Series with their points at the same few values stand a little apart, so that all intervals show.
    fn place(&self, frame: &Frame, series: usize, values: Point) -> Point {
        let [x, y] = frame.at(values);
        let values = |series: usize| self.series[series].1.iter().map(|point| point.x);
        let few = self.series.len() <= 7 && values(0).count() <= MOST_MARKERS;
        let aligned = few && (1..self.series.len()).all(|other| values(other).eq(values(0)));
        let offset = series as f64 - (self.series.len() as f64 - 1.0) / 2.0;
        [if aligned { x + 3.0 * offset } else { x }, y]
    }

    /// Puts each label at the first corner of its point where it covers no point and no label.
    fn draw_labels(&self, frame: &mut Frame) {
        let places: Vec<Point> = self
            .points()
            .map(|point| frame.at([point.x, point.y.value]))
            .collect();
        let mut taken: Vec<(Point, Point)> =
            places.iter().map(|&place| (place, [4.0; 2])).collect();
        for (point, [x, y]) in self
            .points()
            .zip(places)
            .filter(|(point, _)| !point.label.is_empty())
        {
            let half = [Font::SMALL.width(&point.label) / 2.0, 6.0];
            let area = frame.area;
            let is_free = |at: &Point| {
                let apart = |(other, reach): &(Point, Point)| {
                    (0..2).any(|i| (at[i] - other[i]).abs() >= half[i] + reach[i])
                };
                (area.left + half[0]..area.right() - half[0]).contains(&at[0])
                    && (area.top..area.bottom() - half[1]).contains(&at[1])
                    && taken.iter().all(apart)
            };
            let corners = [[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]]
                .map(|[right, down]| [x + right * (half[0] + 5.0), y + down * 9.0]);
            if let Some(at) = corners.into_iter().find(is_free) {
                frame
                    .scene
                    .text(at, &point.label, Font::SMALL, Anchor::Middle);
                taken.push((at, half));
            }
        }
    }
}

fn draw_intervals(
    scene: &mut Scene,
    ends: Vec<[Point; 2]>,
    is_band: bool,
    colour: palette::Colour,
) {
    if is_band {
        let outline = ends
            .iter()
            .map(|[low, _]| *low)
            .chain(ends.iter().rev().map(|[_, high]| *high));
        return scene.polygon(outline.collect(), colour, 0.16);
    }
    for [low, high] in ends.into_iter().filter(|[low, high]| low != high) {
        scene.line(low, high, 1.0, colour);
        for [x, y] in [low, high] {
            scene.line([x - 2.5, y], [x + 2.5, y], 1.0, colour);
        }
    }
}
