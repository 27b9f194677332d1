//! Boards for pages, which draw them with a script.

use pardal_core::{Picture, Style};
use serde::Serialize;

use crate::PointLayout;

/// What all pictures of one game share. As JSON it is what [`Outline::SCRIPT`] draws.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    cells: Vec<(usize, usize, String)>,
    lines: Vec<[usize; 2]>,
    goals: Vec<(usize, [u8; 3])>,
    column_labels: Vec<String>,
    row_labels: Vec<String>,
    points: Option<Points>,
}

#[derive(Clone, Debug, Serialize)]
struct Points {
    step: f64,
    size: [f64; 2],
    centres: Vec<[f64; 2]>,
    names: Vec<[f64; 2]>,
}

impl Outline {
    /// A JavaScript module whose one name, the class `BoardDrawing`, draws an outline and its marks.
    pub const SCRIPT: &str = include_str!("outline.js");

    /// The outline of this picture's game.
    pub fn new(picture: &Picture) -> Outline {
        let cells = picture.cells.iter();
        Outline {
            cells: Vec::from_iter(cells.map(|cell| (cell.column, cell.row, cell.name.clone()))),
            lines: picture.lines.clone(),
            goals: picture.goals.clone(),
            column_labels: picture.column_labels.clone(),
            row_labels: picture.row_labels.clone(),
            points: (picture.style == Style::Points).then(|| Points::new(picture)),
        }
    }
}

impl Points {
    fn new(picture: &Picture) -> Points {
        let layout = PointLayout::new(picture);
        let short = |place: [f64; 2]| place.map(|cells| (100.0 * cells).round() / 100.0);
        Points {
            step: PointLayout::STEP,
            size: short(layout.size),
            centres: layout.centres.into_iter().map(short).collect(),
            names: layout.names.into_iter().map(short).collect(),
        }
    }
}
