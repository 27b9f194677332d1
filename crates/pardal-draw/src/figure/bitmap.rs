//! Paints a scene as PNG. plotters leaves slanted edges jagged and sets letters unevenly, so it is
//! given those pixel by pixel, with the coverage that ab_glyph finds.

use std::f64::consts::TAU;

use ab_glyph::{Font as _, point};
use ab_glyph_rasterizer::Rasterizer;
use plotters::prelude::{BitMapBackend, Color, DrawingBackend};

use super::{rgb, snap};
use crate::palette::Colour;
use crate::scene::{Point, Scene, Shape, Text};
use crate::text::left_to_right;

/// Bounds the memory that a sheet of thousands of boards takes.
const MAX_PIXELS: f64 = 40e6;

/// Pixels for each CSS pixel.
const FULL_SCALE: f64 = 2.0;

/// CSS has 96 pixels to the inch.
const CSS_PIXELS_PER_METRE: f64 = 96.0 / 0.0254;

/// The pixels, how many go across and down, and how many make a CSS pixel.
pub(super) fn paint(scene: &Scene, size: [u32; 2]) -> (Vec<u8>, [u32; 2], f64) {
    let size = size.map(f64::from);
    let scale = (MAX_PIXELS / (size[0] * size[1])).sqrt().min(FULL_SCALE);
    let [width, height] = size.map(|length| (length * scale).ceil() as u32);
    let mut pixels = vec![u8::MAX; 3 * width as usize * height as usize];
    let mut canvas = Canvas {
        backend: BitMapBackend::with_buffer(&mut pixels, (width, height)),
        scale,
    };
    scene.shapes.iter().for_each(|shape| canvas.paint(shape));
    drop(canvas);
    (pixels, [width, height], scale)
}

pub(super) fn png(scene: &Scene, size: [u32; 2]) -> Vec<u8> {
    let (pixels, [width, height], scale) = paint(scene, size);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // A third of the size that the fastest setting gives, in half the time of the default.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let density = (CSS_PIXELS_PER_METRE * scale).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: density,
        yppu: density,
        unit: png::Unit::Meter,
    }));
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .expect("the pixels are as many as the header says");
    file
}

/// Whether a file has the form that [`png`] gives.
pub(super) fn could_have_painted(file: &[u8]) -> bool {
    let has = |at, bytes: &[u8]| file.get(at..at + bytes.len()) == Some(bytes);
    // Eight bits of RGB, and no chunk but the density between the header and the pixels.
    if !(has(24, b"\x08\x02") && has(37, b"pHYs") && has(58, b"IDAT")) {
        return false;
    }
    // Other programs write those chunks too, but seldom at our density.
    let number = |at: usize| {
        f64::from(u32::from_be_bytes(std::array::from_fn(|byte| {
            file[at + byte]
        })))
    };
    let is_shrunk = (1.0..1.01).contains(&(number(16) * number(20) / MAX_PIXELS));
    is_shrunk || number(41) == (CSS_PIXELS_PER_METRE * FULL_SCALE).round()
}

struct Canvas<'a> {
    backend: BitMapBackend<'a>,
    scale: f64,
}

impl Canvas<'_> {
    fn paint(&mut self, shape: &Shape) {
        match *shape {
            Shape::Rect { corners, colour } => self.rect(corners, colour),
            Shape::Polygon {
                ref corners,
                colour,
                opacity,
            } => self.polygon(corners, colour, opacity),
            Shape::Line {
                ends: [[x0, y0], [x1, y1]],
                width,
                colour,
            } => {
                let half = width / 2.0 / (x1 - x0).hypot(y1 - y0);
                let (dx, dy) = ((y0 - y1) * half, (x1 - x0) * half);
                let corners = [
                    [x0 + dx, y0 + dy],
                    [x1 + dx, y1 + dy],
                    [x1 - dx, y1 - dy],
                    [x0 - dx, y0 - dy],
                ];
                self.polygon(&corners, colour, 1.0);
            }
            Shape::Disc {
                centre: [x, y],
                radius,
                colour,
            } => {
                let corners: [Point; 48] = std::array::from_fn(|index| {
                    let (sin, cos) = (TAU * index as f64 / 48.0).sin_cos();
                    [x + radius * cos, y + radius * sin]
                });
                self.polygon(&corners, colour, 1.0);
            }
            Shape::Text(ref text) => self.text(text),
        }
    }

    fn rect(&mut self, corners: [Point; 2], colour: Colour) {
        let [from, to] = corners.map(|corner| snap(corner, self.scale));
        // The backend leaves out the far edges.
        let to = (to.0.max(from.0 + 1), to.1.max(from.1 + 1));
        self.backend
            .draw_rect(from, to, &rgb(colour), true)
            .expect("memory takes any pixel");
    }

    fn polygon(&mut self, corners: &[Point], colour: Colour, opacity: f64) {
        let along = |axis: usize| corners.iter().map(move |corner| corner[axis]);
        let [left, top] =
            [0, 1].map(|axis| (along(axis).fold(f64::MAX, f64::min) * self.scale).floor() - 1.0);
        let [right, bottom] =
            [0, 1].map(|axis| (along(axis).fold(f64::MIN, f64::max) * self.scale).ceil() + 1.0);
        let mut coverage = Rasterizer::new((right - left) as usize, (bottom - top) as usize);
        let local = |[x, y]: Point| {
            point(
                (x * self.scale - left) as f32,
                (y * self.scale - top) as f32,
            )
        };
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            coverage.draw_line(local(from), local(to));
        }
        coverage.for_each_pixel_2d(|x, y, share| {
            self.blend(
                (left as i32 + x as i32, top as i32 + y as i32),
                colour,
                f64::from(share.min(1.0)) * opacity,
            );
        });
    }

    fn text(&mut self, text: &Text) {
        let (font, face) = (text.font, text.font.face());
        let mut pen = text.start();
        let (x, y) = snap(text.at, self.scale);
        let baseline = (Text::BASELINE * font.size * self.scale).round() as f32;
        let height = face.height_unscaled() * (font.unit() * self.scale) as f32;
        for (id, advance) in font.glyphs(&left_to_right(&text.content)) {
            let glyph =
                id.with_scale_and_position(height, point((pen * self.scale) as f32, baseline));
            pen += advance;
            let Some(outline) = face.outline_glyph(glyph) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            outline.draw(|column, row, share| {
                let (along, down) = (
                    corner.x as i32 + column as i32,
                    corner.y as i32 + row as i32,
                );
                let pixel = if text.upright {
                    (x + down, y - along - 1)
                } else {
                    (x + along, y + down)
                };
                self.blend(pixel, font.colour, f64::from(share));
            });
        }
    }

    fn blend(&mut self, pixel: (i32, i32), colour: Colour, opacity: f64) {
        if opacity > 0.004 {
            let colour = rgb(colour).mix(opacity.min(1.0)).to_backend_color();
            self.backend
                .draw_pixel(pixel, colour)
                .expect("memory takes any pixel");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_at_another_density_is_not_ours() {
        for (density, is_ours) in [(7559, true), (11811, false), (3780, false)] {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, 1, 1);
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_pixel_dims(Some(png::PixelDimensions {
                xppu: density,
                yppu: density,
                unit: png::Unit::Meter,
            }));
            encoder
                .write_header()
                .unwrap()
                .write_image_data(&[0; 3])
                .unwrap();
            assert_eq!(could_have_painted(&file), is_ours, "{density}");
        }
    }
}
