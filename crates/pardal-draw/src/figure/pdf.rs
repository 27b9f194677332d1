//! Paints a scene as PDF.

mod font;
mod outline;

use font::Subset;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Stream};

use crate::palette::Colour;
use crate::scene::{Point, Scene, Shape, Text};

/// The two controls and the end of the curve that is nearest to a quarter circle from (1, 0).
const QUARTER: [Point; 3] = [[1.0, 0.5523], [0.5523, 1.0], [0.0, 1.0]];

/// How every such file begins.
pub(super) const START: &[u8] = b"%PDF-1.4\n%\x80\x80\x80\x80";

/// `size` is that of the page in points, and `scale` the points to a pixel.
pub(super) fn pdf(scene: &Scene, size: [f64; 2], scale: f64, has_outlines: bool) -> Vec<u8> {
    let ([width, height], scale) = (size.map(|length| length as f32), scale as f32);
    let mut painter = Painter {
        content: Content::new(),
        fonts: [false, true].map(Subset::new),
        opacities: Vec::new(),
        has_outlines,
    };
    // A scene runs downwards, and a page upwards.
    (painter.content).transform([scale, 0.0, 0.0, -scale, 0.0, height]);
    scene.shapes.iter().for_each(|shape| painter.paint(shape));

    let (mut file, mut next) = (Pdf::new(), Ref::new(1));
    // The first with transparency. pdfLaTeX warns of any that is later than its own.
    file.set_version(1, 4);
    let [catalogue, pages, page, content] = [(); 4].map(|()| next.bump());
    let fonts = painter.fonts.iter().filter(|font| font.is_used());
    let fonts = Vec::from_iter(fonts.map(|font| (font.key(), font.embed(&mut file, &mut next))));
    file.catalog(catalogue).pages(pages);
    file.pages(pages).kids([page]).count(1);
    compressed(&mut file, content, &painter.content.finish(), |_| ());

    let mut page = file.page(page);
    (page.parent(pages).contents(content)).media_box(Rect::new(0.0, 0.0, width, height));
    let mut resources = page.resources();
    resources.fonts().pairs(fonts);
    let mut states = resources.ext_g_states();
    for (index, &opacity) in painter.opacities.iter().enumerate() {
        let key = opacity_key(index);
        let mut state = states.insert(Name(key.as_bytes())).dict();
        state.pair(Name(b"ca"), opacity as f32);
    }
    states.finish();
    resources.finish();
    page.finish();
    file.finish()
}

fn compressed(file: &mut Pdf, id: Ref, data: &[u8], describe: impl FnOnce(&mut Stream)) {
    let data = compress_to_vec_zlib(data, 6);
    describe(file.stream(id, &data).filter(Filter::FlateDecode));
}

fn opacity_key(index: usize) -> String {
    format!("Opacity{index}")
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|part| f32::from(part) / 255.0)
}

struct Painter {
    content: Content,
    /// The regular face, then the bold.
    fonts: [Subset; 2],
    opacities: Vec<f64>,
    has_outlines: bool,
}

impl Painter {
    fn paint(&mut self, shape: &Shape) {
        self.content.save_state();
        match *shape {
            Shape::Rect {
                corners: [[left, top], [right, bottom]],
                colour,
            } => {
                let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
                self.fill(&corners, colour);
            }
            Shape::Polygon {
                ref corners,
                colour,
                opacity,
            } => {
                self.set_opacity(opacity);
                self.fill(corners, colour);
            }
            Shape::Line {
                ends,
                width,
                colour,
            } => self.stroke(ends, width, colour),
            Shape::Disc {
                centre,
                radius,
                colour,
            } => self.disc(centre, radius, colour),
            Shape::Text(ref text) => self.text(text),
        }
        self.content.restore_state();
    }

    fn set_opacity(&mut self, opacity: f64) {
        if opacity < 1.0 {
            let known = self.opacities.iter().position(|&known| known == opacity);
            let key = opacity_key(known.unwrap_or(self.opacities.len()));
            self.opacities.extend(known.is_none().then_some(opacity));
            self.content.set_parameters(Name(key.as_bytes()));
        }
    }

    fn path(&mut self, points: &[Point]) {
        for (index, &[x, y]) in points.iter().enumerate() {
            match index {
                0 => self.content.move_to(x as f32, y as f32),
                _ => self.content.line_to(x as f32, y as f32),
            };
        }
    }

    fn fill(&mut self, corners: &[Point], colour: Colour) {
        let [red, green, blue] = shares(colour);
        self.content.set_fill_rgb(red, green, blue);
        self.path(corners);
        self.content.fill_nonzero();
    }

    /// PDF has no circle, so each quarter is a Bézier curve.
    fn disc(&mut self, [x, y]: Point, radius: f64, colour: Colour) {
        let [red, green, blue] = shares(colour);
        self.content.set_fill_rgb(red, green, blue);
        self.path(&[[x + radius, y]]);
        for [cos, sin] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            let turned = |[along, across]: Point| {
                let [dx, dy] = [along * cos - across * sin, along * sin + across * cos];
                [x + radius * dx, y + radius * dy].map(|length| length as f32)
            };
            let [[x1, y1], [x2, y2], [x3, y3]] = QUARTER.map(turned);
            self.content.cubic_to(x1, y1, x2, y2, x3, y3);
        }
        self.content.fill_nonzero();
    }

    fn stroke(&mut self, ends: [Point; 2], width: f64, colour: Colour) {
        let [red, green, blue] = shares(colour);
        (self.content.set_stroke_rgb(red, green, blue)).set_line_width(width as f32);
        self.path(&ends);
        self.content.stroke();
    }

    fn text(&mut self, text: &Text) {
        let ([x, y], font) = (text.at, text.font);
        let (start, down) = (text.start(), Text::BASELINE * font.size);
        let matrix = match text.upright {
            false => [1.0, 0.0, 0.0, -1.0, x + start, y + down],
            true => [0.0, -1.0, -1.0, 0.0, x + down, y - start],
        };
        let (subset, [red, green, blue]) =
            (&mut self.fonts[usize::from(font.bold)], shares(font.colour));
        self.content.set_fill_rgb(red, green, blue);
        if self.has_outlines {
            self.content.transform(matrix.map(|entry| entry as f32));
            return outline::fill(&mut self.content, text);
        }
        (self.content.begin_text())
            .set_font(subset.key(), font.size as f32)
            .set_text_matrix(matrix.map(|entry| entry as f32));
        subset.show(&mut self.content, text);
        self.content.end_text();
    }
}
