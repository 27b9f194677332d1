//! A heat map with text in its cells.

mod numbered;

use std::collections::BTreeMap;

use super::strings;
use crate::palette::{self, BAND, BLUE, Colour, GRID, ORANGE};
use crate::scene::{Anchor, Scene};
use crate::text::Font;

const HEADING: Font = Font::LABEL.bold();

/// On a screen narrower than this a matrix never outgrows it, since scrolling would hide the labels.
const PHONE: f64 = 480.0;

/// How a [`Matrix`] colours values from 0 to 1, and what its key calls the two ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Shading {
    diverging: bool,
    ends: [String; 2],
}

impl Shading {
    /// From orange at 0 through white to blue at 1.
    pub fn diverging(low: impl Into<String>, high: impl Into<String>) -> Shading {
        Shading {
            diverging: true,
            ends: [low.into(), high.into()],
        }
    }

    /// From white at 0 to blue at 1.
    pub fn sequential(low: impl Into<String>, high: impl Into<String>) -> Shading {
        Shading {
            diverging: false,
            ..Shading::diverging(low, high)
        }
    }

    fn colour(&self, value: f64) -> Colour {
        let strength = if self.diverging {
            2.0 * value - 1.0
        } else {
            value
        };
        // Never quite white, so that a cell shows against the page.
        let tint = palette::tint(
            if strength < 0.0 { ORANGE } else { BLUE },
            0.9 * strength.abs(),
        );
        tint.map(|part| part.min(244))
    }

    fn key(&self, width: f64) -> Scene {
        const STEPS: u32 = 11;
        let step = (width / f64::from(STEPS)).floor();
        let width = step * f64::from(STEPS);
        let mut scene = Scene::new(width, 10.0);
        for index in 0..STEPS {
            let colour = self.colour(f64::from(index) / f64::from(STEPS - 1));
            scene.rect([f64::from(index) * step, 0.0], [step, 10.0], colour);
        }
        let [low, high] = self
            .ends
            .each_ref()
            .map(|end| Scene::paragraph(end, Font::SMALL, width / 2.0 - 4.0));
        scene.place([0.0, 13.0], low);
        scene.place([width - high.width, 13.0], high);
        scene
    }
}

/// Rows against columns. A cell that is not set stays empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    rows: Vec<String>,
    columns: Vec<String>,
    titles: [String; 2],
    detail_key: String,
    shading: Shading,
    cells: BTreeMap<[usize; 2], Cell>,
}

#[derive(Clone, Debug, PartialEq)]
struct Cell {
    value: f64,
    text: String,
    detail: String,
}

/// What the cells have room for.
#[derive(Clone, Copy)]
enum Writing {
    Nothing,
    Text(Font),
    Detail,
}

impl Matrix {
    /// An empty matrix with these labels.
    pub fn new(
        rows: impl IntoIterator<Item = impl Into<String>>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        shading: Shading,
    ) -> Matrix {
        Matrix {
            rows: strings(rows),
            columns: strings(columns),
            titles: Default::default(),
            detail_key: String::new(),
            shading,
            cells: BTreeMap::new(),
        }
    }

    /// Says what the rows and the columns stand for.
    pub fn titles(self, rows: impl Into<String>, columns: impl Into<String>) -> Matrix {
        Matrix {
            titles: [rows.into(), columns.into()],
            ..self
        }
    }

    /// Says what the cells' small print is. It shows only if that does.
    pub fn detail_key(self, text: impl Into<String>) -> Matrix {
        Matrix {
            detail_key: text.into(),
            ..self
        }
    }

    /// Colours a cell by `value`, from 0 to 1, and writes `text` in it. In a matrix small enough,
    /// each line of `detail` goes below that in small print.
    pub fn set(
        &mut self,
        [row, column]: [usize; 2],
        value: f64,
        text: impl Into<String>,
        detail: impl Into<String>,
    ) {
        self.cells.insert(
            [row, column],
            Cell {
                value,
                text: text.into(),
                detail: detail.into(),
            },
        );
    }

    pub(super) fn scene(&self, width: f64) -> Scene {
        let (mut scene, key) = match width < PHONE {
            true => self.within(width),
            false => self.labelled(width),
        };
        let room = scene.width.max(width.min(420.0));
        scene.stack(10.0, Scene::paragraph(&key, Font::SMALL, room));
        scene
    }

    /// The matrix in no more than `width`, and what a reader must be told of its cells.
    pub(super) fn within(&self, width: f64) -> (Scene, String) {
        Some(self.labelled(width))
            .filter(|(scene, _)| scene.width <= width)
            .unwrap_or_else(|| (self.numbered(width), String::new()))
    }

