//! The embedded font, and the measuring and wrapping of text in it.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId};
use pardal_core::words::ISOLATES;
use unicode_bidi::{BidiClass, LTR_LEVEL, ParagraphBidiInfo, bidi_class};

use crate::palette::{Colour, INK, MUTED};

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded font is valid"))
});

/// A size, weight and colour of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
}

impl Font {
    pub const TITLE: Font = Font::sized(15.0).bold();
    pub const LABEL: Font = Font::sized(12.0);
    pub const SMALL: Font = Font::sized(11.0).coloured(MUTED);

    pub const fn sized(size: f64) -> Font {
        Font {
            size,
            bold: false,
            colour: INK,
        }
    }

    pub const fn bold(self) -> Font {
        Font { bold: true, ..self }
    }

    pub const fn coloured(self, colour: Colour) -> Font {
        Font { colour, ..self }
    }

    pub fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.bold)]
    }

    /// Whether a letter can be painted as it should look. Arabic ones would have to be joined.
    pub fn can_set(self, letter: char) -> bool {
        ISOLATES.contains(&letter)
            || (self.face().glyph_id(letter) != GlyphId(0) && bidi_class(letter) != BidiClass::AL)
    }

    /// The distance from one line to the next.
    pub fn leading(self) -> f64 {
        (self.size * 1.25).ceil()
    }

    /// The length of one of the face's own units.
    pub fn unit(self) -> f64 {
        self.size / f64::from(self.face().units_per_em().unwrap_or(2048.0))
    }

    /// The glyphs of `text`, each with the distance to the next.
    pub fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f64)> {
        let (face, unit) = (self.face(), self.unit());
        // The zero-width space stands in for a mark that has no glyph.
        let glyph = |letter| {
            face.glyph_id(if ISOLATES.contains(&letter) {
                '\u{200b}'
            } else {
                letter
            })
        };
        let mut ids = text.chars().map(glyph).peekable();
        std::iter::from_fn(move || {
            let id = ids.next()?;
            let kerning = ids.peek().map_or(0.0, |&next| face.kern_unscaled(id, next));
            Some(match id {
                // A viewer of the SVG finds such a letter in another font, most likely a wide one.
                GlyphId(0) => (id, self.size),
                _ => (id, f64::from(face.h_advance_unscaled(id) + kerning) * unit),
            })
        })
    }

    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).map(|(_, advance)| advance).sum()
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts
            .into_iter()
            .map(|text| self.width(text.as_ref()))
            .fold(0.0, f64::max)
    }

    /// Breaks `text` into lines of at most `width`: at spaces and a spec's punctuation if it can.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (line, after) = rest.split_at(self.line_end(rest, width));
            lines.push(line.trim_end().to_owned());
            rest = after.trim_start();
        }
        lines
    }

    fn line_end(self, text: &str, width: f64) -> usize {
        let mut used = 0.0;
        let mut letters = text.char_indices().zip(self.glyphs(text));
        let Some(((end, _), _)) = letters.find(|&((at, _), (_, advance))| {
            used += advance;
            at > 0 && used > width + 0.01
        }) else {
            return text.len();
        };
        if text[end..].starts_with(' ') {
            return end;
        }
        let after = |breaks: &[char]| text[..end].rfind(breaks).map(|at| at + 1);
        let not_in_a_number = |&at: &usize| !text[at..].starts_with(|c: char| c.is_ascii_digit());
        after(&[' '])
            .max(after(&[':', ',']).filter(not_in_a_number))
            .or_else(|| after(&['=', '-', '_', '/', ',', ':']))
            .unwrap_or(end)
    }
}

/// The letters of a line in the order in which they stand, which a viewer of an SVG finds itself.
pub(crate) fn left_to_right(line: &str) -> String {
    const PAIRS: &[u8] = b"()[]{}<>";
    let mirrored = |letter: char| {
        let place = PAIRS.iter().position(|&one| char::from(one) == letter);
        place.map_or(letter, |place| char::from(PAIRS[place ^ 1]))
    };
    let bidi = ParagraphBidiInfo::new(line, Some(LTR_LEVEL));
    if !bidi.has_rtl() {
        return line.to_owned();
    }
    let (levels, runs) = bidi.visual_runs(0..line.len());
    let run = |run: std::ops::Range<usize>| match levels[run.start].is_rtl() {
        true => line[run].chars().rev().map(mirrored).collect(),
        false => line[run].to_owned(),
    };
    runs.into_iter().map(run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hebrew_name_is_painted_from_the_right() {
        let painted = left_to_right("as \u{5d0}(\u{5d1})\u{5d2}, twice");
        assert_eq!(painted, "as \u{5d2}(\u{5d1})\u{5d0}, twice");
    }

    #[test]
    fn wrapping_prefers_punctuation_and_loses_nothing() {
        let lines = Font::LABEL.wrap("mcts:iterations=1000,c=1.4", 110.0);
        assert_eq!(lines, ["mcts:", "iterations=1000,", "c=1.4"]);
        for width in [0.0, 30.0, 75.0] {
            let text = "Ünbreakable名前withoutanyspace";
            let lines = Font::LABEL.wrap(text, width);
            assert_eq!(lines.concat(), text);
            assert!(Font::LABEL.widest(&lines) <= width.max(12.0) + 1.0);
        }
    }
}
