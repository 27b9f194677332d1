use std::collections::HashSet;

use crate::workspace::Workspace;

pub const SMALL: &str = "--game leopards --game pentomino:board=6x6 --agent random \
                         --agent mcts:iterations=8,c=1 --opening-plies 1";

#[test]
fn a_file_gives_a_folder_with_the_log_tables_and_charts() {
    let space = Workspace::new();
    space.write(
        "study.toml",
        "rounds = 3\ngames = ['leopards']\nagents = ['Random', 'greedy']",
    );
    space.says(0, "run study.toml", "win-rates.csv");
    let log = space.log("runs/study");
    assert!(
        log.starts_with("game,round,first,second,winner,ending,plies,opening_plies,captures,moves")
    );
    let rows = space.records("runs/study/games.csv");
    let order = rows
        .iter()
        .map(|row| format!("{} {} {}", row["round"], row["first"], row["second"]));
    assert_eq!(
        Vec::from_iter(order)[..5],
        [
            "1 random random",
            "1 random greedy",
            "1 greedy random",
            "1 greedy greedy",
            "2 random random"
        ]
    );
    let sum = |name, column: &str| -> u64 {
        space
            .records(name)
            .iter()
            .map(|row| row[column].parse::<u64>().unwrap())
            .sum()
    };
    assert_eq!(
        sum("runs/study/timing.csv", "moves"),
        sum("runs/study/games.csv", "plies")
    );
    assert_eq!(sum("runs/study/win-rates.csv", "games"), 12);
    assert!(!space.files("runs/study/charts").is_empty());
    assert_eq!(space.play("again", "runs/study/experiment.toml"), log);
    assert_eq!(
        space.read("again/experiment.toml"),
        space.read("runs/study/experiment.toml")
    );
}

#[test]
fn threads_and_instruction_sets_change_no_byte() {
    let space = Workspace::new();
    let one = space.play("one", &format!("{SMALL} --rounds 60 --threads 1"));
    let many = space.play(
        "many",
        &format!("{SMALL} --rounds 60 --threads 5 --cpu portable"),
    );
    assert!(one == many);
    assert_eq!(space.counts("one"), space.counts("many"));
    assert!(one != space.play("seeded", &format!("{SMALL} --rounds 60 --seed 2")));
}

#[test]
fn more_agents_games_and_rounds_change_no_row() {
    let space = Workspace::new();
    let small = space.play("small", &format!("{SMALL} --rounds 4"));
    let large = space.play(
        "large",
        &format!("--game len-choa --agent greedy {SMALL} --rounds 6"),
    );
    let large: HashSet<&str> = large.lines().collect();
    assert!(small.lines().all(|line| large.contains(line)));
}

#[test]
fn games_come_from_identities_and_not_labels() {
    let space = Workspace::new();
    let moves = |folder: &str, arguments| {
        space.play(folder, &format!("--rounds 3 {arguments}"));
        let rows = space.records(&format!("{folder}/games.csv"));
        Vec::from_iter(rows.iter().map(|row| row["moves"].clone()))
    };
    assert_eq!(
        moves("plain", "--game leopards --agent mcts:iterations=10,c=1"),
        moves(
            "named",
            "--game LEOPARDS:leopards=7 --agent {name='M',spec='mcts:c=1.0,iterations=1e1'}"
        )
    );
}

