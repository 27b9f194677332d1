//! Shapes in place, from which each file format is painted. Lengths are CSS pixels.

use crate::palette::{Colour, WHITE};
use crate::text::Font;

/// A place: rightwards, then downwards.
pub(crate) type Point = [f64; 2];

/// Which part of a line of text stands at its place. The place is always half-way up the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Text {
    pub at: Point,
    pub content: String,
    pub font: Font,
    pub anchor: Anchor,
    /// Whether it reads from the bottom to the top.
    pub upright: bool,
}

impl Text {
    /// How far the baseline is below the place, in ems.
    pub const BASELINE: f64 = 0.36;

    /// Where the first letter begins, along the line from the place.
    pub fn start(&self) -> f64 {
        match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => -self.font.width(&self.content) / 2.0,
            Anchor::End => -self.font.width(&self.content),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rect {
        corners: [Point; 2],
        colour: Colour,
    },
    Polygon {
        corners: Vec<Point>,
        colour: Colour,
        opacity: f64,
    },
    Line {
        ends: [Point; 2],
        width: f64,
        colour: Colour,
    },
    Disc {
        centre: Point,
        radius: f64,
        colour: Colour,
    },
    Text(Text),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scene {
    pub width: f64,
    pub height: f64,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn new(width: f64, height: f64) -> Scene {
        Scene {
            width,
            height,
            shapes: Vec::new(),
        }
    }

    /// `text`, wrapped to `width`.
    pub fn paragraph(text: &str, font: Font, width: f64) -> Scene {
        let lines = font.wrap(text, width);
        let mut scene = Scene::new(font.widest(&lines), lines.len() as f64 * font.leading());
        scene.lines([0.0, scene.height / 2.0], &lines, font, Anchor::Start);
        scene
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(text),
            _ => None,
        })
    }

    pub fn rect(&mut self, [x, y]: Point, [width, height]: Point, colour: Colour) {
        self.shapes.push(Shape::Rect {
            corners: [[x, y], [x + width, y + height]],
            colour,
        });
    }

    pub fn polygon(&mut self, corners: Vec<Point>, colour: Colour, opacity: f64) {
        self.shapes.push(Shape::Polygon {
            corners,
            colour,
            opacity,
        });
    }

    /// A level or upright line is a rectangle, so that it stays sharp and corners close.
    pub fn line(&mut self, from: Point, to: Point, width: f64, colour: Colour) {
        if from[0] == to[0] || from[1] == to[1] {
            let corner = [0, 1].map(|i| from[i].min(to[i]) - width / 2.0);
            self.rect(
                corner,
                [0, 1].map(|i| (from[i] - to[i]).abs() + width),
                colour,
            );
        } else {
            self.shapes.push(Shape::Line {
                ends: [from, to],
                width,
                colour,
            });
        }
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.shapes.push(Shape::Disc {
            centre,
            radius,
            colour,
        });
    }

    /// The marker of the series with this index, so that colour is not all that tells series apart.
    pub fn marker(&mut self, [x, y]: Point, series: usize, colour: Colour) {
        for (size, colour) in [(5.0, WHITE), (4.0, colour)] {
            let corners: &[Point] = match series % 5 {
                0 => {
                    self.disc([x, y], size, colour);
                    continue;
                }
                1 => &[
                    [-0.875, -0.875],
                    [0.875, -0.875],
                    [0.875, 0.875],
                    [-0.875, 0.875],
                ],
                2 => &[[0.0, -1.25], [1.25, 0.0], [0.0, 1.25], [-1.25, 0.0]],
                3 => &[[0.0, -1.25], [1.25, 0.875], [-1.25, 0.875]],
                _ => &[[0.0, 1.25], [1.25, -0.875], [-1.25, -0.875]],
            };
            let corners = corners
                .iter()
                .map(|[dx, dy]| [x + dx * size, y + dy * size]);
            self.polygon(corners.collect(), colour, 1.0);
        }
    }

    pub fn text(&mut self, at: Point, content: &str, font: Font, anchor: Anchor) {
        self.push_text(at, content, font, anchor, false);
    }

    /// Lines of text, with the middle one at `at`.
    pub fn lines(&mut self, [x, y]: Point, lines: &[String], font: Font, anchor: Anchor) {
        for (line, offset) in spread(lines, font) {
            self.push_text([x, y + offset], line, font, anchor, false);
        }
    }

    /// Like [`lines`](Self::lines), reading from the bottom to the top.
    pub fn upright_lines(&mut self, [x, y]: Point, lines: &[String], font: Font, anchor: Anchor) {
        for (line, offset) in spread(lines, font) {
            self.push_text([x + offset, y], line, font, anchor, true);
        }
    }

    fn push_text(&mut self, at: Point, content: &str, font: Font, anchor: Anchor, upright: bool) {
        // XML has no way to write these.
        let content = content.replace(
            |c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}',
            " ",
        );
        if !content.trim().is_empty() {
            self.shapes.push(Shape::Text(Text {
                at,
                content,
                font,
                anchor,
                upright,
            }));
        }
    }

    /// Adds `other` with its top left corner at the given place, and grows to hold it.
    pub fn place(&mut self, [x, y]: Point, mut other: Scene) {
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        for shape in &mut other.shapes {
            let points: &mut [Point] = match shape {
                Shape::Rect {
                    corners: points, ..
                }
                | Shape::Line { ends: points, .. } => points,
                Shape::Polygon { corners, .. } => corners,
                Shape::Disc { centre: at, .. } | Shape::Text(Text { at, .. }) => {
                    std::slice::from_mut(at)
                }
            };
            points
                .iter_mut()
                .for_each(|at| *at = [at[0] + x, at[1] + y]);
        }
        self.shapes.append(&mut other.shapes);
    }

    /// Adds `other` below all else, `gap` apart if there is something on both sides of the gap.
    pub fn stack(&mut self, gap: f64, other: Scene) {
        if other.height > 0.0 {
            let top = if self.height > 0.0 {
                self.height + gap
            } else {
                0.0
            };
            self.place([0.0, top.round()], other);
        }
    }
}

fn spread(lines: &[String], font: Font) -> impl Iterator<Item = (&String, f64)> {
    let middle = (lines.len() as f64 - 1.0) / 2.0;
    lines
        .iter()
        .enumerate()
        .map(move |(index, line)| (line, (index as f64 - middle) * font.leading()))
}
