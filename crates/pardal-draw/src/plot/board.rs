//! One board.

use std::collections::BTreeMap;

use pardal_core::{Mark, Picture, Style};

use crate::PointLayout;
use crate::palette::{self, Colour, GRID, INK, MUTED, WHITE};
use crate::scene::{Anchor, Point, Scene};
use crate::text::Font;

/// Below this size of a cell, letters, labels and notes are left out.
const LEGIBLE: f64 = 12.0;

/// One board of [`Panels`](crate::Panels).
#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    picture: Picture,
    /// `None` for squares.
    points: Option<PointLayout>,
    caption: String,
    tints: BTreeMap<usize, Colour>,
    texts: BTreeMap<usize, String>,
}

impl Panel {
    /// The board as it stands, with its labels and notes.
    pub fn new(picture: Picture) -> Panel {
        Panel {
            points: (picture.style == Style::Points).then(|| PointLayout::new(&picture)),
            picture,
            caption: String::new(),
            tints: BTreeMap::new(),
            texts: BTreeMap::new(),
        }
    }

    /// Sets the text below the board.
    pub fn caption(self, caption: impl Into<String>) -> Panel {
        Panel {
            caption: caption.into(),
            ..self
        }
    }

    /// Fills the cell with this index in the picture, whatever stands on it.
    pub fn tint(mut self, cell: usize, colour: Colour) -> Panel {
        self.tints.insert(cell, colour);
        self
    }

    /// Writes a few letters in the cell with this index, in place of its mark's.
    pub fn write(mut self, cell: usize, text: impl Into<String>) -> Panel {
        self.texts.insert(cell, text.into());
        self
    }

    /// The width and height in cells.
    pub(super) fn extent(&self) -> Point {
        let squares = || [self.picture.columns(), self.picture.rows()].map(|count| count as f64);
        (self.points.as_ref()).map_or_else(squares, |points| points.size)
    }

    pub(super) fn has_small_print(&self) -> bool {
        !self.texts.is_empty() || self.points.is_some()
    }

    pub(super) fn scene(&self, unit: f64) -> Scene {
        let [width, height] = self.extent().map(|cells| cells * unit);
        let mut board = Scene::new(width, height);
        self.draw_goals(&mut board, unit);
        match self.picture.style {
            Style::Points => self.draw_points(&mut board, unit),
            _ => self.draw_squares(&mut board, unit),
        }
        let mut scene = Scene::default();
        let mut left = 0.0;
        if unit > LEGIBLE {
            self.draw_letters(&mut board, unit);
            left = self.draw_labels(&mut board, unit);
        }
        board.stack(
            6.0,
            Scene::paragraph(&self.caption, Font::LABEL, width.max(70.0)),
        );
        for note in self.picture.notes.iter().filter(|_| unit > LEGIBLE) {
            board.stack(3.0, Scene::paragraph(note, Font::SMALL, width.max(70.0)));
        }
        scene.place([left, 0.0], board);
        scene
    }

    /// The middle of the column or row with this number.
    fn along(&self, steps: usize, unit: f64) -> f64 {
        let step = self.points.as_ref().map_or(1.0, |_| PointLayout::STEP);
        (steps as f64 * step + 0.5) * unit
    }

    fn centre(&self, index: usize, unit: f64) -> Point {
        let cell = &self.picture.cells[index];
        match &self.points {
            Some(points) => points.centres[index].map(|cells| cells * unit),
            None => [cell.column, cell.row].map(|steps| self.along(steps, unit)),
        }
    }

    fn fill(&self, cell: usize) -> Option<Colour> {
        self.tints
            .get(&cell)
            .copied()
            .or(self.picture.cells[cell].mark.map(|mark| mark.colour))
    }

    /// Where two share a cell, the second lies within the first.
    fn draw_goals(&self, scene: &mut Scene, unit: f64) {
        let goals = &self.picture.goals;
        for (index, &(cell, colour)) in goals.iter().enumerate() {
            let share = if goals[..index].iter().any(|&(other, _)| other == cell) {
                0.7
            } else {
                1.0
            };
            let ([x, y], reach) = (
                self.centre(cell, unit),
                unit * share * if self.points.is_some() { 0.66 } else { 0.36 },
            );
            scene.polygon(
                vec![
                    [x, y - reach],
                    [x + reach, y],
                    [x, y + reach],
                    [x - reach, y],
                ],
                colour,
                1.0,
            );
        }
    }

