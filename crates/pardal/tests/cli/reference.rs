//! The rules against values from independent programs.

use pardal::Catalogue;
use pardal::pardal_core::{Spec, cpu};

use crate::support::{json, output};

fn rows(text: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(text.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn perft_counts_match() {
    let rows = rows(include_str!("../data/perft.csv"));
    assert_eq!(rows.len(), 8);
    for row in rows {
        let expected: Vec<String> = (1..)
            .zip(row[2].split(' '))
            .map(|(depth, count)| format!("{depth} {count}"))
            .collect();
        let printed = output(&[
            "perft",
            "--game",
            &row[0],
            "--moves",
            &row[1],
            "--depth",
            &expected.len().to_string(),
        ]);
        assert_eq!(printed.lines().collect::<Vec<_>>(), expected, "{row:?}");
    }
}

#[test]
fn legal_move_counts_match() {
    let catalogue = Catalogue::standard();
    let rows = rows(include_str!("../../../pardal-solve/tests/data/solved.csv"));
    assert_eq!(rows.len(), 148);
    for row in rows {
        let mut board = catalogue
            .game(&Spec::parse(&row[0]).unwrap())
            .unwrap()
            .board();
        board.play_all(&row[1]).unwrap();
        assert_eq!(board.legal_moves().len().to_string(), row[2], "{row:?}");
    }
}

#[test]
fn random_play_gives_the_known_shares() {
    const GAMES: f64 = 400_000.0;
    // The tolerances are about five standard errors.
    for (game, side, share, plies, plies_tolerance) in [
        ("pentomino", "first_wins", 0.587, 8.939, 0.01),
        ("leopards", "first_wins", 0.771981, 40.0977, 0.2),
        ("leopards", "second_wins", 0.228017, 40.0977, 0.2),
        ("len-choa", "second_wins", 0.939127, 35.0778, 0.2),
        ("leopards-large", "first_wins", 0.988251, 47.9232, 0.2),
        ("leopards-large", "second_wins", 0.011743, 47.9232, 0.2),
    ] {
        let result = json(&[
            "bench",
            "playouts",
            "--game",
            game,
            "--count",
            &GAMES.to_string(),
            "--json",
        ]);
        let error = result[side].as_f64().unwrap() / GAMES - share;
        assert!(
            error.abs() < 5.0 * (share * (1.0 - share) / GAMES).sqrt(),
            "{game}: {result}"
        );
        assert!(
            (result["mean_plies"].as_f64().unwrap() - plies).abs() < plies_tolerance,
            "{game}: {result}"
        );
    }
}

#[test]
fn every_cpu_path_makes_the_same_moves() {
    for game in ["pentomino", "pentomino-teams", "leopards-large"] {
        let results = cpu::Path::available().map(|path| {
            let bench = json(&[
                "bench",
                "playouts",
                "--game",
                game,
                "--count",
                "2000",
                "--json",
                "--cpu",
                path.name(),
            ]);
            assert_eq!(bench["cpu"], path.name());
            let chosen = ["mcts:iterations=5000", "alphabeta:nodes=20000"].map(|agent| {
                output(&[
                    "choose",
                    "--game",
                    game,
                    "--agent",
                    agent,
                    "--cpu",
                    path.name(),
                ])
            });
            format!("{} {} {chosen:?}", bench["first_wins"], bench["mean_plies"])
        });
        assert_eq!(
            results.collect::<std::collections::HashSet<_>>().len(),
            1,
            "{game}"
        );
    }
}
