//! `cpu-ms` and `by-game`. How near the costs come is a matter of time, and so is not tested here.

use crate::workspace::Workspace;

const PAIR: &str = "--game len-choa:max-plies=20 --game pentomino:board=6x5 --agent mcts --agent alphabeta --rounds 4 --opening-plies 2";

/// The specs that the agents of a run have in single games.
fn budgets(text: &str) -> Vec<&str> {
    Vec::from_iter(
        text.lines()
            .filter(|line| line.contains("iterations=") || line.contains("nodes=")),
    )
}

#[test]
fn a_folder_keeps_its_counts_for_more_rounds_other_folders_and_new_agents() {
    let space = Workspace::new();
    let flags = format!(
        "{PAIR} --agent {{name='Twin',spec='mcts:minimax=0'}} --agent greedy --cpu-ms 0.02/0.04"
    );
    let (log, saved) = (space.play("run", &flags), space.read("run/experiment.toml"));
    let labels = [
        "mcts@0.02ms",
        "mcts@0.04ms",
        "alphabeta@0.04ms",
        "Twin@0.02ms",
        ",greedy,",
    ];
    assert!(labels.iter().all(|label| log.contains(label)), "{log}");
    assert_eq!(space.play("again", "run/experiment.toml"), log);
    space.says(0, "verify run", "No game differs");

    let more = flags.replace("--rounds 4", "--rounds 5");
    space.says(
        0,
        &format!("run {more} --reuse run --out reused --no-report"),
        "reused 392",
    );
    assert!(space.play("run", &more).starts_with(&log));
    assert_eq!(budgets(&space.read("run/experiment.toml")), budgets(&saved));
    assert_eq!(
        budgets(&space.exits(0, &format!("run {more} --out run --dry-run"))),
        budgets(&saved)
    );
    space.says(
        0,
        "run run --add-agent flat --out wider --no-report",
        "reused 490",
    );
    assert!(space.log("wider").contains("flat@0.04ms"));
}

#[test]
fn the_same_command_finds_its_folder_and_shards_need_counts() {
    let space = Workspace::new();
    let command = format!("run {PAIR} --cpu-ms 0.02 --no-report");
    space.exits(0, &command);
    space.says(0, &command, "held 32 already");
    space.says(2, &format!("{command} --shard 1/2"), "--dry-run");
    let planned = space
        .command(&format!("run {PAIR} --cpu-ms 0.03 --dry-run"))
        .output()
        .unwrap()
        .stdout;
    space.write("counted.toml", &String::from_utf8(planned).unwrap());
    for shard in 1..=2 {
        space.play(
            &shard.to_string(),
            &format!("counted.toml --shard {shard}/2"),
        );
    }
    space.exits(0, "merge 1 2 --out joined --no-report");
    assert_eq!(space.log("joined"), space.play("whole", "counted.toml"));
}

#[test]
fn only_agents_without_a_budget_get_one_and_a_time_out_of_reach_is_reported() {
    let space = Workspace::new();
    let flags = "--game leopards:max-plies=4 --agent perfect --agent mcts:iterations=7 --agent alphabeta:depth=2 --agent alphabeta --rounds 2";
    let said = space.exits(0, &format!("run {flags} --cpu-ms 500 --out run"));
    assert!(
        said.contains("alphabeta was to take 500 ms a move"),
        "{said}"
    );
    assert!(space.read("run/report.html").contains("was to take 500 ms"));
    assert_eq!(
        space
            .read("run/experiment.toml")
            .matches("cpu-ms = 500")
            .count(),
        1
    );
    for bad in ["0", "1/1", "nan", "2000"] {
        space.says(
            2,
            &format!("run {flags} --cpu-ms {bad}"),
            "--cpu-ms must be from",
        );
    }
    space.says(
        2,
        "sprt --game leopards --agent mcts --agent flat --elo0 0 --elo1 9 --cpu-ms 1/2",
        "one time",
    );
}

#[test]
fn an_agent_plays_each_game_with_its_own_spec_from_a_table_or_a_file() {
    let space = Workspace::new();
    let moves = |folder: &str, game: &str| {
        let rows = space.records(&format!("{folder}/games.csv")).into_iter();
        Vec::from_iter(
            rows.filter(|row| row["game"] == game)
                .map(|row| row["moves"].clone()),
        )
    };
    let common = "--game leopards --game kaooa --second random --rounds 3";
    space.play("greedy", &format!("{common} --first greedy"));
    space.play("search", &format!("{common} --first alphabeta:depth=2"));
    space.write(
        "specs.csv",
        "\u{feff}Game;Spec\r\n\r\nKaooa;alphabeta:depth=2\r\nlen-choa;flat\r\n",
    );
    for (folder, specs) in [
        ("table", "{kaooa='alphabeta:depth=2'}"),
        ("file", "'specs.csv'"),
    ] {
        space.play(
            folder,
            &format!("{common} --first {{name='A',spec='greedy',by-game={specs}}}"),
        );
        assert_eq!(moves(folder, "leopards"), moves("greedy", "leopards"));
        assert_eq!(moves(folder, "kaooa"), moves("search", "kaooa"));
        space.exits(0, &format!("verify {folder}"));
    }
    space.says(
        2,
        &format!("run {common} --first {{spec='greedy',by-game={{kaoa='mcts'}}}}"),
        "kaooa",
    );
}

#[cfg(unix)]
#[test]
fn a_program_gets_its_budget_in_its_command() {
    let space = Workspace::new();
    space.write(
        "agent.sh",
        &format!("echo $1 >>budgets\n{}", include_str!("../data/agent.sh")),
    );
    let flags = "--game leopards:max-plies=6 --first {name='Mine',command=['sh','agent.sh','{budget}']} --second random --rounds 2";
    space.says(2, &format!("run {flags}"), "{budget}");
    space.play("run", &format!("{flags} --cpu-ms 0.01"));
    let last = space
        .read("budgets")
        .lines()
        .last()
        .unwrap()
        .parse::<u64>()
        .unwrap();
    assert!(
        space
            .read("run/experiment.toml")
            .contains(&format!("budget = {last}\n"))
    );
    space.says(
        0,
        &format!("run {flags} --cpu-ms 0.01 --out run --no-report"),
        "held 2 already",
    );

    // A changed program is timed anew, and gets no budget at which it fails.
    let limited = |most: u32| {
        space.write(
            "agent.sh",
            &include_str!("../data/agent.sh").replace(
                "    case $line in",
                &format!("    test $1 -le {most} || exit\n    case $line in"),
            ),
        )
    };
    limited(3);
    space.play(
        "limited",
        &format!(
            "{} --cpu-ms 900",
            flags
                .replace("--first", "--second")
                .replace("--second random", "--first random")
        ),
    );
    limited(1);
    let log = space.play("later", "limited --add-first greedy");
    assert!(
        space.read("later/experiment.toml").contains("budget = 1\n") && !log.contains(",forfeit,"),
        "{log}"
    );
}
