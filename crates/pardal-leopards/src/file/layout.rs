//! Fits a board's places onto the grid of a picture.

use pardal_core::{Cell, Picture, Style};

use super::board::{Plan, parts};
use crate::rules::runs;

/// The most steps from edge to edge. Places that would need more keep only their order.
const MAX_STEPS: f64 = 30.0;

/// The empty board, with its two nearest points one step apart.
pub(super) fn picture(plan: &Plan) -> Picture {
    let places = &plan.places;
    let gaps = places.iter().enumerate().flat_map(|(index, one)| {
        let gap = |other: &[f64; 2]| (one[0] - other[0]).abs().max((one[1] - other[1]).abs());
        places[..index].iter().map(gap)
    });
    let step = gaps.fold(f64::INFINITY, f64::min);
    let axes = [
        Vec::from_iter(places.iter().map(|place| place[0])),
        Vec::from_iter(places.iter().map(|place| 0.0 - place[1])),
    ];
    let mut grid = axes.each_ref().map(|axis| in_steps(axis, step));
    if grid.iter().flatten().any(|&steps| steps > MAX_STEPS) {
        grid = axes.each_ref().map(|axis| ranks(axis));
    }
    let cells = plan.names.iter().enumerate().map(|(point, name)| {
        let exact = grid.each_ref().map(|axis| axis[point]);
        let mut cell = Cell::new(
            name,
            exact[0].round() as usize,
            exact[1].round() as usize,
            None,
        );
        cell.offset = exact.map(|steps| (100.0 * (steps - steps.round())).round() as i8);
        cell
    });
    let mut picture = Picture::new(Style::Points, cells.collect());
    picture.lines = runs(&plan.lines);
    picture.lines.retain(|[one, other]| one < other);
    match labels(&picture) {
        Some([columns, rows]) => (picture.column_labels, picture.row_labels) = (columns, rows),
        None => picture.names_cells = true,
    }
    picture
}

/// Counted from the lowest, in hundredths so that rounding cannot join two points a step apart.
fn in_steps(axis: &[f64], step: f64) -> Vec<f64> {
    let lowest = axis.iter().copied().fold(f64::INFINITY, f64::min);
    let steps = |value: &f64| (100.0 * (value - lowest) / step).round() / 100.0;
    axis.iter().map(steps).collect()
}

fn ranks(axis: &[f64]) -> Vec<f64> {
    let mut sorted = axis.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.dedup();
    let rank = |value: &f64| sorted.partition_point(|lower| lower < value) as f64;
    axis.iter().map(rank).collect()
}

/// The columns' letters and the rows' numbers, if they tell every point's name.
fn labels(picture: &Picture) -> Option<[Vec<String>; 2]> {
    let mut labels = [picture.columns(), picture.rows()].map(|size| vec![String::new(); size]);
    for cell in &picture.cells {
        let (letter, number) = parts(&cell.name)?;
        let own = [
            (cell.column, letter?.to_string()),
            (cell.row, number.to_string()),
        ];
        for (labels, (place, own)) in labels.iter_mut().zip(own) {
            if cell.offset != [0; 2] || !(labels[place].is_empty() || labels[place] == own) {
                return None;
            }
            labels[place] = own;
        }
    }
    Some(labels)
}
