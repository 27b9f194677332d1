//! Text as the outlines of its letters, for publishers who take no embedded font of our kind.

use ab_glyph::{Font as _, OutlineCurve, Point};
use pdf_writer::Content;

use crate::scene::Text;
use crate::text::left_to_right;

/// Fills a line of text that begins at the origin.
pub(super) fn fill(content: &mut Content, text: &Text) {
    let (font, mut left) = (text.font, 0.0);
    for (glyph, advance) in font.glyphs(&left_to_right(&text.content)) {
        let (unit, mut end) = (font.unit() as f32, None);
        // To a hundredth of a pixel, which keeps the file small.
        let round = |length: f32| (100.0 * length).round() / 100.0;
        let at = |point: Point| [left + unit * point.x, unit * point.y];
        for curve in font
            .face()
            .outline(glyph)
            .into_iter()
            .flat_map(|own| own.curves)
        {
            let [from, one, other, to] = match curve {
                OutlineCurve::Line(from, to) => [from, from, to, to].map(at),
                OutlineCurve::Cubic(from, one, other, to) => [from, one, other, to].map(at),
                // PDF has cubic curves only.
                OutlineCurve::Quad(from, control, to) => {
                    let [from, control, to] = [from, control, to].map(at);
                    let near = |end: [f32; 2]| [0, 1].map(|i| (end[i] + 2.0 * control[i]) / 3.0);
                    [from, near(from), near(to), to]
                }
            }
            .map(|point| point.map(round));
            if end.replace(to) != Some(from) {
                content.move_to(from[0], from[1]);
            }
            content.cubic_to(one[0], one[1], other[0], other[1], to[0], to[1]);
        }
        left += advance as f32;
    }
    content.fill_nonzero();
}