    /// With each label beside its row or column, however wide that makes it.
    fn labelled(&self, width: f64) -> (Scene, String) {
        let count = self.columns.len().max(1) as f64;
        let label_room = if count > 8.0 { 200.0 } else { 0.31 * width };
        let row_labels: Vec<_> = self
            .rows
            .iter()
            .map(|row| Font::LABEL.wrap(row, label_room))
            .collect();
        let left = (Font::LABEL.widest(row_labels.iter().flatten()) + 30.0).ceil();
        let texts = Font::LABEL.widest(self.cells.values().map(|cell| &cell.text));
        let fair_share = ((width - left) / count)
            .min(124.0)
            .max(texts + 8.0)
            .max(20.0)
            .floor();
        let (header, cell_width) = self.header(fair_share);

        let details = || self.cells.values().map(|cell| cell.detail.lines());
        let detail_lines = match Font::SMALL.widest(details().flatten()) + 6.0 <= cell_width
            && self.rows.len() <= 12
        {
            true => details().map(Iterator::count).max().unwrap_or(0),
            false => 0,
        };
        let label_lines = row_labels.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let cell_height = (0.55 * cell_width)
            .max(26.0 + detail_lines as f64 * Font::SMALL.leading())
            .max(label_lines * Font::LABEL.leading() + 5.0)
            .round();

        let [grid_width, grid_height] = [count * cell_width, self.rows.len() as f64 * cell_height];
        let top = header.height.ceil() + 6.0;
        let mut scene = Scene::new(left + grid_width, top + grid_height);
        scene.place([left, 0.0], header);
        let title_at = [7.0, top + grid_height / 2.0];
        scene.upright_lines(title_at, &self.titles[..1], HEADING, Anchor::Middle);
        for (row, lines) in row_labels.iter().enumerate() {
            let y = top + row as f64 * cell_height;
            scene.lines(
                [left - 8.0, y + cell_height / 2.0],
                lines,
                Font::LABEL,
                Anchor::End,
            );
            for column in 0..self.columns.len() {
                let size = [cell_width - 1.0, cell_height - 1.0];
                let writing = match detail_lines {
                    0 => Writing::Text(Font::LABEL),
                    _ => Writing::Detail,
                };
                let cell = self.cell([row, column], size, writing);
                scene.place([left + column as f64 * cell_width, y], cell);
            }
        }
        scene.place(
            [left, scene.height + 10.0],
            self.shading.key(grid_width.clamp(209.0, 352.0)),
        );
        let key = (detail_lines > 0).then(|| self.detail_key.clone());
        (scene, key.unwrap_or_default())
    }

    /// The columns' title and labels, and the width of a column. Labels stand upright unless they
    /// fit in a few level lines with their words whole.
    fn header(&self, fair_share: f64) -> (Scene, f64) {
        let wrap = |width| -> Vec<_> {
            self.columns
                .iter()
                .map(|label| Font::LABEL.wrap(label, width))
                .collect()
        };
        let most_lines = |labels: &[Vec<String>]| {
            labels.iter().map(Vec::len).max().unwrap_or(0) as f64 * Font::LABEL.leading()
        };
        let words = self
            .columns
            .iter()
            .flat_map(|label| label.split_inclusive([' ', ':', ',', '=', '-', '_']));
        let level = Font::LABEL.widest(words) <= fair_share - 6.0
            && most_lines(&wrap(fair_share - 6.0)) <= 6.0 * Font::LABEL.leading();
        let labels = wrap(if level { fair_share - 6.0 } else { 200.0 });
        let (cell_width, height) = match level {
            true => (fair_share, most_lines(&labels)),
            false => (
                fair_share.max(most_lines(&labels) + 5.0),
                Font::LABEL.widest(labels.iter().flatten()),
            ),
        };
        let mut scene = Scene::new(cell_width * labels.len() as f64, height + 22.0);
        let title_width = HEADING.width(&self.titles[1]);
        scene.width = scene.width.max(title_width);
        scene.text(
            [scene.width / 2.0, 7.0],
            &self.titles[1],
            HEADING,
            Anchor::Middle,
        );
        for (column, lines) in labels.iter().enumerate() {
            let x = (column as f64 + 0.5) * cell_width;
            if level {
                let y = scene.height - lines.len() as f64 * Font::LABEL.leading() / 2.0;
                scene.lines([x, y], lines, Font::LABEL, Anchor::Middle);
            } else {
                scene.upright_lines([x, scene.height], lines, Font::LABEL, Anchor::Start);
            }
        }
        (scene, cell_width)
    }

    fn cell(&self, place: [usize; 2], [width, height]: [f64; 2], writing: Writing) -> Scene {
        let mut scene = Scene::default();
        let Some(cell) = self.cells.get(&place) else {
            scene.rect([0.0; 2], [width, height], BAND);
            scene.line([0.0, height], [width, 0.0], 1.0, GRID);
            return scene;
        };
        let colour = self.shading.colour(cell.value);
        let ink = palette::ink_on(colour);
        scene.rect([0.0; 2], [width, height], colour);
        let (font, detail) = match writing {
            Writing::Nothing => return scene,
            Writing::Text(font) => (font, Vec::new()),
            Writing::Detail => (HEADING, strings(cell.detail.lines())),
        };
        let y = (height - detail.len() as f64 * Font::SMALL.leading()) / 2.0;
        scene.text(
            [width / 2.0, y],
            &cell.text,
            font.coloured(ink),
            Anchor::Middle,
        );
        scene.lines(
            [width / 2.0, height / 2.0 + 8.0],
            &detail,
            Font::SMALL.coloured(ink),
            Anchor::Middle,
        );
        scene
    }
}
