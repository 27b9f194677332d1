//! Paints a scene as SVG.

use plotters::prelude::{Color, DrawingBackend, FontStyle, FontTransform, IntoFont, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{TextStyle, WHITE};

use super::{rgb, snap};
use crate::scene::{Anchor, Scene, Shape, Text};

/// Units of the view box to a CSS pixel; plotters takes whole numbers only.
const SCALE: u32 = 4;

/// Verdana has nearly the widths of DejaVu Sans, for which the labels were laid out.
const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";

/// plotters divides a font's size by this.
const SIZE_PER_EM: f64 = 1.24;

/// `shown` is the document's width and height, as lengths of CSS.
pub(super) fn svg(scene: &Scene, [width, height]: [u32; 2], shown: [String; 2]) -> String {
    let mut document = String::new();
    let size = (width * SCALE, height * SCALE);
    let mut backend = SVGBackend::with_string(&mut document, size);
    backend
        .draw_rect((0, 0), (size.0 as i32, size.1 as i32), &WHITE, true)
        .expect("a string takes any text");
    scene
        .shapes
        .iter()
        .for_each(|shape| paint(&mut backend, shape));
    drop(backend);
    let [drawn, shown] = [[size.0, size.1].map(|length| length.to_string()), shown]
        .map(|[width, height]| format!("width=\"{width}\" height=\"{height}\""));
    document
        .replacen(&drawn, &shown, 1)
        .replace(" opacity=\"1\"", "")
        .replace(" stroke=\"none\"", "")
}

fn paint(backend: &mut SVGBackend, shape: &Shape) {
    let scale = f64::from(SCALE);
    let at = |&point| snap(point, scale);
    let length = |length: f64| (length * scale).round() as u32;
    match shape {
        Shape::Rect {
            corners: [from, to],
            colour,
        } => backend.draw_rect(at(from), at(to), &rgb(*colour), true),
        Shape::Polygon {
            corners,
            colour,
            opacity,
        } => backend.fill_polygon(corners.iter().map(at), &rgb(*colour).mix(*opacity)),
        Shape::Line {
            ends: [from, to],
            width,
            colour,
        } => backend.draw_line(at(from), at(to), &rgb(*colour).stroke_width(length(*width))),
        Shape::Disc {
            centre,
            radius,
            colour,
        } => backend.draw_circle(at(centre), length(*radius), &rgb(*colour), true),
        Shape::Text(text) => {
            // plotters centres the lower-case letters; a scene centres the capitals and digits.
            let mut place = text.at;
            place[usize::from(!text.upright)] += 0.08 * text.font.size;
            backend.draw_text(&text.content, &style(text, scale), at(&place))
        }
    }
    .expect("a string takes any text");
}

fn style(text: &Text, scale: f64) -> TextStyle<'static> {
    let weight = if text.font.bold {
        FontStyle::Bold
    } else {
        FontStyle::Normal
    };
    let turn = if text.upright {
        FontTransform::Rotate270
    } else {
        FontTransform::None
    };
    let anchor = match text.anchor {
        Anchor::Start => HPos::Left,
        Anchor::Middle => HPos::Center,
        Anchor::End => HPos::Right,
    };
    (
        FAMILY,
        (text.font.size * scale).round() * SIZE_PER_EM,
        weight,
    )
        .into_font()
        .transform(turn)
        .color(&rgb(text.font.colour))
        .pos(Pos::new(anchor, VPos::Center))
}
