//! The same games under several names count once.

use std::collections::BTreeSet;

use pardal::Catalogue;
use pardal::pardal_core::Spec;

use crate::workspace::Workspace;

const TWINS: &str = "--agent {name='a',spec='random'} --agent {name='b',spec='random'}";

/// These columns of the rows in which `key` is `value`.
fn cells(space: &Workspace, file: &str, [key, value]: [&str; 2], columns: &str) -> Vec<String> {
    let rows = space.records(file).into_iter();
    let rows = rows.filter(|row| row[key] == value);
    let cells: Vec<_> = rows
        .flat_map(|row| Vec::from_iter(columns.split(',').map(|column| row[column].clone())))
        .collect();
    assert!(!cells.is_empty(), "{file}");
    cells
}

#[test]
fn twins_are_worth_one_agent() {
    let space = Workspace::new();
    let text = space.exits(0, &format!("run --game pentomino {TWINS} --out twins"));
    for words in [
        "52.0% (42.3–61.5)",
        "scores 50.0% (40.4–59.6)",
        "a and b are names for one agent",
    ] {
        assert!(text.replace('\n', " ").contains(words), "{text}");
    }
    let high = cells(&space, "twins/comparisons.csv", ["agent", "a"], "high");
    assert!(high[0].starts_with("0.192"), "{high:?}");
    // Half of the 68 Elo that 100 level games leave open between two agents.
    let high = cells(&space, "twins/ratings.csv", ["side", "both"], "high");
    assert!(
        (33.0..35.0).contains(&high[0].parse::<f64>().unwrap()),
        "{high:?}"
    );
}

#[test]
fn a_twin_narrows_no_interval_of_a_third_agent() {
    let space = Workspace::new();
    space.write("book.txt", "I:a1a2a3a4a5\n");
    let run = "run --game pentomino:board=6x5 --rounds 40 --no-self-play --agent greedy";
    for start in ["", "--opening-file book.txt", "--opening-plies 1"] {
        let [one, two] = ["one", "two"].map(|name| format!("{name}{}", start.len()));
        let agent = "--agent {name='a',spec='random'}";
        for (agents, out) in [(agent, &one), (TWINS, &two)] {
            space.exits(0, &format!("{run} {agents} {start} --out {out}"));
            space.exits(0, &format!("analyse {out}"));
        }
        for (file, whose, columns) in [
            (
                "standings.csv",
                ["agent", "greedy"],
                "score,score_low,score_high",
            ),
            (
                "comparisons.csv",
                ["opponent", "a"],
                "low,high,holm_p_value",
            ),
            (
                "accuracy.csv",
                ["agent", "greedy"],
                "blunder_low,blunder_high,conversion_low",
            ),
        ] {
            let found = |out| cells(&space, &format!("{out}/{file}"), whose, columns);
            assert_eq!(found(&one), found(&two), "{file} {start}");
        }
    }
}

#[test]
fn twins_narrow_no_interval_of_an_opening() {
    let space = Workspace::new();
    space.write("book.txt", "I:a1a2a3a4a5\n");
    let run = "run --game pentomino:board=6x5 --opening-file book.txt";
    space.exits(0, &format!("{run} --agent random --out one"));
    space.exits(0, &format!("{run} {TWINS} --out two"));
    let whose = ["opening", "I:a1a2a3a4a5"];
    let found = |file| cells(&space, file, whose, "first_score,low,high");
    assert_eq!(found("one/by-opening.csv"), found("two/by-opening.csv"));
}

#[test]
fn two_names_for_one_game_are_warned_of() {
    let space = Workspace::new();
    let run = "run --agent random --rounds 2 --game len-choa --game {name='again',spec='len-choa'";
    let warning = "again: this is len-choa under another name";
    space.says(0, &format!("{run}}} --out same"), warning);
    let other = space.exits(0, &format!("{run},opening-plies=2}} --out other"));
    assert!(!other.contains(warning), "{other}");
}

#[test]
fn lines_that_repeat_or_transpose_are_one_opening() {
    let space = Workspace::new();
    let [i, l, x] = ["I:a1a2a3a4a5", "L:b1b2b3b4c1", "X:d3e2e3e4f3"];
    space.write("plain.txt", &format!("{i} {l}\n{i} {l}\n{x}\n{x}\n"));
    space.write("mixed.txt", &format!("{i} {l}\n{l} {i}\n{x}\n{x}\n"));
    let run = "run --game pentomino:board=6x6 --agent random --agent greedy --rounds 24";
    let found = ["plain", "mixed"].map(|book| {
        let warning = "the 4 listed openings lead to only 2 different boards";
        space.says(
            0,
            &format!("{run} --opening-file {book}.txt --out {book}"),
            warning,
        );
        space.exits(0, &format!("analyse {book}"));
        ["standings", "comparisons", "accuracy"]
            .map(|file| space.read(&format!("{book}/{file}.csv")))
    });
    assert_eq!(found[0], found[1]);
    assert_eq!(space.records("mixed/comparisons.csv")[0]["clusters"], "2");
    assert_eq!(space.records("mixed/by-opening.csv").len(), 3);
}

#[test]
fn no_board_of_a_grading_comes_again_at_another_ply() {
    let space = Workspace::new();
    space.exits(0, "grade --game leopards --agent random --out out");
    let game = Catalogue::standard().game(&Spec::parse("leopards").unwrap());
    let start = game.unwrap().board();
    let boards = space
        .records("out/grade-positions.csv")
        .into_iter()
        .map(|row| {
            let mut board = start.clone();
            board.play_all(&row["moves"]).unwrap();
            board.picture().to_text(false) + &row["side"]
        });
    assert_eq!(boards.collect::<BTreeSet<_>>().len(), 1000);
}
