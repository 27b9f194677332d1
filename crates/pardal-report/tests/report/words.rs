//! Findings, warnings and the terminal's summary.

use crate::support::{CAPPED, FIRST, SECOND, assert_says, report, won_if};

const THREE: &str = "agents = ['a', 'b', 'c']\nrounds = 40\n";

#[test]
fn a_clear_winner_is_named_and_nothing_is_warned_of() {
    let run = report(THREE, |_, first, second| won_if(first >= second));
    assert_eq!(run.warnings(), "");
    let summary = run.summary.to_string();
    assert_says(&summary, "c is the strongest");
    assert_says(
        &summary,
        "row's agent as tiger, against the column's as leopards",
    );
    let cells: Vec<_> = summary
        .lines()
        .find(|line| line.starts_with("  b "))
        .unwrap()
        .split_whitespace()
        .collect();
    assert_eq!(cells, ["b", "40-0-0", "40-0-0", "0-0-40"]);
    assert_says(&summary, "report.html");
}

#[test]
fn a_lead_within_chance_is_not_called_one() {
    let run = report(THREE, |round, first, _| {
        won_if(round <= if first == 0 { 22 } else { 20 })
    });
    assert_says(&run.read("report.html"), "cannot tell it apart from");
    assert_says(&run.read("report.html"), "Neither side is clearly favoured");
    assert!(
        run.rows("comparisons.csv")
            .iter()
            .all(|row| row.text("better").is_empty())
    );
}

#[test]
fn a_ring_of_wins_is_warned_of() {
    let run = report(THREE, |_, first, second| won_if((first + 1) % 3 == second));
    let warning = "not transitive: a beats b, which beats c, which beats a";
    assert_says(&run.warnings(), warning);
    assert_says(&run.read("report.html"), warning);

    let fixed = report(
        "first = ['a', 'b']\nsecond = ['c', 'd']\nrounds = 20",
        |_, first, second| won_if(first + 2 == second),
    );
    assert_says(
        &fixed.warnings(),
        "a as tiger beats c as leopards, which beats b as tiger",
    );
}

#[test]
fn repeated_games_bring_the_advice_to_use_openings() {
    let mut run = report("agents = ['a']\nrounds = 30", |_, _, _| FIRST);
    run.edit("games.csv", |log| {
        let rows = (1..=30).map(|round| {
            format!(
                "leopards,{round},a,a,first,too-few,1,0,0,a{}\n",
                1 + round % 2
            )
        });
        format!(
            "{}\n{}",
            log.lines().next().unwrap(),
            rows.collect::<String>()
        )
    });
    assert_eq!(run.rows("win-rates.csv")[0].text("distinct_games"), "2");
    assert_says(&run.warnings(), "2 distinct in 30");
    assert_says(&run.warnings(), "--opening-plies");
}

#[test]
fn capped_draws_and_forfeits_are_told_apart() {
    let run = report(
        "first = ['a']\nsecond = ['b']\nrounds = 4",
        |round, _, _| [FIRST, SECOND, CAPPED, ["first", "forfeit"]][round as usize - 1],
    );
    assert_says(
        &run.summary.to_string(),
        "1 (25.0%) was drawn by the move cap and 1 (25.0%) was forfeited",
    );
    assert_says(&run.warnings(), "b forfeited 1 game");
    assert_says(&run.read("charts/leopards-lengths.svg"), "forfeited");
}

#[test]
fn an_unfinished_run_is_reported_as_far_as_it_goes() {
    let mut run = report(THREE, |_, _, _| FIRST);
    for rows in [13, 4, 1, 0] {
        run.edit("games.csv", |log| {
            log.split_inclusive('\n').take(rows + 1).collect()
        });
        assert_says(&run.warnings(), &format!("has {rows} of 360 games"));
        assert_eq!(
            run.rows("win-rates.csv")
                .iter()
                .map(|row| row.number("games"))
                .sum::<f64>(),
            rows as f64
        );
        assert!(!run.read("ratings.csv").contains("NaN"));
    }
}

#[test]
fn a_sample_with_an_illegal_move_is_named() {
    let mut run = report("agents = ['a']\nrounds = 1", |_, _, _| FIRST);
    run.edit("games.csv", |log| log.replace(",0,1,", ",0,1,</script> "));
    assert_says(&run.warnings(), "row 1 of games.csv, move 1");
    assert_eq!(run.read("report.html").matches("</script>").count(), 3);
}
