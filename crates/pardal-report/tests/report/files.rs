//! Charts, exported tables and the page.

use std::fs;

use pardal_core::Control;
use pardal_pentomino::{Pentomino, Variant};
use pardal_report::first_moves::Export;
use pardal_solve::{FirstMoves, PentominoSolver};

use crate::support::{CAPPED, FIRST, HOSTILE, SECOND, assert_says, folder, report, won_if, write};

#[test]
fn every_chart_and_table_comes_in_both_formats() {
    let run = report("agents = ['a', 'b']\nrounds = 5", |_, _, _| FIRST);
    for kind in ["win-rates", "standings", "ratings", "lengths"] {
        assert!(run.has(&format!("charts/leopards-{kind}.png")), "{kind}");
        assert_says(
            &run.read("report.html"),
            &run.read(&format!("charts/leopards-{kind}.svg")),
        );
    }
    for kind in ["win-rates", "standings", "ratings", "comparisons"] {
        assert_says(&run.read(&format!("tables/leopards-{kind}.md")), "| a ");
        assert_says(
            &run.read(&format!("tables/leopards-{kind}.tex")),
            "\\bottomrule",
        );
    }
}

#[test]
fn the_matrix_prints_the_score_that_it_colours() {
    let run = report(
        "first = ['a']\nsecond = ['b', 'c']\nrounds = 10",
        |round, _, second| {
            if second == 2 && round <= 4 {
                SECOND
            } else {
                CAPPED
            }
        },
    );
    let chart = run.read("charts/leopards-win-rates.svg");
    let lines = Vec::from_iter(chart.lines());
    for text in ["50.0%", "100% drawn", "30.0%", "60% drawn"] {
        assert!(lines.contains(&text), "{text}");
    }
    assert!(!lines.contains(&"0%"));
    assert_says(&chart, "points scored");

    let agents = Vec::from_iter((1..=16).map(|n| n.to_string())).join("/");
    let many = report(
        &format!("agents = ['a:n={agents}']\nrounds = 100"),
        |_, _, _| CAPPED,
    );
    assert_says(&many.summary.to_string(), "   50   50   50\n");
}

#[test]
fn a_hostile_name_stays_text() {
    let run = report(
        &format!("agents = [{{ name = '{HOSTILE}', spec = 'a' }}, 'b']\nrounds = 5"),
        |_, first, _| won_if(first == 0),
    );
    assert_eq!(run.rows("standings.csv")[0].text("agent"), HOSTILE);
    for file in [
        "report.html",
        "charts/leopards-standings.svg",
        "tables/leopards-ratings.md",
        "tables/leopards-ratings.tex",
    ] {
        assert!(!run.read(file).contains("<b>"), "{file}");
        assert_says(&run.read(file), "=1+1");
    }
}

#[test]
fn sweeps_get_charts_of_their_own() {
    let keys = "games = ['leopards:max-plies=50/100']\nagents = ['a:n=1/10/100', 'b:style=x/y,c=1/2']\nrounds = 4";
    let run = report(keys, |_, first, second| won_if(first > second));
    assert_says(
        &run.read("charts/leopards-max-plies-50-sweep-a-n.svg"),
        "n (log scale)",
    );
    assert_says(
        &run.read("charts/leopards-max-plies-50-sweep-b-style.svg"),
        "style=y",
    );
    assert_says(
        &run.read("charts/leopards-max-plies-100-sweep-b-c.svg"),
        "style=y",
    );
    assert_says(
        &run.read("charts/sweep-leopards-max-plies.svg"),
        "all pairings",
    );
}

