//! The grid, ticks and axis titles around data.

use crate::axis::{Axis, Scale};
use crate::palette::{GREY, GRID, INK, MUTED};
use crate::scene::{Anchor, Point, Scene};
use crate::text::Font;

const TICK: Font = Font::SMALL.coloured(INK);

/// A rectangle of a scene that holds data.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn x(&self, scale: &Scale, value: f64) -> f64 {
        self.left + self.width * scale.share(value)
    }

    pub fn right(&self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.top + self.height
    }

    /// Draws a level axis below the area, with its grid, and grows the scene to hold it.
    pub fn draw_x_axis(&self, scene: &mut Scene, axis: &Axis, scale: &Scale) {
        let bottom = self.bottom();
        let mut free_from = f64::MIN;
        for (tick, label) in &scale.ticks {
            let (x, half) = (self.x(scale, *tick), TICK.width(label) / 2.0);
            scene.line([x, self.top], [x, bottom], 1.0, GRID);
            scene.line([x, bottom], [x, bottom + 3.0], 1.0, MUTED);
            let middle = x.min(scene.width - half).max(half);
            if middle - half >= free_from {
                scene.text([middle, bottom + 13.0], label, TICK, Anchor::Middle);
                free_from = middle + half + 5.0;
            }
        }
        if let Some(x) = axis.reference.map(|value| self.x(scale, value)) {
            scene.line([x, self.top], [x, bottom], 1.0, GREY);
        }
        scene.line([self.left, bottom], [self.right(), bottom], 1.0, MUTED);
        let title = Scene::paragraph(&axis.label, Font::LABEL, scene.width);
        let left = (self.left + (self.width - title.width) / 2.0).min(scene.width - title.width);
        scene.place([left.max(0.0), bottom + 24.0], title);
    }
}

/// Two axes, and the scene in which they are drawn.
pub(crate) struct Frame {
    pub scene: Scene,
    pub area: Area,
    x: Scale,
    y: Scale,
}

impl Frame {
    /// A frame of this `width`, fitted to `points`.
    pub fn new(width: f64, [x_axis, y_axis]: [&Axis; 2], points: &[Point]) -> Frame {
        let height = (0.46 * width).clamp(210.0, 300.0).round();
        let y = y_axis.fit(points.iter().map(|point| point[1]), 7);
        let title = Font::LABEL.wrap(&y_axis.label, height);
        let title_width = title.len() as f64 * Font::LABEL.leading();
        let left =
            (title_width + 12.0 + TICK.widest(y.ticks.iter().map(|(_, label)| label))).ceil();
        let area = Area {
            left,
            top: 6.0,
            width: width - left - 8.0,
            height,
        };
        let x = x_axis.fit(
            points.iter().map(|point| point[0]),
            (area.width / 48.0) as usize,
        );
        let mut frame = Frame {
            scene: Scene::new(width, area.bottom()),
            area,
            x,
            y,
        };

        let middle = [title_width / 2.0, area.top + height / 2.0];
        frame
            .scene
            .upright_lines(middle, &title, Font::LABEL, Anchor::Middle);
        let level = |value| area.bottom() - height * frame.y.share(value);
        for (tick, label) in &frame.y.ticks {
            frame.scene.line(
                [left, level(*tick)],
                [area.right(), level(*tick)],
                1.0,
                GRID,
            );
            frame
                .scene
                .text([left - 6.0, level(*tick)], label, TICK, Anchor::End);
        }
        area.draw_x_axis(&mut frame.scene, x_axis, &frame.x);
        if let Some(y) = y_axis.reference.map(level) {
            frame.scene.line([left, y], [area.right(), y], 1.0, GREY);
        }
        frame
    }

    /// Where a pair of values stands in the scene.
    pub fn at(&self, [x, y]: Point) -> Point {
        [
            self.area.x(&self.x, x),
            self.area.bottom() - self.area.height * self.y.share(y),
        ]
    }
}
