//! `solve`, and `perfect` from the command line.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{assert_refused, json, output, pardal};

fn solve(game: &str, moves: &str, flags: &[&str]) -> Value {
    json(
        &[
            &["solve", "--json", "--game", game, "--moves", moves],
            flags,
        ]
        .concat(),
    )
}

#[test]
fn a_hunt_has_a_distance_and_a_draw_has_none() {
    let answer = solve("len-choa", "", &[]);
    assert_eq!(
        (&answer["winner"], &answer["plies"]),
        (&json!("first"), &json!(13))
    );
    let next = solve("len-choa", answer["best"].as_str().unwrap(), &[]);
    assert_eq!(next["plies"], 12);
    assert_eq!(
        solve("leopards-large", "", &[]),
        json!({ "winner": "draw", "best": "b0", "plies": null })
    );
    assert!(output(&["solve", "--game", "leopards"]).starts_with("winner: second (leopards)\n"));
}

#[test]
fn a_finished_game_has_no_best_move() {
    let over = json!({ "winner": "first", "best": null, "plies": null });
    assert_eq!(solve("pentomino:board=5x1", "I:a1b1c1d1e1", &[]), over);
    let listed = solve("pentomino:board=5x1", "I:a1b1c1d1e1", &["--each-move"]);
    assert_eq!(
        (&listed["winner"], &listed["moves"]),
        (&json!("first"), &json!([]))
    );
}

#[test]
fn each_move_lists_every_legal_move_with_the_winner_after_it() {
    let cases = [
        ("leopards", "b0 a1"),
        ("pentomino:board=5x4", ""),
        ("pentomino:board=5x5", "X:b3c2c3c4d3"),
        ("pentomino-teams:board=5x4,hands=shared", "P L U Y V I"),
    ];
    for (game, moves) in cases {
        let answer = solve(game, moves, &["--each-move"]);
        assert_eq!(answer["winner"], solve(game, moves, &[])["winner"]);
        let entries = answer["moves"].as_array().unwrap();
        let listed: Vec<_> = entries
            .iter()
            .map(|entry| entry["move"].as_str().unwrap())
            .collect();
        let legal = output(&["moves", "--game", game, "--moves", moves]);
        assert_eq!(listed, legal.lines().collect::<Vec<_>>());
        for (entry, chosen) in entries
            .iter()
            .zip(listed)
            .step_by(entries.len().div_ceil(6))
        {
            assert_eq!(
                entry["winner"],
                solve(game, &format!("{moves} {chosen}"), &[])["winner"]
            );
        }
    }
}

#[test]
fn out_writes_the_table_the_proofs_and_the_charts() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    solve("pentomino:board=5x2", "", &["--each-move", "--out", out]);
    let table = fs::read_to_string(folder.path().join("pentomino-openings.csv")).unwrap();
    assert!(
        table.starts_with("move,replies,winner,refutation\nI:a1b1c1d1e1,0,first,\n"),
        "{table}"
    );
    let names = fs::read_dir(folder.path())
        .unwrap()
        .map(|file| file.unwrap().file_name());
    assert_eq!(
        names
            .filter(|name| !name.to_string_lossy().starts_with('.'))
            .count(),
        6
    );
    assert_refused(
        &["solve", "--game", "leopards", "--each-move", "--out", out],
        "pentomino",
    );
}

#[test]
fn a_killed_solve_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let flags = ["--fresh", "--checkpoint", path.to_str().unwrap()];
    let lines = || {
        fs::read_to_string(&path)
            .unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    for enough in [4, 8] {
        let arguments = [
            &["solve", "--game", "pentomino", "--moves", "N:c4d4d5e5f5"],
            &flags[..],
        ];
        let mut child = pardal(&arguments.concat())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let enough = enough.max(lines().len() + 1);
        while lines().len() < enough {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let mut distinct = lines();
    distinct.sort();
    distinct.dedup();
    assert_eq!(distinct.len(), lines().len(), "a position was solved twice");
    assert_refused(
        &[&["solve", "--game", "pentomino:board=6x6"], &flags[..]].concat(),
        "another game",
    );
}

#[test]
fn perfect_opens_from_the_book() {
    let first = output(&["choose", "--game", "pentomino", "--agent", "perfect"]);
    assert_eq!(solve("pentomino", first.trim(), &[])["winner"], "first");
    assert_refused(
        &[
            "choose",
            "--game",
            "leopards",
            "--agent",
            "perfect:epsilon=2",
        ],
        "epsilon",
    );
}
