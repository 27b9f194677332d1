//! A chart for a printed column.

use std::collections::BTreeSet;

use super::{Figure, pdf, vector};
use crate::plot::Plot;
use crate::scene::Scene;
use crate::text::Font;

/// Points to a pixel of the scene. It makes the smallest text 7 points, which journals ask for.
const POINTS_PER_PIXEL: f64 = 0.65;

/// Room for markers and letters that reach past the plot's box.
const MARGIN: f64 = 2.0;

/// A [`Chart`](crate::Chart) that is as wide as a column of a paper, with its words in a caption.
/// Lengths are in points, 72 to the inch. The same chart always gives the same bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct PaperFigure {
    figure: Figure,
    width: f64,
    caption: String,
    has_outlines: bool,
}

impl PaperFigure {
    pub(crate) fn new(plot: &Plot, width: f64, text: Option<f64>, words: [&str; 3]) -> PaperFigure {
        let pixels = match text {
            Some(points) => (width * Font::SMALL.size / points).floor(),
            None => (width / POINTS_PER_PIXEL).round(),
        };
        let (plot, key) = plot.column_scene(pixels - 2.0 * MARGIN);
        let mut scene = Scene::new(
            pixels.max(plot.width + 2.0 * MARGIN),
            plot.height + 2.0 * MARGIN,
        );
        scene.place([((scene.width - plot.width) / 2.0).floor(), MARGIN], plot);
        let sentences = words.into_iter().chain([key.as_str()]);
        let sentences = (sentences.filter(|text| !text.is_empty()))
            .map(|text| format!("{}.", text.trim_end_matches('.')));
        PaperFigure {
            figure: Figure(scene),
            width,
            caption: Vec::from_iter(sentences).join(" "),
            has_outlines: text.is_some(),
        }
    }

    fn points_per_pixel(&self) -> f64 {
        self.width / f64::from(self.figure.size()[0])
    }

    /// The width and the height.
    pub fn size(&self) -> [f64; 2] {
        let height = f64::from(self.figure.size()[1]) * self.points_per_pixel();
        [self.width, height]
    }

    /// The size of its smallest text.
    pub fn smallest_text(&self) -> f64 {
        let sizes = self.figure.0.texts().map(|text| text.font.size);
        sizes.fold(f64::INFINITY, f64::min) * self.points_per_pixel()
    }

    /// The chart's title, subtitle and notes, as sentences.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// The letters that the PDF does not show as they should look: those that its font lacks, and
    /// Arabic ones, which it does not join.
    pub fn unset_letters(&self) -> BTreeSet<char> {
        (self.figure.0.texts())
            .flat_map(|text| (text.content.chars()).filter(|&letter| !text.font.can_set(letter)))
            .collect()
    }

    /// A PDF file of one page, which holds the letters that it uses of its fonts.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::pdf(
            &self.figure.0,
            self.size(),
            self.points_per_pixel(),
            self.has_outlines,
        )
    }

    /// An SVG document of the same size, in which text stays text.
    pub fn svg(&self) -> String {
        let shown = self.size().map(|length| format!("{length:.2}pt"));
        vector::svg(&self.figure.0, self.figure.size(), shown)
    }
}
