//! Exact cover with no symmetry, no tables and no pruning, on a shape's text.

use std::collections::{BTreeMap, BTreeSet};

use pardal_pentomino::Piece;

/// A character for each column and row.
pub type Drawing = BTreeMap<(i32, i32), char>;

pub fn read(text: &str) -> Drawing {
    let rows = text.lines().zip(0..);
    let marks = rows.flat_map(|(line, row)| {
        line.chars()
            .zip(0..)
            .map(move |(mark, column)| ((column, row), mark))
    });
    marks.filter(|&(_, mark)| mark != '.').collect()
}

/// The text of a drawing, cropped to its bounding box.
pub fn write(drawing: &Drawing) -> String {
    let span = |axis: fn(&(i32, i32)) -> i32| {
        drawing.keys().map(axis).min().unwrap()..=drawing.keys().map(axis).max().unwrap()
    };
    let columns = span(|cell| cell.0);
    let line = |row| {
        columns
            .clone()
            .map(|column| drawing.get(&(column, row)).unwrap_or(&'.'))
            .collect()
    };
    span(|cell| cell.1)
        .map(line)
        .collect::<Vec<String>>()
        .join("\n")
}

/// A cell under each of the eight turns and flips about the origin.
pub fn images((x, y): (i32, i32)) -> [(i32, i32); 8] {
    [
        (x, y),
        (-x, -y),
        (-x, y),
        (x, -y),
        (-y, x),
        (y, -x),
        (y, x),
        (-y, -x),
    ]
}

pub fn turned(text: &str, turn: usize) -> String {
    write(
        &read(text)
            .into_iter()
            .map(|(cell, mark)| (images(cell)[turn], mark))
            .collect(),
    )
}

/// The first of a solution's images that is a solution too.
pub fn distinct(solutions: &BTreeSet<String>) -> BTreeSet<String> {
    let first_image = |text: &String| {
        (0..8)
            .map(|turn| turned(text, turn))
            .filter(|image| solutions.contains(image))
            .min()
    };
    solutions.iter().filter_map(first_image).collect()
}

/// Every solution, as text.
pub fn solutions(text: &str) -> BTreeSet<String> {
    let drawing = read(text);
    let free: Vec<_> = drawing
        .keys()
        .copied()
        .filter(|cell| drawing[cell] == '#')
        .collect();
    let pieces: Vec<_> = Piece::ALL
        .into_iter()
        .filter(|piece| !text.contains(piece.letter()))
        .collect();
    // The items to cover are the free cells, then the pieces.
    let mut options = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        for shape in piece.shapes() {
            let shape = shape.map(|(x, y)| (x as i32, y as i32));
            for start in &free {
                let cells = shape
                    .iter()
                    .map(|cell| (start.0 + cell.0 - shape[0].0, start.1 + cell.1 - shape[0].1));
                let cells: Option<u128> = cells
                    .map(|cell| free.binary_search(&cell).ok().map(|at| 1 << at))
                    .sum();
                options.extend(cells.map(|cells| cells | 1 << (free.len() + number)));
            }
        }
    }
    let mut found = BTreeSet::new();
    cover(
        (1 << (free.len() + pieces.len())) - 1,
        &options,
        &mut Vec::new(),
        &mut |chosen| {
            let mut solution = drawing.clone();
            for (at, &cell) in free.iter().enumerate() {
                let option = chosen.iter().find(|&option| option >> at & 1 == 1).unwrap();
                solution.insert(cell, pieces[option.ilog2() as usize - free.len()].letter());
            }
            found.insert(write(&solution));
        },
    );
    found
}

fn cover(items: u128, options: &[u128], chosen: &mut Vec<u128>, found: &mut dyn FnMut(&[u128])) {
    let mut counts = [0; 72];
    for mut option in options.iter().copied() {
        while option != 0 {
            counts[option.trailing_zeros() as usize] += 1;
            option &= option - 1;
        }
    }
    let Some(rarest) = (0..72)
        .filter(|item| items >> item & 1 == 1)
        .min_by_key(|&item| counts[item])
    else {
        return found(chosen);
    };
    for &option in options.iter().filter(|&option| option >> rarest & 1 == 1) {
        let compatible: Vec<_> = options
            .iter()
            .copied()
            .filter(|other| other & option == 0)
            .collect();
        chosen.push(option);
        cover(items ^ option, &compatible, chosen, found);
        chosen.pop();
    }
}
