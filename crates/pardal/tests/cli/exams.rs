//! What `grade` gives for a paper.

use std::collections::HashSet;

use crate::workspace::{Record, Workspace, number};

fn on_both_sides(space: &Workspace, folder: &str) -> Vec<Record> {
    let mut rows = space.records(&format!("{folder}/grade.csv"));
    rows.retain(|row| row["side"] == "both");
    rows
}

#[test]
fn agents_play_on_and_are_compared_position_by_position() {
    let space = Workspace::new();
    let command = "grade --game leopards-large --agent random --agent alphabeta:depth=4 --agent perfect --positions 150 --play-on 60";
    space.exits(0, &format!("{command} --out one --threads 1"));
    space.exits(0, &format!("{command} --out two --threads 3"));
    assert_eq!(
        space.read("one/grade-comparisons.csv"),
        space.read("two/grade-comparisons.csv")
    );
    assert_eq!(space.records("one/grade.csv")[0]["played_on"], "30");
    let rows = on_both_sides(&space, "one");
    let [random, search, perfect] = [0, 1, 2].map(|agent| number(&rows[agent], "kept_rate"));
    assert!(random < search && search < 1.0 - number(&rows[1], "blunder_rate") && perfect == 1.0);
    assert!(number(&rows[1], "nodes") > 10.0 && number(&rows[1], "cpu_ms") > 0.0);

    let (answers, tests) = (
        space.records("one/grade-positions.csv"),
        space.records("one/grade-comparisons.csv"),
    );
    let alone = |[one, other]: [usize; 2]| {
        answers
            .chunks(3)
            .filter(|own| own[one]["blunder"] > own[other]["blunder"])
            .count() as u64
    };
    let expected = pardal_stats::sign_test(alone([0, 1]), alone([1, 0]));
    assert!((number(&tests[0], "p_value") / expected - 1.0).abs() < 1e-4);
    assert!((number(&tests[3], "difference") - (random - search)).abs() < 1e-9);
    let verdicts = [0, 3].map(|row| [&tests[row]["measure"][..], &tests[row]["better"]]);
    assert_eq!(
        verdicts,
        [
            ["blunders", "alphabeta:depth=4"],
            ["kept", "alphabeta:depth=4"]
        ]
    );
}

#[test]
fn no_seed_brings_a_board_of_the_test_into_the_training() {
    let space = Workspace::new();
    let boards = |flags: &str| {
        let table = space
            .command(&format!(
                "positions --game hare-and-hounds --count 150 {flags}"
            ))
            .output()
            .unwrap()
            .stdout;
        space.write("set.csv", &String::from_utf8(table).unwrap());
        HashSet::<String>::from_iter(
            space
                .records("set.csv")
                .into_iter()
                .map(|row| row["board"].clone()),
        )
    };
    assert!(!boards("--seed 1").is_disjoint(&boards("--seed 2")));
    assert!(boards("--part test").is_disjoint(&boards("--part Train --seed 2")));
    let grade = "grade --game hare-and-hounds --agent random --play-on 0";
    space.says(
        2,
        &format!("{grade} --position-file set.csv --part test"),
        "none of the positions",
    );
    space.exits(0, &format!("{grade} --positions 40 --part test --out test"));
    space.says(
        2,
        &format!("{grade} --position-file test/grade-positions.csv --part train"),
        "none of the positions",
    );
}

#[test]
fn a_file_of_positions_is_graded_without_repeats_and_those_that_allow_no_blunder() {
    let space = Workspace::new();
    let grade = "grade --game leopards --agent greedy";
    space.exits(0, &format!("{grade} --positions 20 --out drawn"));
    let mut lines = Vec::from_iter(
        space
            .records("drawn/grade-positions.csv")
            .into_iter()
            .map(|row| row["moves"].clone()),
    );
    lines.retain(|moves| !moves.is_empty());
    space.write(
        "mine.txt",
        &format!(
            "\u{feff}{}\r\n\r\n{}\r\nb0\r\n",
            lines.join("\r\n"),
            lines[0]
        ),
    );
    space.says(
        0,
        &format!("{grade} --position-file mine.txt --out mine"),
        "the others repeat a board",
    );
    let graded = space.records("mine/grade-positions.csv");
    assert!(
        graded
            .iter()
            .map(|row| &row["moves"])
            .take(lines.len())
            .eq(&lines)
    );
    space.write("bad.txt", "# position, moves\nb0 b0\n");
    space.says(2, &format!("{grade} --position-file bad.txt"), "line 2");
}

#[test]
fn a_grading_keeps_its_budgets_and_its_figures_follow_it() {
    let space = Workspace::new();
    let command = "grade --game leopards --agent mcts --agent greedy --cpu-ms 0.02/0.05 --positions 40 --out graded";
    let budgets = || {
        Vec::from_iter(
            on_both_sides(&space, "graded")
                .into_iter()
                .map(|row| row["budget"].clone()),
        )
    };
    space.exits(0, &format!("{command} --play-on 0"));
    let before = budgets();
    assert_eq!(before.iter().filter(|own| !own.is_empty()).count(), 2);
    space.says(0, "figures graded --text 9pt", "leopards-grade-cpu-time");
    let pdf = std::fs::read(space.path("graded/paper/leopards-grade.pdf")).unwrap();
    assert!(!String::from_utf8_lossy(&pdf).contains("/FontFile"));
    space.says(0, &format!("{command} --play-on 10"), "grade.csv.saved-1");
    assert_eq!(budgets(), before);
    assert!(space.path("graded/paper/leopards-grade-kept.pdf").exists());
    space.says(2, "figures graded --anchor greedy", "only a run");
    space.says(2, "figures graded --text 30pt", "5pt to 14pt");
}

#[test]
fn figures_take_a_training_and_a_grading_with_only_blunders() {
    let space = Workspace::new();
    crate::promises::copy_all(
        &crate::promises::kept("training-1"),
        &space.path("training"),
    );
    space.says(0, "figures training", "scores");
    space.write("old/grade.csv", "game,agent,side,role,decisions,blunders,blunder_rate,blunder_low,blunder_high,from_ply\nkaooa,A,first,crows,9,3,,,,1\n");
    space.says(0, "figures old", "kaooa-grade");
    space.says(2, "figures old/paper", "a run, a grading or a training");
}

#[test]
fn a_pressing_perfect_player_never_blunders_and_scores_more() {
    let space = Workspace::new();
    let agents = "--first perfect --first perfect:nodes=2000 --second greedy";
    space.exits(0, &format!("run --game leopards-large {agents} --opening-plies 4 --opening-value drawn --rounds 60 --out run"));
    let rows = space.records("run/win-rates.csv");
    assert!(number(&rows[1], "first_score") > number(&rows[0], "first_score"));
    space.exits(0, "grade --game leopards-large --game pentomino:board=6x6 --agent perfect:nodes=50 --positions 100 --play-on 20 --out graded");
    assert!(
        on_both_sides(&space, "graded")
            .iter()
            .all(|row| row["blunders"] == "0" && row["kept_rate"] == "1")
    );
}
