//! The CSV files.

use pardal_stats::{expected_score, holm, wilson};

use crate::support::{CAPPED, FIRST, Row, SECOND, report, won_if};

const TWO: &str = "agents = ['a', 'b']\nrounds = 100\n";

#[track_caller]
fn assert_wilson(row: &Row, [low, high]: [&str; 2], successes: u64, trials: u64) {
    let expected = wilson(successes, trials).unwrap();
    assert!(
        (row.number(low) - expected.low).abs() < 1e-9,
        "{}",
        row.text(low)
    );
    assert!(
        (row.number(high) - expected.high).abs() < 1e-9,
        "{}",
        row.text(high)
    );
}

#[test]
fn the_columns_begin_as_promised() {
    let run = report(TWO, |_, _, _| FIRST);
    for (file, columns) in [
        (
            "win-rates.csv",
            "game,first,second,games,first_wins,draws,second_wins,first_win_rate,first_win_low,first_win_high,first_score,mean_plies,distinct_games,",
        ),
        (
            "standings.csv",
            "game,agent,side,role,games,wins,draws,losses,win_rate,score,score_low,score_high,",
        ),
        ("ratings.csv", "game,agent,side,role,elo,low,high,"),
    ] {
        assert!(run.read(file).starts_with(columns), "{file}");
    }
}

#[test]
fn each_table_counts_the_right_games_from_the_right_side() {
    let run = report(TWO, |round, first, second| match (first, second, round) {
        (0, 1, ..=60) => FIRST,
        (0, 1, ..=70) => CAPPED,
        (0, 1, ..=75) => ["second", "forfeit"],
        (1, 0, ..=20) | (0, 0, _) => FIRST,
        _ => SECOND,
    });
    let pairing = &run.rows("win-rates.csv")[1];
    assert_eq!(
        pairing.cells("first,second,games,first_wins,draws,second_wins,first_win_rate,first_score"),
        "a,b,100,60,10,30,0.6,0.65"
    );
    assert_eq!(
        pairing.cells("distinct_games,move_cap_draws,first_forfeits,second_forfeits,mean_captures"),
        "100,10,5,0,1"
    );
    assert_wilson(pairing, ["first_win_low", "first_win_high"], 60, 100);

    let columns = "agent,side,role,games,wins,draws,losses,score,forfeit_wins,forfeit_losses";
    let standings: Vec<_> = run
        .rows("standings.csv")
        .iter()
        .map(|row| row.cells(columns))
        .collect();
    assert_eq!(
        standings,
        [
            "a,first,tiger,100,60,10,30,0.65,0,5",
            "a,second,leopards,100,80,0,20,0.8,0,0",
            "a,both,both,200,140,10,50,0.725,0,5",
            "b,first,tiger,100,20,0,80,0.2,0,0",
            "b,second,leopards,100,30,10,60,0.35,5,0",
            "b,both,both,200,50,10,140,0.275,5,0",
        ]
    );
    assert_eq!(
        run.rows("comparisons.csv")[0].cells("agent,opponent,wins,draws,losses,difference,better"),
        "a,b,140,10,50,0.45,a"
    );
}

#[test]
fn ratings_recover_the_strengths_behind_the_results() {
    let (elo, advantage) = ([150.0, 0.0, -150.0], 100.0);
    let run = report(
        "agents = ['a', 'b', 'c']\nrounds = 500",
        |round, first, second| {
            won_if(
                round as f64 - 0.5 < 500.0 * expected_score(elo[first] - elo[second] + advantage),
            )
        },
    );
    for (index, row) in run.rows("ratings.csv").iter().enumerate() {
        let expected = elo[index / 3] + [advantage / 2.0, -advantage / 2.0, 0.0][index % 3];
        assert!(
            (row.number("elo") - expected).abs() < 2.0,
            "{}",
            row.cells("agent,side,elo")
        );
        assert!(row.number("low") < expected && expected < row.number("high"));
        if row.text("side") == "both" {
            assert!((row.number("first_advantage") - advantage).abs() < 2.0);
        }
    }
    let comparisons = run.rows("comparisons.csv");
    let column = |key| {
        comparisons
            .iter()
            .map(|row| row.number(key))
            .collect::<Vec<_>>()
    };
    for (found, expected) in column("holm_p_value")
        .into_iter()
        .zip(holm(&column("p_value")))
    {
        assert!((found - expected).abs() <= 1e-4 * expected);
    }
}

#[test]
fn perfect_scores_give_finite_ratings_that_average_zero() {
    let run = report(
        "agents = ['a', 'b', 'c']\nrounds = 50",
        |_, first, second| won_if(first <= second),
    );
    let rows = run.rows("ratings.csv");
    assert!(
        rows.iter()
            .all(|row| row.number("low") > -5000.0 && row.number("high") < 5000.0)
    );
    for overall in [false, true] {
        let rows = rows
            .iter()
            .filter(|row| (row.text("side") == "both") == overall);
        assert!(rows.map(|row| row.number("elo")).sum::<f64>().abs() < 1e-4);
    }
}