    fn draw_squares(&self, scene: &mut Scene, unit: f64) {
        let cells = &self.picture.cells;
        for (index, cell) in cells.iter().enumerate() {
            if let Some(colour) = self.fill(index) {
                scene.rect(
                    [cell.column as f64 * unit, cell.row as f64 * unit],
                    [unit; 2],
                    colour,
                );
            }
        }
        // Each edge, by its direction, line and place along that line, with what lies on each side.
        let mut edges: BTreeMap<[usize; 3], [Option<Option<Mark>>; 2]> = BTreeMap::new();
        for cell in cells {
            for side in 0..2 {
                edges.entry([0, cell.row + side, cell.column]).or_default()[side] = Some(cell.mark);
                edges.entry([1, cell.column + side, cell.row]).or_default()[side] = Some(cell.mark);
            }
        }
        let between_empty_cells = edges.iter().filter(|(_, sides)| **sides == [Some(None); 2]);
        draw_edges(
            scene,
            between_empty_cells.map(|(edge, _)| *edge),
            unit,
            1.0,
            GRID,
        );
        let around_pieces = edges.iter().filter(|(_, [one, other])| one != other);
        draw_edges(
            scene,
            around_pieces.map(|(edge, _)| *edge),
            unit,
            if unit > 20.0 { 1.5 } else { 1.0 },
            INK,
        );
    }

    fn draw_points(&self, scene: &mut Scene, unit: f64) {
        for line in &self.picture.lines {
            if line.iter().all(|&cell| cell < self.picture.cells.len()) {
                let [from, to] = line.map(|cell| self.centre(cell, unit));
                scene.line(from, to, 1.5, MUTED);
            }
        }
        for index in 0..self.picture.cells.len() {
            let centre = self.centre(index, unit);
            let fill = self
                .fill(index)
                .or(self.texts.contains_key(&index).then_some(WHITE));
            let radius = unit * if fill.is_some() { 0.48 } else { 0.15 };
            scene.disc(centre, radius, INK);
            scene.disc(centre, radius - 1.0, fill.unwrap_or(WHITE));
        }
    }

    fn draw_letters(&self, scene: &mut Scene, unit: f64) {
        for (index, cell) in self.picture.cells.iter().enumerate() {
            let letter = || cell.mark.map(|mark| mark.letter.to_string());
            let Some(text) = self.texts.get(&index).cloned().or_else(letter) else {
                continue;
            };
            let size = (0.45 * unit)
                .max(9.0)
                .min(0.85 * unit / Font::sized(1.0).width(&text));
            let font =
                Font::sized(size).coloured(palette::ink_on(self.fill(index).unwrap_or(WHITE)));
            scene.text(self.centre(index, unit), &text, font, Anchor::Middle);
        }
    }

    /// Returns the room that the rows' labels need on the left.
    fn draw_labels(&self, scene: &mut Scene, unit: f64) -> f64 {
        let Picture {
            row_labels,
            column_labels,
            ..
        } = &self.picture;
        let names = self.points.iter().flat_map(|points| &points.names);
        for (place, cell) in names.zip(&self.picture.cells) {
            let place = place.map(|cells| cells * unit);
            scene.text(place, &cell.name, Font::SMALL, Anchor::Middle);
        }
        for (row, label) in row_labels.iter().enumerate() {
            scene.text(
                [-6.0, self.along(row, unit)],
                label,
                Font::SMALL,
                Anchor::End,
            );
        }
        for (column, label) in column_labels.iter().enumerate() {
            scene.text(
                [self.along(column, unit), scene.height + 10.0],
                label,
                Font::SMALL,
                Anchor::Middle,
            );
        }
        if !column_labels.is_empty() {
            scene.height += 16.0;
        }
        if row_labels.is_empty() {
            0.0
        } else {
            (Font::SMALL.widest(row_labels) + 6.0).ceil()
        }
    }
}

/// Draws sorted edges, joining those that continue each other.
fn draw_edges(
    scene: &mut Scene,
    edges: impl Iterator<Item = [usize; 3]>,
    unit: f64,
    width: f64,
    colour: Colour,
) {
    let edges: Vec<_> = edges.collect();
    for run in edges.chunk_by(|one, next| *next == [one[0], one[1], one[2] + 1]) {
        let [direction, line, start] = run[0];
        let [from, to] = [start, start + run.len()].map(|along| {
            let place = if direction == 0 {
                [along, line]
            } else {
                [line, along]
            };
            place.map(|cells| cells as f64 * unit)
        });
        scene.line(from, to, width, colour);
    }
}
