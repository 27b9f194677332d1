//! The part of a font that one PDF file uses.

use ab_glyph::{Font as _, GlyphId};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::compressed;
use crate::scene::Text;
use crate::text::{Font, left_to_right};

/// Says that a code in the text is the number of a glyph.
const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// PDF measures a font in thousandths of its size.
const EM: f64 = 1000.0;

pub(super) struct Subset {
    /// The face, at a size of [`EM`].
    font: Font,
    glyphs: GlyphRemapper,
    /// For each glyph of the subset, the letter that a reader copies or searches for.
    letters: Vec<char>,
}

impl Subset {
    pub fn new(bold: bool) -> Subset {
        Subset {
            font: Font {
                bold,
                ..Font::sized(EM)
            },
            glyphs: GlyphRemapper::new(),
            letters: Vec::new(),
        }
    }

    /// What a page calls it.
    pub fn key(&self) -> Name<'static> {
        Name(if self.font.bold { b"Bold" } else { b"Regular" })
    }

    pub fn is_used(&self) -> bool {
        !self.letters.is_empty()
    }

    fn length(&self, units: f32) -> f32 {
        units * self.font.unit() as f32
    }

    fn width(&self, glyph: u16) -> f32 {
        self.length(self.font.face().h_advance_unscaled(GlyphId(glyph)))
    }

    /// Writes a line with the very distances for which it was laid out, and notes its glyphs.
    pub fn show(&mut self, content: &mut Content, text: &Text) {
        let line = left_to_right(&text.content);
        let mut operation = content.show_positioned();
        let mut items = operation.items();
        for (letter, (GlyphId(glyph), advance)) in line.chars().zip(self.font.glyphs(&line)) {
            let code = self.glyphs.remap(glyph);
            let count = usize::from(self.glyphs.num_gids());
            self.letters.resize(count, char::REPLACEMENT_CHARACTER);
            if glyph != 0 {
                self.letters[usize::from(code)] = letter;
            }
            items.show(Str(&code.to_be_bytes()));
            let kerning = self.width(glyph) - advance as f32;
            if kerning.abs() > 0.01 {
                items.adjust(kerning);
            }
        }
    }

    /// The font's name after six capitals that tell this subset from others, as the format asks.
    fn name(&self) -> String {
        let mix = |sum: u32, glyph| sum.wrapping_mul(0x0100_0193) ^ u32::from(glyph);
        let digest = self.glyphs.remapped_gids().fold(1, mix);
        let capital = |place| char::from(b'A' + (digest / 26_u32.pow(place) % 26) as u8);
        let weight = if self.font.bold { "-Bold" } else { "" };
        format!(
            "{}+DejaVuSans{weight}",
            String::from_iter((0..6).map(capital))
        )
    }

    /// Writes the font into the file, and gives its number there.
    pub fn embed(&self, file: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, program, letters] = [(); 5].map(|()| next.bump());
        let (name, face) = (self.name(), self.font.face());
        let name = Name(name.as_bytes());
        file.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(letters);
        file.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(
                0,
                self.glyphs.remapped_gids().map(|glyph| self.width(glyph)),
            );
        let [ascent, descent] =
            [face.ascent_unscaled(), face.descent_unscaled()].map(|units| self.length(units));
        // A reader needs these measures only to stand in for a font that is missing.
        file.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-1100.0, -500.0, 2000.0, 1250.0))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(729.0)
            .stem_v(if self.font.bold { 170.0 } else { 95.0 })
            .font_file2(program);

        let data = subsetter::subset(face.font_data(), 0, &self.glyphs);
        let data = data.expect("the embedded font is valid");
        compressed(file, program, &data, |stream| {
            stream.pair(Name(b"Length1"), data.len() as i32);
        });
        let mut map = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        for (code, &letter) in (0_u16..).zip(&self.letters) {
            map.pair(code, letter);
        }
        file.cmap(letters, &map.finish());
        font
    }
}
