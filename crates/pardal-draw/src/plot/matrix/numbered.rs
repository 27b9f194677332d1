//! A matrix in little room: its rows and columns have numbers, which a key below explains.

use super::{HEADING, Matrix, Writing};
use crate::palette::INK;
use crate::scene::{Anchor, Scene};
use crate::text::Font;

const NUMBER: Font = Font::SMALL.coloured(INK);

impl Matrix {
    pub(super) fn numbered<'a>(&'a self, width: f64) -> Scene {
        let mut labels: Vec<&String> = Vec::new();
        let mut numbered = |side: &'a [String]| {
            let number = |label| {
                let known = labels.iter().position(|&known| known == label);
                labels.extend(known.is_none().then_some(label));
                known.map_or(labels.len(), |place| place + 1).to_string()
            };
            Vec::from_iter(side.iter().map(number))
        };
        let rows = numbered(&self.rows);
        // A number in place of a label such as 6–25 would be read as the label.
        let stand_upright = !self
            .columns
            .iter()
            .any(|label| label.contains(char::is_alphabetic));
        let columns = match stand_upright {
            true => self.columns.clone(),
            false => numbered(&self.columns),
        };
        let digits = NUMBER.width(&labels.len().to_string());
        let heads = if stand_upright {
            NUMBER.widest(&columns).ceil()
        } else {
            NUMBER.size
        };
        let [left, top] = [(digits + 23.0).ceil(), 34.0 - NUMBER.size + heads];
        let across = ((width - left) / columns.len().max(1) as f64).min(60.0);
        let down = across.min(24.0);
        let writing = match NUMBER.widest(self.cells.values().map(|cell| &cell.text)) {
            widest if widest + 1.5 <= across => Writing::Text(NUMBER),
            _ => Writing::Nothing,
        };
        let grid = [across * columns.len() as f64, down * rows.len() as f64];

        let mut scene = Scene::new(left + grid[0], top + grid[1]);
        let title = Scene::paragraph(&self.titles[1], HEADING, f64::MAX);
        let indent = (left + (grid[0] - title.width) / 2.0).min(width - title.width);
        scene.place([indent.max(0.0), 0.0], title);
        let middle = [7.0, top + grid[1] / 2.0];
        scene.upright_lines(middle, &self.titles[..1], HEADING, Anchor::Middle);
        let every = |room: f64, step: f64| (room / step).ceil() as usize;
        for (column, number) in (columns.iter().enumerate()).step_by(every(digits + 2.0, across)) {
            let x = left + (column as f64 + 0.5) * across;
            match stand_upright {
                true => scene.upright_lines(
                    [x, top - 4.0],
                    std::slice::from_ref(number),
                    NUMBER,
                    Anchor::Start,
                ),
                false => scene.text([x, top - 9.0], number, NUMBER, Anchor::Middle),
            }
        }
        for (row, number) in rows.iter().enumerate().step_by(every(NUMBER.size, down)) {
            let at = [left - 5.0, top + (row as f64 + 0.5) * down];
            scene.text(at, number, NUMBER, Anchor::End);
        }
        let gap = (across / 10.0).min(1.0);
        for row in 0..rows.len() {
            for column in 0..columns.len() {
                let cell = self.cell([row, column], [across - gap, down - gap], writing);
                scene.place(
                    [left + column as f64 * across, top + row as f64 * down],
                    cell,
                );
            }
        }
        let shading = self.shading.key(grid[0].max(209.0).min(width - left));
        scene.place([left, scene.height + 8.0], shading);
        scene.stack(8.0, key(&labels, digits, width));
        scene
    }
}

/// Each number with its label, in as many columns as fit.
fn key(labels: &[&String], digits: f64, width: f64) -> Scene {
    const GAP: f64 = 12.0;
    let indent = digits + 6.0;
    let widest = (indent + NUMBER.widest(labels) + GAP).ceil();
    let columns = (((width + GAP) / widest) as usize).max(1);
    let mut scene = Scene::default();
    let height = labels.len().div_ceil(columns).max(1);
    for (column, labels) in labels.chunks(height).enumerate() {
        let mut list = Scene::default();
        for (number, label) in (column * height + 1..).zip(labels) {
            let mut entry = Scene::default();
            let at = [digits, NUMBER.leading() / 2.0];
            entry.text(at, &number.to_string(), Font::SMALL, Anchor::End);
            entry.place(
                [indent, 0.0],
                Scene::paragraph(label, NUMBER, width - indent),
            );
            list.stack(0.0, entry);
        }
        scene.place([column as f64 * widest, 0.0], list);
    }
    scene
}
