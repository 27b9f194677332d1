//! Boards side by side.

use super::Panel;
use crate::legend::{Symbol, legend};
use crate::palette::Colour;
use crate::scene::Scene;

/// One board, or a contact sheet of many.
///
/// ```
/// use pardal_core::{Cell, Mark, Picture, Style};
/// use pardal_draw::{Chart, Panel, Panels};
///
/// let cell = Cell::new("a1", 0, 0, Some(Mark::new('X', [240, 228, 66])));
/// let panel = Panel::new(Picture::new(Style::Squares, vec![cell])).caption("A small board");
/// assert!(Chart::new("", Panels::new([panel])).figure().svg().contains("board"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Panels {
    panels: Vec<Panel>,
    columns: Option<usize>,
    key: Vec<(Colour, String)>,
}

impl Panels {
    /// A sheet of these boards, in reading order.
    pub fn new(panels: impl IntoIterator<Item = Panel>) -> Panels {
        Panels {
            panels: panels.into_iter().collect(),
            columns: None,
            key: Vec::new(),
        }
    }

    /// Sets the number of boards in a row. By default the sheet is a little wider than it is tall.
    pub fn columns(self, columns: usize) -> Panels {
        Panels {
            columns: Some(columns.max(1)),
            ..self
        }
    }

    /// Adds a colour and its meaning to the legend.
    pub fn key(mut self, colour: Colour, meaning: impl Into<String>) -> Panels {
        self.key.push((colour, meaning.into()));
        self
    }

    pub(super) fn scene(&self, width: f64) -> Scene {
        let [across, down] = (self.panels.iter().map(Panel::extent))
            .fold([1.0_f64; 2], |most, extent| {
                [most[0].max(extent[0]), most[1].max(extent[1])]
            });
        let count = self.panels.len().max(1);
        let squarish = (1.2 * count as f64 * (down + 1.0) / (across + 1.0))
            .sqrt()
            .round() as usize;
        let columns = self.columns.unwrap_or(squarish).clamp(1, count);
        let smallest = if self.panels.iter().any(Panel::has_small_print) {
            22.0
        } else {
            12.0
        };
        let unit = (width / (columns as f64 * (across + 1.0)))
            .clamp(smallest, 40.0)
            .floor();

        let boards: Vec<Scene> = self.panels.iter().map(|panel| panel.scene(unit)).collect();
        let gap = unit.min(20.0);
        let step = (boards.iter().map(|board| board.width).fold(0.0, f64::max) + gap).ceil();
        let mut grid = Scene::default();
        let mut top = 0.0;
        for (index, board) in boards.into_iter().enumerate() {
            if index > 0 && index % columns == 0 {
                top = (grid.height + gap).ceil();
            }
            grid.place([(index % columns) as f64 * step, top], board);
        }
        let entries = self
            .key
            .iter()
            .map(|(colour, meaning)| (Symbol::Patch(*colour), meaning.as_str()));
        let mut scene = legend(entries, grid.width.max(300.0));
        scene.stack(10.0, grid);
        scene
    }
}
