use pardal_stats::gsprt_llr;
use serde_json::Value;

use crate::workspace::Workspace;

const CLOSE: &str = "--game leopards --agent mcts:iterations=40 --agent mcts:iterations=10";

fn sprt(space: &Workspace, arguments: &str) -> Value {
    let output = space
        .command(&format!("sprt {arguments} --json"))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn it_stops_at_the_first_pair_past_a_bound_at_any_thread_count() {
    let space = Workspace::new();
    let test = format!("{CLOSE} --elo0 -10 --elo1 30");
    let result = sprt(&space, &format!("{test} --threads 4 --out run"));
    assert_eq!(result, sprt(&space, &format!("{test} --threads 1")));
    assert_eq!(result["decision"], "H1");

    let (mut counts, mut ratios) = ([0; 5], Vec::new());
    for pair in space.records("run/games.csv").chunks(2) {
        assert_eq!(pair[0]["moves"][..5], pair[1]["moves"][..5], "one opening");
        assert_eq!(pair[0]["first"], pair[1]["second"], "sides swapped");
        let points = |winner: &str, side| {
            if winner == "draw" {
                1
            } else {
                2 * usize::from(winner == side)
            }
        };
        counts[points(&pair[0]["winner"], "first") + points(&pair[1]["winner"], "second")] += 1;
        ratios.push(gsprt_llr(&counts, -10.0, 30.0));
    }
    assert_eq!(result["pairs"], ratios.len());
    let last = ratios.pop().unwrap();
    assert!((result["llr"].as_f64().unwrap() - last).abs() < 1e-9);
    assert!(last >= 19f64.ln() && ratios.iter().all(|llr| llr.abs() < 19f64.ln()));
    space.exits(0, "verify run");
}

#[test]
fn a_test_that_ran_out_of_pairs_can_be_continued() {
    let space = Workspace::new();
    let test = format!("{CLOSE} --elo0 0 --elo1 40");
    let short = sprt(&space, &format!("{test} --max-pairs 3 --out run"));
    assert_eq!(
        (&short["decision"], &short["pairs"]),
        (&"inconclusive".into(), &3.into())
    );
    assert_eq!(
        sprt(&space, &format!("{test} --out run")),
        sprt(&space, &test)
    );
}

#[test]
fn one_sided_results_give_a_finite_decision() {
    let space = Workspace::new();
    for (game, agents, decision) in [
        ("leopards", "--agent perfect --agent random", "H1"),
        ("leopards", "--agent random --agent perfect", "H0"),
        (
            "leopards:max-plies=4",
            "--agent random --agent greedy",
            "H0",
        ),
    ] {
        let result = sprt(
            &space,
            &format!("--game {game} {agents} --elo0 0 --elo1 50"),
        );
        assert_eq!(result["decision"], decision);
        assert!(result["llr"].is_f64());
    }
    space.says(
        0,
        &format!("sprt {CLOSE} --elo0 0 --elo1 5 --max-pairs 1"),
        "pentanomial, logistic Elo",
    );
}

#[test]
fn bad_settings_are_refused() {
    let space = Workspace::new();
    for (flags, reason) in [
        ("--agent greedy --elo0 5 --elo1 5", "greater than --elo0"),
        ("--agent greedy --elo0 nan --elo1 5", "from -2000 to 2000"),
        ("--agent greedy --elo0 0 --elo1 5 --alpha 0", "--alpha"),
        ("--agent greedy --elo0 0 --elo1 5 --beta nan", "--beta"),
        (
            "--agent greedy --elo0 0 --elo1 5 --max-pairs 0",
            "--max-pairs",
        ),
        ("--agent mcts:c=1/2 --elo0 0 --elo1 5", "sweep"),
        ("--elo0 0 --elo1 5", "two agents"),
    ] {
        space.says(
            2,
            &format!("sprt --game leopards --agent random {flags}"),
            reason,
        );
    }
}

#[test]
fn a_test_that_uses_its_openings_again_says_so() {
    let space = Workspace::new();
    space.write("book.txt", "b0\na1\nc3\n");
    let test = "sprt --game leopards --agent greedy --agent random --elo0 0 --elo1 5 \
                --opening-file book.txt --max-pairs";
    space.says(0, &format!("{test} 4"), "4 pairs were played from 3 listed");
    assert!(!space.exits(0, &format!("{test} 3")).contains("listed"));
}