#[test]
fn cpu_time_is_charted_only_while_it_is_current() {
    let mut run = report(
        "agents = ['a:n=1/2', 'b:n=1/2']\nrounds = 10",
        |round, first, second| won_if(round + first as u64 > 5 + second as u64),
    );
    let rows = [("a:n=1", 1), ("a:n=2", 100), ("b:n=1", 1), ("b:n=2", 100)]
        .map(|(agent, seconds)| format!("leopards,{agent},first,1000,{seconds},5,160\n"));
    run.edit("timing.csv", |_| {
        format!(
            "game,agent,side,moves,cpu_seconds,nodes,log_rows\n{}",
            rows.concat()
        )
    });
    assert_says(
        &run.read("charts/leopards-cpu-time.svg"),
        "CPU time per move",
    );
    assert_says(
        &run.read("report.html"),
        "At an equal 10 ms of CPU time a move, b:n=1&#x2f;2 is rated",
    );

    run.edit("timing.csv", |timing| timing.replace(",160", ",16"));
    assert!(!run.has("charts/leopards-cpu-time.png") && !run.has("tables/leopards-cpu-time.md"));
    assert_says(&run.warnings(), "timing.csv");
}

#[test]
fn a_second_report_gives_the_same_bytes() {
    let mut run = report(
        "agents = ['a', 'b']\nrounds = 20\nopening-plies = 1",
        |round, _, _| won_if(round % 3 == 0),
    );
    let before = run.read("report.html");
    run.edit("games.csv", |log| {
        format!("\u{feff}{}", log.replace('\n', "\r\n"))
    });
    assert!(run.read("report.html") == before);
}

#[test]
fn the_page_of_a_huge_field_stays_under_five_megabytes() {
    let sweep: Vec<_> = (1..=100).map(|n| n.to_string()).collect();
    let run = report(
        &format!("agents = ['a:n={}']\nrounds = 2", sweep.join("/")),
        |_, first, second| won_if(first > second),
    );
    let page = run.read("report.html");
    assert!(page.len() < 5_000_000, "{}", page.len());
    assert_says(&page, "Too long for this page");
    assert_says(&page, "Standings in leopards");
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let folder = folder(
        "games = ['leopards']\nagents = ['a']\nrounds = 1",
        |_, _, _| FIRST,
    );
    fs::write(folder.path().join("charts"), "in the way").unwrap();
    let error = write(&folder).unwrap_err();
    assert!(!error.is_bad_input());
    assert_says(&error.to_string(), "leopards-win-rates.svg");
}

#[test]
fn an_unfinished_table_of_first_moves_does_not_replace_a_finished_one() {
    let folder = tempfile::tempdir().unwrap();
    let table = || fs::read_to_string(folder.path().join("pentomino-openings.csv")).unwrap();
    let game = Pentomino::new(Variant::Shared, "5x3".parse().unwrap());
    let solve = |watch: &(dyn Fn() + Sync)| {
        let export = Export::new(folder.path());
        let update = |moves: &FirstMoves| export.update(moves).map(|_| watch());
        let moves = PentominoSolver::new(&game)
            .first_moves(&Control::default(), &update)
            .unwrap();
        export.write(&moves.unwrap()).unwrap();
    };
    let unfinished = std::sync::OnceLock::new();
    solve(&|| drop(unfinished.set(table())));
    let finished = table();
    assert_ne!(unfinished.get(), Some(&finished));
    solve(&|| assert_eq!(table(), finished));
}

#[test]
fn a_chart_of_openings_goes_once_they_are_too_many() {
    let drops = ["b0", "a1", "b1", "c1", "a2", "b2", "c2"];
    let pairs = drops
        .iter()
        .flat_map(|one| drops.iter().map(move |other| [*one, *other]));
    let lines: Vec<_> = pairs
        .filter(|[one, other]| one != other)
        .map(|pair| pair.join(" "))
        .collect();
    let mut run = report(
        &format!("agents = ['a']\nrounds = 41\nopenings = {lines:?}"),
        |_, _, _| FIRST,
    );
    let whole = run.read("games.csv");
    run.edit("games.csv", |log| {
        log.split_inclusive('\n').take(41).collect()
    });
    assert!(run.has("charts/leopards-by-opening.svg"));
    run.edit("games.csv", |_| whole);
    assert!(!run.has("charts/leopards-by-opening.svg") && run.has("tables/leopards-by-opening.md"));
}
