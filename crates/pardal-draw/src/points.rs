//! Where the points of a board, and their names, are drawn.

use std::f64::consts::TAU;

use pardal_core::{Cell, Picture};

use crate::scene::Point;

/// How far the middle of a name is from its point.
const NAME_DISTANCE: f64 = 0.82;

const DIRECTIONS: u32 = 24;

/// The places of a picture of points, in widths of a piece from the top left corner.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PointLayout {
    /// The width and the height.
    pub(crate) size: [f64; 2],
    /// The middle of each cell.
    pub(crate) centres: Vec<[f64; 2]>,
    /// The middle of each cell's name, clear of the lines; empty unless the picture names its cells.
    pub(crate) names: Vec<[f64; 2]>,
}

impl PointLayout {
    /// A step of the picture's grid. It is the same both ways, so that a board keeps its shape.
    pub(crate) const STEP: f64 = 1.6;

    /// The layout of every picture of this one's game.
    pub(crate) fn new(picture: &Picture) -> PointLayout {
        let margin = if picture.names_cells { 1.2 } else { 0.5 };
        let centre = |cell: &Cell| {
            let steps = [cell.column, cell.row].map(|steps| steps as f64);
            [0, 1].map(|axis| {
                margin + Self::STEP * (steps[axis] + f64::from(cell.offset[axis]) / 100.0)
            })
        };
        let centres = Vec::from_iter(picture.cells.iter().map(centre));
        let farthest = |axis: usize| centres.iter().map(|at| at[axis]).fold(0.0, f64::max);
        PointLayout {
            size: [0, 1].map(|axis| farthest(axis) + margin),
            names: match picture.names_cells {
                true => names(&centres, &picture.lines),
                false => Vec::new(),
            },
            centres,
        }
    }
}

/// Puts each name on the side of its point that has the most room.
fn names(centres: &[Point], lines: &[[usize; 2]]) -> Vec<Point> {
    let ends = |&[from, to]: &[usize; 2]| Some([*centres.get(from)?, *centres.get(to)?]);
    let lines = Vec::from_iter(lines.iter().filter_map(ends));
    let mut names: Vec<Point> = Vec::new();
    for (index, &[x, y]) in centres.iter().enumerate() {
        let others = centres
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != index);
        let taken = Vec::from_iter(others.map(|(_, centre)| centre).chain(&names).copied());
        let room = |at: Point| {
            // A name that is nearer to another point would be taken for that one's.
            let discs = taken.iter().map(|&other| distance(at, [other; 2]) - 0.55);
            let lines = lines.iter().map(|&line| distance(at, line));
            // In hundredths, so that equal gaps are equal on every machine.
            (100.0 * discs.chain(lines).fold(NAME_DISTANCE, f64::min)).round() as i32
        };
        let around = (1..=DIRECTIONS).map(|turn| {
            let (sin, cos) = (TAU * (f64::from(turn) / f64::from(DIRECTIONS) - 0.125)).sin_cos();
            [x + NAME_DISTANCE * cos, y + NAME_DISTANCE * sin]
        });
        // Of equals this takes the last, which is up and to the right.
        names.extend(around.max_by_key(|&at| room(at)));
    }
    names
}

/// From a point to the nearest one of a line.
fn distance([x, y]: Point, [from, to]: [Point; 2]) -> f64 {
    let ([x, y], [across, down]) = (
        [x - from[0], y - from[1]],
        [to[0] - from[0], to[1] - from[1]],
    );
    let square = (across * across + down * down).max(f64::MIN_POSITIVE);
    let along = ((x * across + y * down) / square).clamp(0.0, 1.0);
    (x - along * across).hypot(y - along * down)
}

#[cfg(test)]
mod tests {
    use pardal_core::Style;

    use super::*;

    #[test]
    fn points_keep_their_offsets_and_names_avoid_the_lines() {
        let cells = [("a1", 0, 1), ("b2", 1, 0), ("c1", 2, 1)];
        let cells = cells.map(|(name, column, row)| Cell::new(name, column, row, None));
        let mut picture = Picture::new(Style::Points, cells.into());
        picture.cells[2].offset = [25, 0];
        picture.lines = vec![[0, 1], [1, 2], [0, 2]];
        assert!(PointLayout::new(&picture).names.is_empty());

        picture.names_cells = true;
        let PointLayout { centres, names, .. } = PointLayout::new(&picture);
        assert!((centres[2][0] - centres[0][0] - 2.25 * PointLayout::STEP).abs() < 1e-9);
        assert_eq!(names.len(), 3);
        for name in names {
            for line in &picture.lines {
                assert!(distance(name, line.map(|cell| centres[cell])) > 0.8);
            }
        }
    }
}
