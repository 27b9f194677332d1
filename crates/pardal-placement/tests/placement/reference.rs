//! The games that ship, against values from independent programs.

use pardal_core::{Control, Game, Oracle, Rng, Side, conformance, plain};
use pardal_placement::{PlacementFile, PlacementSolver, Placing, Position};

use crate::{after, shipped};

fn rows(text: &str) -> Vec<[&str; 3]> {
    text.lines()
        .skip(1)
        .map(|line| Vec::from_iter(line.split(',')).try_into().unwrap())
        .collect()
}

fn perft(game: &Placing, position: &Position, depth: usize) -> usize {
    match depth {
        1 => game.count_moves(position),
        _ => plain::moves(game, position)
            .into_iter()
            .map(|chosen| perft(game, &plain::after(game, position, chosen), depth - 1))
            .sum(),
    }
}

#[test]
fn move_counts_match() {
    let mut rows = rows(include_str!("../data/placement-perft.csv"));
    assert_eq!(rows.len(), 30);
    rows.push(["corners", "", "414 171396 89204762"]);
    for [name, moves, counts] in rows {
        let game = shipped(name);
        let found = [1, 2, 3].map(|depth| perft(&game, &after(&game, moves), depth).to_string());
        assert_eq!(found.join(" "), counts, "{name} after {moves}");
    }
}

fn winner(game: &Placing, moves: &str) -> &'static str {
    let value = PlacementSolver::new(game).value(&after(game, moves), &Control::default());
    Side::winner_name(value.unwrap().winner)
}

#[test]
fn solved_positions_match() {
    let rows = rows(include_str!("../data/placement-solved.csv"));
    assert_eq!(rows.len(), 120);
    for [name, moves, expected] in rows {
        assert_eq!(
            winner(&shipped(name), moves),
            expected,
            "{name} after {moves}"
        );
    }
}

/// From Bullock's Obsequi, Beling's nimbers, and Schneider's thesis on Juvavum.
#[test]
fn small_boards_have_their_published_values() {
    for (spec, first, second) in [
        ("domineering:", "2x2 3x3 4x4 5x4 5x6 6x6 7x6", "5x5 4x5 6x5"),
        ("cram:", "5x4 7x4 6x5", "4x4 5x5 6x4"),
        ("cram:win=misere,", "3x3 6x3 5x5", "4x3 5x3 4x4 5x4 6x4"),
    ] {
        for (boards, expected) in [(first, "first"), (second, "second")] {
            for board in boards.split(' ') {
                assert_eq!(
                    winner(&shipped(&format!("{spec}board={board}")), ""),
                    expected,
                    "{spec} {board}"
                );
            }
        }
    }
}

#[test]
fn random_games_of_corners_give_the_known_shares() {
    let (game, mut rng, mut sums) = (shipped("corners"), Rng::new(1), [0.0; 3]);
    for _ in 0..5000 {
        let (outcome, plies) = game.playout(&game.start(), &mut rng);
        let [wins, draws] =
            [Some(Side::First), None].map(|winner| u32::from(outcome.winner == winner));
        sums.iter_mut()
            .zip([wins, draws, plies])
            .for_each(|(sum, part)| *sum += f64::from(part) / 5000.0);
    }
    for (found, (expected, tolerance)) in
        sums.into_iter()
            .zip([(0.55, 0.04), (0.05, 0.02), (27.1, 0.2)])
    {
        assert!((found - expected).abs() < tolerance, "{sums:?}");
    }
}

#[test]
fn they_pass_the_conformance_harness() {
    for (manual, _) in PlacementFile::shipped() {
        assert_eq!(
            conformance::check(&shipped(manual.name), 2),
            Ok(()),
            "{}",
            manual.name
        );
    }
}
