//! A plot with its title and notes.

use crate::figure::{Figure, PaperFigure};
use crate::palette::MUTED;
use crate::plot::Plot;
use crate::scene::Scene;
use crate::text::Font;

const MARGIN: f64 = 12.0;

/// The width of a column of text on paper.
const PAGE_WIDTH: u32 = 660;

/// A plot with a title, a subtitle and a note below it; any of them may be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    title: String,
    subtitle: String,
    note: String,
    plot: Plot,
}

impl Chart {
    /// A chart of `plot`.
    pub fn new(title: impl Into<String>, plot: impl Into<Plot>) -> Chart {
        Chart {
            title: title.into(),
            subtitle: String::new(),
            note: String::new(),
            plot: plot.into(),
        }
    }

    /// Sets the text below the title.
    pub fn subtitle(self, text: impl Into<String>) -> Chart {
        Chart {
            subtitle: text.into(),
            ..self
        }
    }

    /// Sets the small print below the plot.
    pub fn note(self, text: impl Into<String>) -> Chart {
        Chart {
            note: text.into(),
            ..self
        }
    }

    /// The title, as given.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Lays the chart out for a page.
    pub fn figure(&self) -> Figure {
        self.figure_within(PAGE_WIDTH)
    }

    /// Lays the plot out for a printed column of `width` points, from 140 to 1,000. Its text has 7
    /// to 8 points, unless boards must shrink to fit.
    pub fn for_paper(&self, width: f64) -> PaperFigure {
        self.for_paper_in(width, None)
    }

    /// The same with its smallest text in so many points, if they are given. The PDF then has no
    /// font, and draws each letter's outline.
    pub fn for_paper_in(&self, width: f64, text: Option<f64>) -> PaperFigure {
        let words = [&self.title, &self.subtitle, &self.note].map(String::as_str);
        PaperFigure::new(&self.plot, width.clamp(140.0, 1000.0), text, words)
    }

    /// Lays the chart out for `width` CSS pixels. It takes more only if it could not be read in less.
    pub fn figure_within(&self, width: u32) -> Figure {
        let room = f64::from(width.max(300)) - 2.0 * MARGIN;
        let plot = self.plot.scene(room);
        let text_width = plot.width.max(room.min(420.0));
        let mut body = Scene::paragraph(&self.title, Font::TITLE, text_width);
        body.stack(
            3.0,
            Scene::paragraph(&self.subtitle, Font::LABEL.coloured(MUTED), text_width),
        );
        body.stack(12.0, plot);
        body.stack(10.0, Scene::paragraph(&self.note, Font::SMALL, text_width));
        let mut scene = Scene::new(body.width + 2.0 * MARGIN, body.height + 2.0 * MARGIN);
        scene.place([MARGIN; 2], body);
        Figure(scene)
    }
}