#[test]
fn games_that_an_opening_decides_count_once() {
    let keys = "agents = ['a', 'b', 'c', 'd']\nrounds = 50\nopening-plies = 2";
    let run = report(keys, |round, _, _| won_if(round <= 30));
    let as_first = &run.rows("standings.csv")[0];
    assert_eq!(as_first.cells("games,wins"), "150,90");
    assert_wilson(as_first, ["score_low", "score_high"], 30, 50);
    assert_wilson(
        &run.rows("win-rates.csv")[1],
        ["first_win_low", "first_win_high"],
        30,
        50,
    );
}

#[test]
fn a_listed_opening_counts_once_however_often_it_is_used() {
    let run = report(
        &format!("{TWO}openings = ['a1', 'a2', 'a3', 'b0', 'b1']"),
        |round, _, _| won_if(round % 5 < 3),
    );
    assert_wilson(
        &run.rows("win-rates.csv")[1],
        ["first_win_low", "first_win_high"],
        3,
        5,
    );
    assert_eq!(
        run.rows("comparisons.csv")[0].cells("clusters,games"),
        "5,200"
    );
    assert!(run.warnings().contains("only 5 openings"));

    let run = report(&format!("{TWO}openings = ['b0']"), |round, _, _| {
        won_if(round <= 60)
    });
    assert_wilson(
        &run.rows("win-rates.csv")[1],
        ["first_win_low", "first_win_high"],
        60,
        100,
    );
}

#[test]
fn listed_openings_get_a_table_of_their_own() {
    let run = report(
        &format!("{TWO}openings = ['a1', 'b0 a2']"),
        |round, first, _| won_if(round % 2 == 1 || first == 0),
    );
    let rows = run.rows("by-opening.csv");
    let cells: Vec<_> = rows
        .iter()
        .map(|row| {
            row.cells("opening,games,first_wins,draws,second_wins,first_score,mean_captures")
        })
        .collect();
    assert_eq!(cells, ["a1,200,200,0,0,1,1", "b0 a2,200,100,0,100,0.5,1"]);
    assert_wilson(&rows[1], ["low", "high"], 100, 200);
    assert!(run.has("charts/leopards-by-opening.png"));
    assert!(!report(TWO, |_, _, _| FIRST).has("by-opening.csv"));

    let alone = report(&format!("{TWO}openings = ['a1']"), |round, _, _| {
        won_if(round <= 60)
    });
    assert_wilson(&alone.rows("by-opening.csv")[0], ["low", "high"], 240, 400);
}

#[test]
fn swapping_sides_cancels_the_luck_of_the_opening() {
    let run = report(&format!("{TWO}opening-plies = 2"), |round, first, _| {
        won_if(if round <= 12 {
            first == 0
        } else {
            round % 2 == 0
        })
    });
    let comparison = &run.rows("comparisons.csv")[0];
    assert_eq!(
        comparison.cells("wins,losses,difference,better"),
        "112,88,0.12,a"
    );
    assert!(wilson(112, 200).unwrap().low < 0.5 && comparison.number("low") > 0.0);
}

#[test]
fn what_is_undefined_is_empty() {
    let run = report("agents = ['a']\nrounds = 3", |_, _, _| FIRST);
    assert_eq!(
        run.rows("standings.csv")[0].cells("games,win_rate,score,score_low"),
        "0,,,"
    );
    assert_eq!(run.read("comparisons.csv").lines().count(), 1);

    let run = report(
        "first = ['a', 'b']\nsecond = ['c']\nrounds = 10",
        |round, _, _| won_if(round < 8),
    );
    let sides: Vec<_> = run
        .rows("ratings.csv")
        .iter()
        .map(|row| row.cells("agent,side,first_advantage"))
        .collect();
    assert_eq!(
        sides,
        [
            "a,first,",
            "a,both,",
            "b,first,",
            "b,both,",
            "c,second,",
            "c,both,"
        ]
    );
}

#[test]
fn copies_of_a_perfect_score_raise_no_lower_limit() {
    // The lead of `c` over the one other agent is its rating over the share of the field they are.
    let least_lead = |others: &str, share: f64| {
        let keys = format!("agents = ['c', {others}]\nrounds = 100");
        let run = report(&keys, |round, first, second| match (first, second) {
            (0, 1..) | (1.., 0) => won_if(first == 0),
            _ => won_if(round % 2 == 0),
        });
        run.rows("ratings.csv")[2].number("low") / share
    };
    let alone = least_lead("'a'", 1.0 / 2.0);
    let twins = least_lead("'a', { name = 'b', spec = 'a' }", 2.0 / 3.0);
    assert!(0.0 < twins && twins <= alone, "{twins} {alone}");
}
