use serde_json::Value;

use crate::workspace::Workspace;

const RACE: &str = "tune --game leopards-large:max-plies=40 --agent alphabeta:depth=1/2/4,eval=none/standard --against greedy --rounds 64";

#[test]
fn the_best_entry_wins_after_the_hopeless_are_dropped_and_is_scored_on_other_games() {
    let space = Workspace::new();
    let json = |flags: &str| -> Value {
        serde_json::from_slice(
            &space
                .command(&format!("{RACE} --json {flags}"))
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    let found = json("--out race");
    assert_eq!(found[0]["spec"], "alphabeta:depth=4,eval=standard");
    assert!(found[0]["score_low"].as_f64().unwrap() > 0.5);
    let race = space.records("race/race.csv");
    assert_eq!((race.len(), &race[5]["rounds"][..]), (6, "16"));
    let seed = |folder: std::fs::DirEntry| {
        pardal_tournament::Folder::open(folder.path())
            .unwrap()
            .experiment()
            .seed()
    };
    let seeds = std::fs::read_dir(space.path("race/matches"))
        .unwrap()
        .flatten()
        .map(seed);
    assert_eq!(seeds.filter(|&seed| seed != 1).count(), 1);
    assert_eq!(json("--out other --threads 1"), found);
    assert_ne!(json("--seed 2"), found);

    // A race that was cut short goes on to the same end.
    space.exits(0, &format!("{} --out longer", RACE.replace("64", "16")));
    assert_eq!(json("--out longer"), found);
    assert_eq!(json("--out longer"), found);
    assert!(space.path("longer/tune.csv.saved-1").exists());
    space.says(2, &format!("{RACE} --seed 3 --out race"), "other results");
    space.exits(0, "run --game leopards-large:max-plies=40 --agent {spec='mcts',by-game='race/tune.csv'} --rounds 1");
}

#[test]
fn at_equal_cost_the_rival_is_the_default_and_the_folder_keeps_the_result() {
    let space = Workspace::new();
    let command = "tune --game len-choa:max-plies=20 --agent mcts:c=0.3/3,minimax=0 --cpu-ms 0.02 --rounds 20";
    let first = space.command(command).output().unwrap().stdout;
    let text = String::from_utf8_lossy(&first);
    assert!(
        text.contains("against mcts in") && !text.contains("iterations"),
        "{text}"
    );
    assert_eq!(space.command(command).output().unwrap().stdout, first);
    space.says(
        2,
        &format!("{command} --against mcts:c=1/2"),
        "--against takes one agent",
    );
}

#[cfg(unix)]
#[test]
fn a_program_may_be_an_entry_and_the_rival() {
    let space = Workspace::new();
    space.write("agent.sh", include_str!("../data/agent.sh"));
    let mine = "{name='Mine',command=['sh','agent.sh']}";
    space.says(0, &format!("tune --game leopards:max-plies=6 --agent {mine} --agent random --against {mine} --rounds 20"), "against Mine");
}
