//! One result across several games.

use crate::workspace::{Record, Workspace, number};

const GAMES: &str =
    "--game leopards --game kaooa --game pentomino:board=6x6 --opening-plies 2 --rounds 30";

#[test]
fn the_overall_tables_follow_from_those_of_the_games() {
    let space = Workspace::new();
    let said = space.exits(
        0,
        &format!("run {GAMES} --agent random --agent alphabeta:depth=4 --agent greedy --out run"),
    );
    assert!(
        said.find("alphabeta:depth=4 is clearly the best").unwrap()
            < said.find("== leopards").unwrap()
    );
    let (overall, mut standings) = (
        space.records("run/overall.csv"),
        space.records("run/standings.csv"),
    );
    standings.retain(|row| row["side"] == "both");
    for row in &overall {
        let own = Vec::from_iter(standings.iter().filter(|own| own["agent"] == row["agent"]));
        let mean = |of: &dyn Fn(&Record) -> f64| own.iter().copied().map(of).sum::<f64>() / 3.0;
        assert!((number(row, "score") - mean(&|own| number(own, "score"))).abs() < 1e-9);
        let place = |own: &Record| {
            standings
                .iter()
                .filter(|other| {
                    other["game"] == own["game"] && number(other, "score") >= number(own, "score")
                })
                .count() as f64
        };
        assert!((number(row, "mean_rank") - mean(&place)).abs() < 1e-9);
        let width = |row: &_| number(row, "score_high") - number(row, "score_low");
        assert!(0.0 < width(row) && width(row) < mean(&width));
    }
    let (pairs, matches) = (
        space.records("run/overall-comparisons.csv"),
        space.records("run/comparisons.csv"),
    );
    assert_eq!((overall.len(), pairs.len()), (3, 3));
    for row in pairs {
        let score = |column| {
            number(
                overall
                    .iter()
                    .find(|own| own["agent"] == row[column])
                    .unwrap(),
                "score",
            )
        };
        assert!((number(&row, "difference") - (score("agent") - score("opponent"))).abs() < 1e-9);
        for (count, better) in [("better_in", "agent"), ("worse_in", "opponent")] {
            let wins = matches.iter().filter(|met| {
                ["agent", "opponent"]
                    .iter()
                    .all(|&key| met[key] == row[key])
                    && met["better"] == row[better]
            });
            assert_eq!(number(&row, count), wins.count() as f64);
        }
    }
    space.exits(0, "figures run");
    for file in [
        "charts/overall.svg",
        "charts/overall-cpu-time.png",
        "paper/overall.pdf",
        "paper/overall-table.tex",
    ] {
        assert!(space.path("run").join(file).exists(), "{file}");
    }
}

#[test]
fn copies_of_a_game_or_an_agent_are_no_evidence_and_one_game_has_no_overall_result() {
    let space = Workspace::new();
    let flags = "--agent random --agent greedy --opening-plies 2 --rounds 20";
    space.exits(0, &format!("run --game leopards {flags} --out one"));
    assert!(!space.path("one/overall.csv").exists());
    space.exits(
        0,
        &format!("run --game leopards --game {{name='overall',spec='leopards'}} {flags} --out two"),
    );
    let (alone, both) = (
        &space.records("one/standings.csv")[5],
        &space.records("two/overall.csv")[0],
    );
    assert!(
        ["agent", "score", "score_low", "score_high"]
            .iter()
            .all(|&column| alone[column] == both[column])
    );
    space.says(0, "run --game leopards --agent mcts:iterations=5 --agent mcts:iterations=5,minimax=0 --rounds 2", "names for one agent");
}

#[test]
fn only_agents_with_the_same_sides_are_compared() {
    let space = Workspace::new();
    space.exits(
        0,
        &format!("run {GAMES} --first random --first greedy --second alphabeta:depth=1 --out run"),
    );
    let pairs = space.records("run/overall-comparisons.csv");
    assert_eq!(
        (
            pairs.len(),
            &pairs[0]["opponent"][..],
            &pairs[0]["better_in"][..]
        ),
        (1, "greedy", "")
    );
    assert_eq!(space.records("run/overall.csv")[2]["mean_rank"], "1");
}
