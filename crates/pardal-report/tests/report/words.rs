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
    assert_says(
        &run.read("report.html"),
        "head to head these games cannot tell it apart from b and c. In its hardest match, a won 42 games and b won 38.",
    );
    assert_says(
        &run.read("report.html"),
        "</a>: a leads, but does not clearly beat 2 others.",
    );
    assert_says(&run.read("report.html"), "Neither side is clearly favoured");
    assert!(
        run.rows("comparisons.csv")
            .iter()
            .all(|row| row.text("better").is_empty())
    );
}

/// As in the baseline's leopards: `b` does better against `a`, and `c` edges out `b`.
#[test]
fn a_clear_but_tiny_lead_is_called_nearly_level_with_its_size() {
    let run = report(
        "agents = ['a', 'b', 'c']\nrounds = 1000\nopening-plies = 2\nself-play = false",
        |round, first, second| match (first, second) {
            (1, 0) => FIRST,
            (2, 0) => won_if(round > 100),
            (2, 1) => won_if(round <= 8),
            _ => SECOND,
        },
    );
    assert_eq!(run.rows("comparisons.csv")[2].text("better"), "c");
    let page = run.read("report.html");
    assert_says(&page, "</a>: b and c are nearly level.");
    assert_says(
        &page,
        "Against each other, b won 992 games and c won 1,008. That gap is small, but more than chance.",
    );
    assert!(!page.contains("highest rating"));
}

#[test]
fn a_real_defeat_of_the_highest_rated_is_told_with_its_size() {
    let run = report(
        "agents = ['a', 'b', 'c']\nrounds = 200",
        |round, first, second| match (first, second) {
            (1, 0) => FIRST,
            (2, 0) => won_if(round <= 20),
            (2, 1) => won_if(round <= 40),
            _ => SECOND,
        },
    );
    let page = run.read("report.html");
    assert_says(&page, "</a>: b is rated highest, but loses to c.");
    assert_says(&page, "b won 160 games and c won 240.");
}

#[test]
fn an_exact_tie_names_no_leader() {
    let run = report(THREE, |_, first, second| won_if(second == 0 && first > 0));
    let page = run.read("report.html");
    assert_says(&page, "</a>: b and c tie for first place.");
    assert_says(
        &page,
        "b and c share the highest rating. In all, each scores ",
    );
    assert_says(&page, "the order is b and c level (+");
    assert_says(&page, "b and c shared the best score");

    let all = report(&format!("{THREE}openings = ['b0', 'a1']"), |_, _, _| FIRST);
    let page = all.read("report.html");
    assert_says(&page, "</a>: 3 agents tie for first place.");
    assert_says(&page, "a, b and c each reached 100%");
    assert_says(&page, "is 100% after each");
    assert!(!page.contains("the order is") && !page.contains("has the highest"));
}

#[test]
fn with_fixed_sides_the_headline_is_the_first_sides_score() {
    let run = report(
        "first = ['a']\nsecond = ['b']\nrounds = 4",
        |round, _, _| won_if(round > 1),
    );
    assert_says(
        &run.read("report.html"),
        "</a>: Playing as tiger scores 75.0% (",
    );
}

#[test]
fn an_agent_with_one_side_is_compared_on_that_side_alone() {
    let keys = "first = ['a', 'b']\nsecond = ['a', 'b', 'c']\nrounds = 50";
    let run = report(keys, |_, first, second| won_if(first >= second));
    let page = run.read("report.html");
    assert_says(&page, "as leopards, c reached the best score: 100%");
    assert_says(
        &page,
        "Among the agents that play both sides: b is stronger than a",
    );
    assert!(!page.contains("clearly beat") && !page.contains("cannot tell it apart"));
}

#[test]
fn the_agents_of_a_side_are_compared_against_the_same_opponents() {
    let end = |round, first, _| won_if(round <= [43, 73][first]);
    let run = report("first = ['a', 'b']\nsecond = ['b']\nrounds = 100", end);
    let best = "Playing as tiger, b reached the best score: 73.0% (";
    assert_says(&run.read("report.html"), &format!("</a>: {best}"));
    assert_says(&run.summary.to_string(), best);

    // `b` is spared the strongest opponent, which is itself.
    let keys = "first = ['a', 'b']\nsecond = ['b', 'c']\nrounds = 100\nself-play = false";
    let run = report(keys, |round, first, second| {
        won_if(round <= [[0, 10, 90], [0, 0, 70]][first][second])
    });
    assert_says(
        &run.read("report.html"),
        "as tiger, a has the highest rating",
    );
}

#[test]
fn the_verdict_on_the_sides_agrees_with_the_interval_beside_it() {
    let mut seen = [0; 2];
    for wins in (20..=40).step_by(4) {
        let run = report(THREE, |round, first, second| match first == second {
            true => won_if(round <= wins),
            false => won_if(first > second),
        });
        let page = run.read("report.html");
        let (_, interval) = page
            .split_once("the agent playing as tiger scores ")
            .unwrap();
        let low: f64 = interval.split(['(', '–']).nth(1).unwrap().parse().unwrap();
        let is_even = page.contains("Neither side is clearly favoured");
        assert!(low == 50.0 || is_even == (low < 50.0), "{wins}: {low}");
        seen[usize::from(is_even)] += 1;
    }
    assert!(!seen.contains(&0), "{seen:?}");

    let keys = "first = ['a', 'b']\nsecond = ['b']\nrounds = 100";
    let run = report(keys, |round, first, _| won_if(first == 1 && round <= 50));
    let summary = run.summary.to_string();
    assert_says(
        &summary,
        "Neither side is clearly favoured. Allowing for who plays it",
    );
}

#[test]
fn a_right_to_left_name_is_isolated_in_a_terminal_and_bare_in_a_csv_file() {
    let name = "\u{5d1}\u{5d5}\u{5d8} 2";
    let keys = format!("agents = [{{ name = '{name}', spec = 'a' }}, 'b']\nrounds = 5");
    let run = report(&keys, |_, first, _| won_if(first == 0));
    let summary = run.summary.to_string();
    let isolated = summary.matches(&format!("\u{2068}{name}\u{2069}")).count();
    for file in [
        "win-rates.csv",
        "comparisons.csv",
        "tables/leopards-standings.tex",
    ] {
        assert!(!run.read(file).contains('\u{2068}'), "{file}");
    }
    assert!(isolated > 2 && isolated == summary.matches(name).count());
    assert_eq!(run.rows("standings.csv")[0].text("agent"), name);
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
    assert_says(&run.warnings(), "opening-plies");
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
