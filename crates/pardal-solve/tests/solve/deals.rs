//! The stored deals and picks of 8×8.

use std::collections::{BTreeMap, HashMap};

use pardal_core::{Control, Game, Oracle, Rng, Side, plain};
use pardal_pentomino::{Pentomino, Piece, Position, Variant};
use pardal_solve::PentominoSolver;

use crate::support::{VARIANTS, game, position, random_position, solve};

const DEALS: &str = include_str!("../../data/pentomino-deals.csv");
const TEAM_PICKS: &str = include_str!("../../data/pentomino-team-picks.csv");

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(',').collect())
}

#[test]
fn every_deal_is_stored_once_with_a_legal_placement() {
    let game = game(Variant::Handicap, "8x8");
    let (solver, mut seen) = (PentominoSolver::new(&game), BTreeMap::new());
    for row in rows(DEALS) {
        let picks = row[0].chars().zip(row[1].chars());
        let picks = String::from_iter(picks.map(|(one, other)| format!("{one} {other} ")));
        let solution = solve(&solver, &position(&game, &picks));
        let best = plain::move_text(&game, solution.best.unwrap());
        match solution.winner {
            Side::First => assert_eq!(row[2..], ["placer", &best]),
            Side::Second => assert_eq!(row[2..], ["other", ""]),
        }
        assert_eq!(seen.insert(row[0], row[1]), None);
    }
    assert_eq!(seen.len(), 924);
}

/// Minimax over the picks, by the rules and the table alone.
fn by_table(
    game: &Pentomino,
    position: &Position,
    table: &HashMap<&str, bool>,
    known: &mut HashMap<u128, Side>,
) -> Side {
    let seat = game.turn(position);
    if let Some(&winner) = known.get(&game.key(position, 0)) {
        return winner;
    }
    let wins = match game.is_picking(position) {
        true => plain::moves(game, position).into_iter().any(|chosen| {
            by_table(game, &plain::after(game, position, chosen), table, known) == seat.side()
        }),
        false => {
            table[&*String::from_iter(game.playable(position, seat).iter().map(Piece::letter))]
        }
    };
    let winner = if wins {
        seat.side()
    } else {
        seat.side().other()
    };
    known.insert(game.key(position, 0), winner);
    winner
}

#[test]
fn the_picks_follow_from_the_table() {
    let table = HashMap::from_iter(rows(DEALS).map(|row| (row[0], row[2] == "placer")));
    for variant in [VARIANTS[1], VARIANTS[2], VARIANTS[4]] {
        let game = game(variant, "8x8");
        let (oracle, mut known, mut rng) =
            (PentominoSolver::new(&game), HashMap::new(), Rng::new(1));
        // Four seats have many more positions than two.
        let earliest = 2 * (game.seats() - 2);
        for ply in (earliest..=12).flat_map(|ply| [ply; 4]) {
            let position = random_position(&game, &mut rng, |position| position.ply() == ply);
            let expected = by_table(&game, &position, &table, &mut known);
            assert_eq!(
                oracle.value(&position, &Control::default()).unwrap().winner,
                Some(expected),
                "{position:?}"
            );
        }
    }
}

#[test]
fn the_first_picks_of_the_team_game_are_answered_from_their_table() {
    let game = game(VARIANTS[3], "8x8");
    // A search of any of these would take hours.
    let solver = PentominoSolver::new(&game);
    let (mut solved, mut winning) = (Vec::new(), Vec::new());
    for row in rows(TEAM_PICKS) {
        let solution = solve(&solver, &position(&game, row[0]));
        assert_eq!(solution.winner.name(), row[1]);
        match solution.winner {
            Side::First => winning.push(row[0].to_owned()),
            Side::Second => assert_eq!(plain::move_text(&game, solution.best.unwrap()), row[2]),
        }
        solved.push(row[0]);
    }
    assert_eq!(solved.concat(), "FILNPTUVWXYZ");
    let start = solve(&solver, &game.start());
    assert_eq!(start.winner, Side::First);
    assert_eq!(plain::move_text(&game, start.best.unwrap()), winning[0]);
}

#[test]
fn the_published_tables_are_the_stored_ones() {
    for (name, stored) in [("deals", DEALS), ("team-picks", TEAM_PICKS)] {
        // A packaged crate has no results folder beside it.
        let results = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../results");
        if results.exists() {
            let published = std::fs::read_to_string(results.join(format!("pentomino-{name}.csv")));
            assert_eq!(published.unwrap(), stored);
        }
    }
}
