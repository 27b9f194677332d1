//! Running out of memory is an error, and never an abort.

use std::process::Command;

use crate::workspace::Workspace;

/// The program with these arguments, under `ulimit -v` and with a cache of its own.
pub fn limited(space: &Workspace, megabytes: u32, line: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!("ulimit -v {megabytes}000 && exec \"$0\" \"$@\"");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_pardal")]);
    command
        .args(line.split_whitespace())
        .current_dir(space.path(""));
    command.env("PARDAL_CACHE", space.path("cache"));
    command
}

/// The exit code, and standard output followed by standard error.
fn ends(space: &Workspace, megabytes: u32, line: &str) -> (Option<i32>, String) {
    let output = limited(space, megabytes, line).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code(), text)
}

#[track_caller]
fn assert_runs_out(space: &Workspace, line: &str) {
    let (code, text) = ends(space, 150, line);
    assert!(
        code == Some(1) && text.contains("out of memory"),
        "{line}: {text}"
    );
}

#[test]
fn a_build_that_cannot_fit_does_not_begin() {
    let space = Workspace::new();
    assert_runs_out(&space, "solve --game catch-the-hare");
    assert_runs_out(&space, "choose --game bagh-chal --agent perfect");
    assert_eq!(space.files("cache").len(), 0);
}

#[test]
fn a_solve_gives_its_answer_or_an_error_under_any_limit() {
    let space = Workspace::new();
    for game in ["kaooa", "pentomino:board=6x5"] {
        let line = format!("solve --game {game} --each-move --json --threads 8");
        let answer = space.exits(0, &line);
        let answer = answer.lines().next().unwrap();
        for megabytes in (90..=250).step_by(20) {
            let (code, text) = ends(&space, megabytes, &line);
            let ran_out = code == Some(1) && text.contains("out of memory") && megabytes < 250;
            assert!(text.starts_with(answer) || ran_out, "{megabytes}: {text}");
        }
    }
}

#[test]
fn a_search_fails_rather_than_use_less_than_its_memory() {
    let space = Workspace::new();
    for agent in [
        "mcts:iterations=1e9,bias=1",
        "mcts:iterations=1e9,amaf=rave",
        "pns:nodes=1e9",
    ] {
        let agent = format!("--game pentomino --agent {agent},memory=16000");
        assert_runs_out(&space, &format!("choose {agent}"));
    }
    let deep = "alphabeta:nodes=1e9,memory=16000";
    assert_runs_out(&space, &format!("choose --game bagh-chal --agent {deep}"));
    let agent = "--game pentomino --agent pns:nodes=1e9,memory=16000";
    assert_runs_out(&space, &format!("run {agent} --threads 1 --out run"));
    assert_eq!(space.records("run/games.csv").len(), 0);

    // Only the memory that a search comes to use has to be there.
    let small = "choose --game leopards --agent mcts:memory=16000";
    assert_eq!(ends(&space, 150, small), (Some(0), space.exits(0, small)));
}

#[test]
fn a_training_that_cannot_fit_is_an_error() {
    let line = "train --game pentomino --episodes 64 --layers 1024,1024 --no-grading --threads 1";
    assert_runs_out(&Workspace::new(), &format!("{line} --out net"));
}
