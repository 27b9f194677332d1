//! Other pieces than the twelve, pieces that are left over, and cells that are.

use std::collections::BTreeSet;

use pardal_core::{Control, Rng};
use pardal_tiling::{Kit, Placed, Puzzle};

use crate::{counts, list, puzzle};

fn of_file(keys: &str, has_spare: bool) -> pardal_core::Result<Puzzle> {
    let (kit, cells) = Kit::of_file(&format!("kind = 'placement'\n{keys}"), "mine.toml")?;
    kit.with_spare(has_spare)?.on(cells)
}

/// The last is from Goodger's Polyform Puzzler, and those of dominoes from Kasteleyn's formula.
#[test]
fn published_counts_match() {
    for (name, expected) in [
        ("3x5", (7, 28)),
        ("4x5", (50, 200)),
        ("5x5", (107, 856)),
        ("6x5", (541, 2164)),
        ("10x5", (6951, 27804)),
    ] {
        let found = counts(&puzzle(name));
        assert_eq!((found.distinct, found.total), expected, "{name}");
    }
    for (board, total) in [("4x4", 36), ("6x6", 6728)] {
        let dominoes = of_file(
            &format!("board = '{board}'\npieces = 'I2'\ncopies = 'unlimited'"),
            false,
        );
        assert_eq!(counts(&dominoes.unwrap()).total, total);
    }
    let square = Kit::listed("pentominoes O4").unwrap().named("8x8").unwrap();
    assert_eq!(counts(&square.unwrap()).distinct, 16146);
}

/// Tries every set of placements.
fn plain(puzzle: &Puzzle, placements: &[Placed], found: &mut BTreeSet<Vec<Placed>>) {
    if puzzle.is_finished() {
        found.insert(puzzle.placed());
    }
    for (index, placed) in placements.iter().enumerate() {
        puzzle
            .with(placed)
            .inspect(|next| plain(next, &placements[index + 1..], found));
    }
}

#[test]
fn random_kits_have_the_solutions_of_a_plain_search() {
    let (mut rng, mut solvable) = (Rng::new(1), [0; 2]);
    for _ in 0..400 {
        let pieces = Vec::from_iter(
            ["I2", "I3", "V3", "L4", "O4", "T4", "P"]
                .into_iter()
                .filter(|_| rng.below(3) == 0),
        )
        .join(" ");
        let board = [
            "3x3",
            "4x2",
            "###/#.#/###",
            ".##./####/.##.",
            "###/###/##.",
            "5x2",
        ][rng.below(6)];
        let (copies, turning, has_spare) = (
            ["1", "2", "'unlimited'"][rng.below(3)],
            ["flip", "turn", "none"][rng.below(3)],
            rng.below(3) == 0,
        );
        let keys = format!(
            "board = '{board}'\npieces = '{pieces}'\ncopies = {copies}\nturning = '{turning}'"
        );
        let Ok(mut shape) = of_file(&keys, has_spare) else {
            continue;
        };
        if rng.below(3) == 0 {
            let placements = shape.placements();
            shape = shape
                .with(&placements[rng.below(placements.len())])
                .unwrap();
        }
        let mut expected = BTreeSet::new();
        plain(&shape, &shape.placements(), &mut expected);
        let read = |text: &String| shape.kit().read(text).unwrap().placed();
        let (all, found) = (list(&shape, true), counts(&shape));
        assert_eq!(
            BTreeSet::from_iter(all.iter().map(read)),
            expected,
            "{keys}\n{shape}"
        );
        assert_eq!(
            [all.len(), list(&shape, false).len()],
            [found.total, found.distinct].map(|count| count as usize),
            "{keys}\n{shape}"
        );
        solvable[usize::from(has_spare)] += usize::from(!expected.is_empty());
    }
    assert!(solvable.iter().all(|&count| count > 10), "{solvable:?}");
}

#[test]
fn symmetric_solutions_count_once_and_symmetries_must_keep_the_poses() {
    for (keys, expected) in [
        ("board = '4x4'\npieces = 'I2'", (9, 36, 8)),
        ("board = '4x2'\npieces = 'L4'", (1, 2, 4)),
        ("board = '4x2'\npieces = 'L4'\nturning = 'turn'", (1, 1, 2)),
    ] {
        let found = counts(&of_file(&format!("{keys}\ncopies = 'unlimited'"), false).unwrap());
        assert_eq!(
            (found.distinct, found.total, found.symmetries),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn a_puzzle_with_too_many_solutions_to_list_still_gives_some_and_a_hint() {
    let shape = of_file(
        "board = '16x16'\npieces = 'I1 I2'\ncopies = 'unlimited'",
        false,
    )
    .unwrap();
    let control = Control::default();
    let solutions = shape.solve(&control).unwrap();
    let some = solutions.choose(3, false, None, &control).unwrap();
    assert_eq!(
        (
            solutions.counts(),
            some.iter().filter(|(_, own)| own.is_finished()).count()
        ),
        (None, 3)
    );
    assert_eq!(
        solutions
            .hint(&control)
            .unwrap()
            .unwrap()
            .puzzle
            .placed()
            .len(),
        1
    );
}
