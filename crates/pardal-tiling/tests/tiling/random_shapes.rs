//! Seeded shapes of every kind, solved both ways.

use std::collections::BTreeSet;

use pardal_core::Rng;
use pardal_pentomino::Piece;

use crate::plain::{self, Drawing};
use crate::{counts, list, puzzle};

/// Checks both lists and all counts, and returns the symmetries of a shape that has solutions.
fn agree(text: &str) -> Option<usize> {
    let expected = plain::solutions(text);
    let distinct = plain::distinct(&expected);
    let shape = puzzle(text);
    let found = counts(&shape);
    assert_eq!(
        (found.distinct as usize, found.total as usize),
        (distinct.len(), expected.len()),
        "\n{text}"
    );
    assert_eq!(list(&shape, true), Vec::from_iter(expected), "\n{text}");
    assert_eq!(list(&shape, false), Vec::from_iter(distinct), "\n{text}");
    (found.total > 0).then_some(found.symmetries)
}

fn between(rng: &mut Rng, low: i32, high: i32) -> i32 {
    low + rng.below((high - low + 1) as usize) as i32
}

/// All twelve pieces dropped without overlap near the given centres, each in the place out of
/// `tries` that touches the most others.
fn heap(rng: &mut Rng, centres: &[(i32, i32)], tries: usize) -> Drawing {
    let mut drawing = Drawing::new();
    for piece in Piece::ALL {
        let centre = centres[rng.below(centres.len())];
        let shapes = piece.shapes();
        let places = std::iter::repeat_with(|| {
            let (left, top) = (
                centre.0 + between(rng, -6, 6),
                centre.1 + between(rng, -6, 6),
            );
            shapes[rng.below(shapes.len())].map(|(x, y)| (left + x as i32, top + y as i32))
        });
        let touching = |cells: &[(i32, i32); 5]| {
            let near = cells
                .iter()
                .flat_map(|&(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            near.filter(|cell| drawing.contains_key(cell)).count()
        };
        let vacant = places.filter(|cells| cells.iter().all(|cell| !drawing.contains_key(cell)));
        let cells = vacant.take(tries).max_by_key(touching).unwrap();
        drawing.extend(cells.map(|cell| (cell, piece.letter())));
    }
    drawing
}

/// The text of `solution` with all but the `kept` pieces taken off.
fn lifted(solution: &str, kept: &[Piece]) -> String {
    solution.replace(
        |mark| Piece::from_letter(mark).is_some_and(|piece| !kept.contains(&piece)),
        "#",
    )
}

#[test]
fn heaps_with_holes_and_far_apart_parts() {
    let mut rng = Rng::new(1);
    let layouts: [&[_]; 3] = [&[(0, 0)], &[(0, 0), (90, 70)], &[(0, 0), (60, 0), (5, 60)]];
    for case in 0..90 {
        let heap = heap(&mut rng, layouts[case % 3], [3, 30, 200][case / 30]);
        assert!(agree(&lifted(&plain::write(&heap), &[])).is_some());
    }
}

#[test]
fn begun_puzzles_with_any_number_of_pieces() {
    let mut rng = Rng::new(2);
    for name in ["6x10", "15x4", "8x8-centre"] {
        let solutions = list(&puzzle(name), true);
        for placed in 2..=12 {
            let mut pieces = Piece::ALL.to_vec();
            let kept: Vec<_> = (0..placed)
                .map(|_| pieces.swap_remove(rng.below(pieces.len())))
                .collect();
            assert!(agree(&lifted(&solutions[rng.below(solutions.len())], &kept)).is_some());
        }
    }
}

/// Grows a shape a whole orbit of cells at a time. Coordinates are doubled, so that an axis can run
/// through cells (even) or between them (odd).
fn symmetric(rng: &mut Rng, turns: &[usize], parity: (i32, i32)) -> Option<String> {
    let mut cells = BTreeSet::new();
    let mut next = (
        parity.0 + 2 * between(rng, 0, 3),
        parity.1 + 2 * between(rng, 0, 3),
    );
    while cells.len() < 60 {
        cells.extend(turns.iter().map(|&turn| plain::images(next)[turn]));
        let near = |(x, y): (i32, i32)| [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)];
        let rim: Vec<_> = cells
            .iter()
            .copied()
            .flat_map(near)
            .filter(|cell| !cells.contains(cell))
            .collect();
        let snugness = |&cell: &(i32, i32)| {
            near(cell)
                .iter()
                .filter(|cell| cells.contains(cell))
                .count()
                .min(2)
        };
        next = (0..2)
            .map(|_| rim[rng.below(rim.len())])
            .max_by_key(snugness)?;
    }
    (cells.len() == 60).then(|| {
        plain::write(
            &cells
                .iter()
                .map(|&(x, y)| ((x >> 1, y >> 1), '#'))
                .collect(),
        )
    })
}

#[test]
fn shapes_with_every_kind_of_symmetry() {
    type Parity = (i32, i32);
    let groups: [(&[usize], &[Parity]); 7] = [
        (&[0, 1], &[(0, 0), (0, 1), (1, 1)]),
        (&[0, 2], &[(0, 0), (1, 0)]),
        (&[0, 6], &[(0, 0)]),
        (&[0, 1, 2, 3], &[(0, 0), (0, 1), (1, 1)]),
        (&[0, 1, 4, 5], &[(0, 0), (1, 1)]),
        (&[0, 1, 6, 7], &[(0, 0), (1, 1)]),
        (&[0, 1, 2, 3, 4, 5, 6, 7], &[(0, 0), (1, 1)]),
    ];
    let mut rng = Rng::new(3);
    for (turns, parities) in groups {
        let mut shapes = (0..2000)
            .filter_map(|case| symmetric(&mut rng, turns, parities[case % parities.len()]));
        // The plain search takes seconds on a shape with many solutions.
        let mut quick = shapes
            .by_ref()
            .filter(|text| counts(&puzzle(text)).total <= 200);
        assert!(
            quick.any(|text| agree(&text) == Some(turns.len())),
            "no solvable shape for {turns:?}"
        );
    }
}

#[test]
fn placed_pieces_that_keep_a_symmetry() {
    let on_the_axis = "############/UUX#########/UXXX########/UUX#########/############";
    let along_the_end = "I###########/I##X########/I#XXX#######/I##X########/I###########";
    let across_the_diagonal =
        "VVV#####/V#######/V#######/###..###/###..###/########/########/########";
    for rows in [on_the_axis, along_the_end, across_the_diagonal] {
        assert_eq!(counts(&puzzle(rows)).symmetries, 2);
        agree(&rows.replace('/', "\n"));
    }
}
