//! `moves.csv` and `verdicts.csv`.

use crate::workspace::{Record, Workspace};

const RUN: &str =
    "--game leopards:max-plies=30 --agent random --agent mcts:iterations=20 --opening-plies 2";

/// The cells that no clock decides.
fn counted(space: &Workspace, folder: &str) -> Vec<Record> {
    let mut lines = space.records(&format!("{folder}/moves.csv"));
    for line in &mut lines {
        line.retain(|column, _| !column.ends_with("_seconds"));
    }
    lines
}

fn sum<'a>(lines: impl IntoIterator<Item = &'a Record>, column: &str) -> f64 {
    let cells = lines.into_iter().map(|line| line[column].parse::<f64>());
    cells.map(Result::unwrap).sum()
}

#[test]
fn the_moves_are_those_of_the_log_and_add_up_to_the_timing() {
    let space = Workspace::new();
    let log = space.play("run", &format!("{RUN} --rounds 3 --log-moves"));
    assert_eq!(space.play("plain", &format!("{RUN} --rounds 3")), log);
    assert!(!space.path("plain/moves.csv").exists());

    let lines = space.records("run/moves.csv");
    for (number, game) in (1..).zip(space.records("run/games.csv")) {
        let own = lines
            .iter()
            .filter(|line| line["row"] == format!("{number}"));
        let chosen = (1..).zip(game["moves"].split(' ')).skip(2);
        assert_eq!(own.clone().count(), chosen.clone().count());
        for (line, (ply, text)) in own.zip(chosen) {
            assert_eq!([&line["ply"], &line["move"]], [&format!("{ply}"), text]);
            assert_eq!(line["agent"], game[&line["side"]]);
            assert_eq!(line["round"], game["round"]);
        }
    }
    for total in space.records("run/timing.csv") {
        let is_own = |line: &&Record| ["agent", "side"].iter().all(|&key| line[key] == total[key]);
        let own: Vec<_> = lines.iter().filter(is_own).collect();
        assert_eq!(own.len().to_string(), total["moves"]);
        assert_eq!(sum(own.clone(), "nodes"), sum([&total], "nodes"));
        // The total has the start of each game too.
        let seconds = sum(own.clone(), "cpu_seconds");
        assert!(seconds > 0.0 && seconds <= sum([&total], "cpu_seconds") + 1e-5);
        for line in own {
            let has_searched = line["nodes"] != "0" || !line["proven"].is_empty();
            assert_eq!(!line["value"].is_empty(), has_searched, "{line:?}");
        }
    }
    let proven = lines.iter().filter(|line| line["proven"] == line["side"]);
    assert_eq!(sum(proven.clone(), "value"), proven.clone().count() as f64);
    assert!(proven.count() > 0);
}

#[test]
fn a_continued_run_has_each_move_once() {
    let space = Workspace::new();
    space.play("whole", &format!("{RUN} --rounds 4 --log-moves"));
    space.play("run", &format!("{RUN} --rounds 2 --log-moves"));
    // As a kill leaves it: the moves are ahead of the log, and end in half a line.
    let ahead = space.read("whole/moves.csv");
    space.write("run/moves.csv", &ahead[..ahead.len() - 40]);
    space.play("run", &format!("{RUN} --rounds 4"));
    assert_eq!(counted(&space, "run"), counted(&space, "whole"));
    assert_eq!(
        space.read("run/moves.csv.saved-1"),
        ahead[..ahead.len() - 40]
    );

    let line = "run whole --add-agent greedy --log-moves --out grown --no-report";
    space.says(0, line, "will lack the games that are reused");

    space.play("late", &format!("{RUN} --rounds 2"));
    let line = format!("run {RUN} --rounds 4 --log-moves --out late --no-report");
    space.says(0, &line, "will lack the 8 games");
    assert_eq!(counted(&space, "late")[0]["row"], "9");
}

#[test]
fn files_of_those_names_that_are_not_pardals_are_spared() {
    let space = Workspace::new();
    for name in ["run/moves.csv", "run/verdicts.csv"] {
        space.write(name, "my notes\n");
    }
    let line = format!("run {RUN} --rounds 1 --out run --log-moves");
    space.says(2, &line, "moves.csv is not as this run wrote it");
    assert_eq!(space.files("run").len(), 2);
    space.play("run", &format!("{RUN} --rounds 1"));
    space.says(
        2,
        "analyse run --log-moves",
        "is not a file that Pardal wrote",
    );
    for name in ["run/moves.csv", "run/verdicts.csv"] {
        assert_eq!(space.read(name), "my notes\n");
    }
}

#[test]
fn the_moves_of_another_run_are_spared() {
    let space = Workspace::new();
    space.play("old", &format!("{RUN} --rounds 3 --log-moves"));
    let moves = space.read("old/moves.csv");
    space.write("new/moves.csv", &moves);
    let line = format!("run {RUN} --rounds 1 --out new --log-moves");
    space.says(2, &line, "moves.csv is not as this run wrote it");
    space.play("new", &format!("{RUN} --rounds 1"));
    assert_eq!(space.read("new/moves.csv"), moves);
    // Now it could pass for the run's own.
    space.play("new", &format!("{RUN} --rounds 2"));
    assert_eq!(space.read("new/moves.csv.saved-1"), moves);
}

#[test]
fn the_verdicts_add_up_to_the_accuracy_and_join_the_moves() {
    let space = Workspace::new();
    space.play("run", &format!("{RUN} --rounds 3 --log-moves"));
    space.exits(0, "analyse run --log-moves");
    let verdicts = space.records("run/verdicts.csv");
    let moves = space.records("run/moves.csv");
    assert_eq!(verdicts.len(), moves.len());
    for (verdict, line) in verdicts.iter().zip(&moves) {
        for column in ["row", "game", "round", "ply", "side", "agent", "move"] {
            assert_eq!(verdict[column], line[column]);
        }
        let has_changed = verdict["before"] != verdict["after"];
        assert_eq!(verdict["blunder"], has_changed.to_string());
    }
    let totals = space.records("run/accuracy.csv");
    for total in totals.iter().filter(|total| total["side"] == "both") {
        for (column, counted) in [("decision", "decisions"), ("blunder", "blunders")] {
            let own = verdicts.iter().filter(|one| one["agent"] == total["agent"]);
            let count = own.filter(|one| one[column] == "true").count();
            assert_eq!(count.to_string(), total[counted]);
        }
    }
    assert!(sum(&totals, "blunders") > 0.0);
}
