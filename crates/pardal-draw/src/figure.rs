//! A drawing that is ready to save.

mod bitmap;
mod paper;
mod pdf;
mod vector;

use std::path::Path;
use std::{fs, io};

pub use paper::PaperFigure;
use plotters::style::RGBColor;

use crate::palette::Colour;
use crate::scene::{Point, Scene};

/// A [`Chart`](crate::Chart) laid out. The same chart always gives the same bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure(pub(crate) Scene);

impl Figure {
    /// The width and height in CSS pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.0.width, self.0.height].map(|length| length.ceil().max(1.0) as u32)
    }

    /// An SVG document, in which text stays text.
    pub fn svg(&self) -> String {
        let size = self.size();
        vector::svg(&self.0, size, size.map(|length| length.to_string()))
    }

    /// A PNG file, with two pixels for each CSS pixel unless the figure is huge.
    pub fn png(&self) -> Vec<u8> {
        bitmap::png(&self.0, self.size())
    }

    /// The red, green and blue of that file's pixels, row by row, with its width and height.
    pub fn pixels(&self) -> (Vec<u8>, [u32; 2]) {
        let (pixels, size, _) = bitmap::paint(&self.0, self.size());
        (pixels, size)
    }

    /// A PDF file of one page, at three quarters of a point to a CSS pixel.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::pdf(
            &self.0,
            self.size().map(|pixels| 0.75 * f64::from(pixels)),
            0.75,
            false,
        )
    }

    /// Whether a file is as [`save`](Figure::save) wrote it, and so holds nothing of a user's own.
    pub fn could_have_drawn(content: &[u8]) -> bool {
        let text = String::from_utf8_lossy(content);
        (text.rsplit_once(SEAL)).is_some_and(|(svg, _)| sealed(svg) == text)
            || (content.starts_with(pdf::START)
                && !text.contains("/Info")
                && text.matches("startxref").count() == 1)
            || bitmap::could_have_painted(content)
    }

    /// Writes the format that the path's extension names: `svg`, `png` or `pdf`.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("svg") => fs::write(path, sealed(&self.svg())),
            Some("png") => fs::write(path, self.png()),
            Some("pdf") => fs::write(path, self.pdf()),
            _ => Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "a picture's file name must end in .svg, .png or .pdf",
            )),
        }
    }
}

const SEAL: &str = "<!-- digest ";

/// People edit an SVG in place, and a digest at its end tells when they have.
fn sealed(svg: &str) -> String {
    let digest = pardal_core::digest(svg.bytes().map(u64::from));
    format!("{svg}{SEAL}{digest:032x} -->\n")
}

fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

/// The nearest point of plotters' grid of whole numbers.
fn snap([x, y]: Point, scale: f64) -> (i32, i32) {
    ((x * scale).round() as i32, (y * scale).round() as i32)
}
