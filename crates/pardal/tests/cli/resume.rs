use crate::run::SMALL;
use crate::workspace::Workspace;

#[test]
fn more_rounds_extend_a_run() {
    let space = Workspace::new();
    space.play("run", &format!("{SMALL} --rounds 3"));
    let more = format!("run {SMALL} --rounds 5 --out run --no-report");
    space.says(0, &more, "Played 16 games");
    space.says(0, &more, "Played 0 games");
    assert!(space.log("run") == space.play("whole", &format!("{SMALL} --rounds 5")));
    assert_eq!(
        space.read("run/experiment.toml"),
        space.read("whole/experiment.toml")
    );
    assert_eq!(space.counts("run"), space.counts("whole"));
}

#[test]
fn a_log_that_went_through_a_spreadsheet_is_continued() {
    let space = Workspace::new();
    let run = "--game leopards --agent random --agent greedy";
    let log = space.play("run", &format!("{run} --rounds 2"));
    let saved = format!(
        "\u{feff}{};;;\r\n",
        log.replace(',', ";").replace('\n', "\r\n")
    );
    space.write("run/games.csv", &saved);
    space.says(0, "verify run", "8 of 8");
    let [continued, whole] =
        ["run", "whole"].map(|folder| space.play(folder, &format!("{run} --rounds 3")));
    assert_eq!(continued, whole);
    assert_eq!(space.read("run/games.csv.saved-1"), saved);
}

#[test]
fn another_experiment_is_refused_the_folder_with_the_reason() {
    let space = Workspace::new();
    space.play("run", &format!("{SMALL} --rounds 2"));
    let before = space.files("run");
    for (change, reason) in [
        ("--rounds 2 --seed 2", "its seed is 1, not 2. Nothing"),
        ("--agent greedy", "its agents are"),
        ("--agent greedy", "--reuse can copy"),
        ("--game len-choa", "its games are"),
        (
            "--opening-value any --self-play false",
            "its `self-play` is true",
        ),
        ("--shard 1/2", "it is a whole run, not shard 1/2"),
        ("--rounds 1", "already holds games beyond round 1"),
    ] {
        space.says(2, &format!("run {SMALL} --out run {change}"), reason);
    }
    space.says(
        2,
        "run run/experiment.toml --opening-plies 2 --out run",
        "other options or openings",
    );
    space.says(2, "run run", "experiment.toml with --out run");
    assert!(space.files("run") == before);

    space.write(
        "run/experiment.toml",
        &space
            .read("run/experiment.toml")
            .replace("seed = 1", "seed = 2"),
    );
    space.says(2, "run run/experiment.toml --out run", "was edited");
}

#[test]
fn a_users_own_files_are_never_written_over() {
    let space = Workspace::new();
    space.write(
        "mine/experiment.toml",
        "games = 'leopards'\nagents = 'random' # mine",
    );
    space.write("data/games.csv", "mine");
    for (folder, reason) in [("mine", "that no run wrote"), ("data", "has a games.csv")] {
        let before = space.files(folder);
        space.says(
            2,
            &format!("run mine/experiment.toml --out {folder}"),
            reason,
        );
        assert!(space.files(folder) == before);
    }
    space.says(
        2,
        "run mine/experiment.toml --out data/games.csv",
        "is a file",
    );
}

#[test]
fn reuse_plays_only_the_new_games() {
    let space = Workspace::new();
    space.play("old", &format!("{SMALL} --rounds 4"));
    // Another order, another name for an old agent, one more agent and one more round.
    let new = "--game pentomino:board=6x6 --game leopards --opening-plies 1 --rounds 5 \
               --agent {name='M',spec='mcts:c=1,iterations=8'} --agent greedy --agent random";
    let said = space.exits(0, &format!("run {new} --reuse old --out new --no-report"));
    assert!(
        said.contains("Played 58 games") && said.contains("reused 32"),
        "{said}"
    );
    assert!(space.log("new") == space.play("whole", new));
    let moves = |folder| Vec::from_iter(space.counts(folder).into_iter().map(|row| row[3].clone()));
    assert_eq!(moves("new"), moves("whole"));
    space.says(
        2,
        &format!("run {new} --seed 2 --reuse old"),
        "seed 1, not 2",
    );
}

#[test]
fn reuse_takes_what_a_shard_has_and_no_game_from_other_openings() {
    let space = Workspace::new();
    space.play("shard", &format!("{SMALL} --rounds 5 --shard 2/3"));
    space.says(
        0,
        &format!("run {SMALL} --rounds 6 --reuse shard --out new --no-report"),
        "reused 16",
    );
    assert!(space.log("new") == space.play("whole", &format!("{SMALL} --rounds 6")));
    space.says(
        0,
        "run new/experiment.toml --opening-plies 2 --reuse new --no-report",
        "reused 0",
    );
}

#[test]
fn the_command_that_continues_a_run_quotes_its_paths() {
    let space = Workspace::new();
    space.play("a&b", "--game leopards --agent random --rounds 1");
    space.says(2, "run a&b", "experiment.toml' with --out 'a&b'");
}