#[test]
fn the_default_folder_ignores_rounds_and_names_the_shard() {
    let space = Workspace::new();
    for more in ["--rounds 1", "--rounds 2", "--rounds 2 --shard 2/2"] {
        space.exits(
            0,
            &format!("run --game leopards --agent random --no-report {more}"),
        );
    }
    let folders = space.path("runs").read_dir().unwrap();
    let mut names =
        Vec::from_iter(folders.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    assert_eq!(names[1..], [format!("{}-shard-2-of-2", names[0])]);
    assert_eq!(space.log(&format!("runs/{}", names[0])).lines().count(), 3);
}

#[test]
fn each_seat_of_a_mixed_team_is_played_by_its_own_agent() {
    let space = Workspace::new();
    // Only `greedy` reports nodes.
    let nodes = |folder, seats| {
        let team = format!("{{name='Pair',seats=[{seats}]}}");
        space.play(
            folder,
            &format!("--game pentomino-teams --first {team} --second random --rounds 4"),
        );
        space.counts(folder)[0][4].parse::<u64>().unwrap()
    };
    assert_eq!(nodes("none", "'random','random'"), 0);
    assert!(nodes("one", "'greedy','random'") > 0 && nodes("two", "'random','greedy'") > 0);
    assert!(space.log("one") != space.log("two"));
    space.says(
        2,
        "run --game pentomino --agent {seats=['random','greedy']}",
        "not a game for teams",
    );
}

#[test]
fn a_game_that_is_over_at_the_start_is_logged() {
    let space = Workspace::new();
    space.exits(
        0,
        "run --game pentomino:board=2x2 --agent random --rounds 1 --out run",
    );
    assert!(
        space
            .log("run")
            .ends_with(",random,random,second,no-move,0,0,0,,\n")
    );
    space.says(0, "verify run", "1 of 1");
}

#[test]
fn bad_requests_are_refused_before_anything_is_written() {
    let space = Workspace::new();
    space.write(
        "typo.toml",
        "games = ['leopards']\n\nagents = ['random', 'mtcs']",
    );
    space.says(
        2,
        "run typo.toml",
        "typo.toml, line 3: unknown agent `mtcs`; did you mean `mcts`?",
    );
    space.says(2, "run absent.toml", "cannot read absent.toml");
    for (flags, reason) in [
        ("--rounds 0", "from 1 to 100000000"),
        ("--rounds 99999999999", "from 1 to 100000000"),
        ("--threads 0", "1..=1024"),
        ("--threads 100000", "1..=1024"),
        ("--shard 3/2", "I/N"),
        ("--agent mcts:iterations=0", "whole number from 1"),
        ("--agent RANDOM", "two agents have the label `random`"),
        ("--game leopard", "did you mean `leopards`?"),
        ("--no-self-play", "nobody to meet"),
        ("--reuse absent", "absent is not a run's folder"),
    ] {
        space.says(
            2,
            &format!("run --game len-choa --agent random {flags}"),
            reason,
        );
    }
    space.says(
        0,
        "run --game leopards --agent mcts --dry-run",
        "iterations=1000",
    );
    assert!(!space.path("runs").exists());
}

#[test]
fn closed_pipes_end_a_run_quietly_with_its_folder_whole() {
    let space = Workspace::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut run = space.command("run --game leopards --agent random --rounds 2 --out run");
    let status = run
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status();
    assert!(status.unwrap().success() && space.path("run/report.html").exists());
}

#[test]
fn verify_names_the_first_game_that_differs() {
    let space = Workspace::new();
    let log = space.play("run", "--game pentomino --agent random --rounds 5");
    space.says(0, "verify run", "5 of 5");
    let lines = Vec::from_iter(log.lines().map(|line| format!("{line}\n")));
    let other_game = lines[4].replacen(",4,", ",2,", 1);
    let other_winner = lines[2].replace("first", "draw").replace("second", "draw");
    for (rows, reason) in [
        (
            [&lines[1][..], &other_game, &other_winner],
            "row 2 (round 2 of `pentomino`",
        ),
        (
            [&lines[1], &other_winner, &lines[5]],
            "`winner` is `draw` in the log",
        ),
        ([&lines[1], &lines[3], ""], "line 3: found round 3"),
        (
            [&lines[1], &lines[2], ""],
            "row 3 (round 3 of `pentomino`, `random` against `random`) is missing",
        ),
    ] {
        space.write("run/games.csv", &(lines[0].clone() + &rows.concat()));
        space.says(1, "verify run", reason);
    }
}

#[test]
fn games_on_a_clock_are_announced_and_verified_by_the_rules_alone() {
    let space = Workspace::new();
    let run = "run --game pentomino:board=6x6 --first mcts:ms=1 --first greedy --second random";
    space.says(
        0,
        &format!("{run} --rounds 1 --out run --no-report"),
        "cannot be reproduced",
    );
    space.says(0, "verify run", "legality and result only: 1");
    space.write(
        "run/games.csv",
        &space.log("run").replacen("no-move", "too-few", 1),
    );
    space.says(
        1,
        "verify run",
        "`ending` is `too-few` in the log, and its moves give `no-move`",
    );
}

#[test]
fn the_standings_compare_the_agents_of_a_side_on_the_same_opponents() {
    let space = Workspace::new();
    let flags = "--game leopards --first random --first greedy --second greedy --rounds 20";
    let said = space.exits(0, &format!("run {flags} --out run"));
    let table = space.read("run/tables/leopards-standings.md");
    let own = table
        .lines()
        .find(|row| row.contains("greedy") && row.contains("tiger"));
    let score = own.unwrap().split('|').nth(3).unwrap().trim();
    assert!(score.contains('%') && said.contains(score), "{table}{said}");
}
