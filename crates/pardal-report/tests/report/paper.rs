//! Figures and tables for a paper.

use std::fs;

use pardal_core::Error;
use pardal_report::paper::{self, Written};
use pardal_tournament::Folder;

use crate::support::{FIRST, HOSTILE, Run, assert_says, leopards, report, won_if};

fn figures(run: &Run, width: &str, anchor: Option<&str>) -> Result<Written, Error> {
    let folder = Folder::open(run.folder.path())?;
    let games = vec![leopards(); folder.experiment().games().len()];
    paper::write(&folder, &games, width.parse().unwrap(), anchor)
}

/// Agents whose chances against each other follow their ratings, on either side.
fn field(ratings: &[f64]) -> Run {
    let names = &["a", "b", "c", "d"][..ratings.len()];
    report(
        &format!("agents = {names:?}\nrounds = 400"),
        |round, first, second| {
            let chance = pardal_stats::expected_score(ratings[first] - ratings[second]);
            won_if(((round * 7 + first as u64 * 131) % 400) as f64 + 0.5 < 400.0 * chance)
        },
    )
}

/// The cell of an agent's rating on a side, in the table of ratings.
fn rating(run: &Run, agent: &str, side: &str) -> String {
    let table = run.read("paper/leopards-ratings-table.tex");
    let row = table
        .lines()
        .find_map(|line| line.strip_prefix(&format!("{agent} & {side} & ")));
    row.unwrap().trim_end_matches(r" \\").to_owned()
}

#[test]
fn anchored_ratings_agree_between_runs_with_different_fields() {
    let runs = [field(&[0.0, 100.0]), field(&[0.0, 100.0, 300.0, 400.0])];
    let of_b = |run: &Run, anchor| -> f64 {
        figures(run, "8.4cm", anchor).unwrap();
        let cell = rating(run, "b", "both").replace("$-$", "-");
        cell.split(' ').next().unwrap().parse().unwrap()
    };
    assert!(of_b(&runs[0], None) - of_b(&runs[1], None) > 140.0);
    for run in &runs {
        let before = run.read("ratings.csv");
        assert!((of_b(run, Some("A")) - 100.0).abs() <= 2.0);
        for side in ["tiger", "leopards", "both"] {
            assert_eq!(rating(run, "a", side), "0");
        }
        assert_says(&run.read("paper/leopards-ratings.tex"), "put a at 0");
        assert_says(&run.read("paper/games-table.tex"), "put a at 0");
        assert_eq!(run.read("ratings.csv"), before);
    }
    let error = figures(&runs[0], "8.4cm", Some("c")).unwrap_err();
    assert!(error.is_bad_input());
    assert_says(&error.to_string(), "unknown agent `c` (valid: a, b)");
}

#[test]
fn an_anchor_measures_only_what_games_link_with_it() {
    let fixed = report(
        "first = ['a']\nsecond = ['b']\nrounds = 400",
        |round, _, _| won_if(round <= 96),
    );
    figures(&fixed, "8.4cm", Some("a")).unwrap();
    // 304 wins to 96 are 400 log10(304 / 96) = 200.2 points, of which the prior takes 0.3. The
    // interval is that of the whole distance: 1.96 * 173.7 / sqrt(400 * 0.76 * 0.24) = 40 points.
    assert_eq!(rating(&fixed, "b", "leopards"), "+200 (+160 to +240)");
    assert_eq!(rating(&fixed, "a", "tiger"), "0");

    let apart = report(
        "agents = ['a', 'b']\nself-play = false\nrounds = 9",
        |_, _, _| FIRST,
    );
    figures(&apart, "8.4cm", Some("a")).unwrap();
    assert_eq!(rating(&apart, "b", "tiger"), "--");
}

#[test]
fn each_chart_has_a_pdf_an_svg_and_a_caption_with_its_words() {
    let keys = format!("agents = [{{ name = '{HOSTILE}', spec = 'a' }}, 'b']\nrounds = 5");
    let run = report(&keys, |_, first, _| won_if(first == 0));
    let written = figures(&run, "3in", Some(HOSTILE)).unwrap();
    let kinds = ["win-rates", "standings", "ratings", "lengths"];
    assert_eq!(
        written.figures,
        kinds.map(|kind| format!("leopards-{kind}"))
    );
    for name in &written.figures {
        let pdf = fs::read(written.folder.join(format!("{name}.pdf"))).unwrap();
        assert_says(&String::from_utf8_lossy(&pdf), "/MediaBox [0 0 216 ");
        assert!(
            !run.read(&format!("paper/{name}.svg"))
                .contains("in leopards")
        );
        let latex = run.read(&format!("paper/{name}.tex"));
        assert_says(&latex, &format!("{{{name}.pdf}}"));
        assert_says(&latex, "in leopards. ");
    }
    assert_says(&run.read("paper/leopards-ratings.tex"), r"\& 100\%\_é at 0");
    assert_says(&run.read("paper/leopards-win-rates.tex"), "95\\% intervals");
}

#[test]
fn one_table_holds_every_game() {
    let games = |caps: &str| {
        format!("games = ['leopards:max-plies={caps}']\nagents = ['a', 'b']\nrounds = 4")
    };
    let table = |caps: &str| {
        let run = report(&games(caps), |round, first, second| {
            won_if(first < second || round == 1)
        });
        figures(&run, "8.4cm", None).unwrap();
        run.read("paper/games-table.tex")
    };
    assert_says(
        &table("50/60"),
        "\na & 87.5\\% (52.9--97.8) & 87.5\\% (52.9--97.8) \\\\",
    );
    let turned = table("50/60/70/80/90");
    assert_says(&turned, "\nGame & a & b & ");
    assert_eq!(turned.matches("87.5").count(), 5);
}

#[test]
fn a_long_table_goes_on_in_further_floats_and_a_wide_one_spans_the_columns() {
    let run = report(
        "agents = ['long-name:n=1/2/3/4/5/6/7/8']\nrounds = 2",
        |round, _, _| won_if(round == 1),
    );
    figures(&run, "8.4cm", None).unwrap();
    let table = run.read("paper/leopards-win-rates-table.tex");
    assert_eq!(table.matches(r"\begin{table*}").count(), 2);
    assert_eq!(table.matches(r"50.0\%").count(), 64);
    assert!(!table.contains("longtable") && table.matches(r"\label").count() == 1);
    assert_says(
        &run.read("paper/leopards-ratings-table.tex"),
        r"\begin{table}",
    );
}

#[test]
fn files_of_an_earlier_call_go_and_those_of_the_user_stay() {
    let mut run = report("agents = ['a', 'b']\nrounds = 5", |_, _, _| FIRST);
    let rows = ["a", "b"].map(|agent| format!("leopards,{agent},first,10,1,5,20\n"));
    run.edit("timing.csv", |_| {
        format!(
            "game,agent,side,moves,cpu_seconds,nodes,log_rows\n{}",
            rows.concat()
        )
    });
    let folder = figures(&run, "8.4cm", None).unwrap().folder;
    assert!(run.has("paper/leopards-cpu-time.pdf"));

    fs::write(folder.join("mine.tex"), "mine").unwrap();
    fs::write(folder.join("leopards-lengths.tex"), "my caption").unwrap();
    fs::remove_file(run.folder.path().join("timing.csv")).unwrap();
    let written = figures(&run, "9cm", None).unwrap();
    assert!(!run.has("paper/leopards-cpu-time.pdf") && run.has("paper/mine.tex"));
    assert_eq!(run.read("paper/leopards-lengths.tex.saved-1"), "my caption");
    assert_says(&written.warnings.concat(), "saved-1");

    let fresh = report("agents = ['a']\nrounds = 1", |_, _, _| FIRST);
    fs::create_dir(fresh.folder.path().join("paper")).unwrap();
    fs::write(fresh.folder.path().join("paper/games-table.tex"), "mine").unwrap();
    assert!(figures(&fresh, "8.4cm", None).unwrap_err().is_bad_input());
    assert!(!fresh.has("paper/leopards-lengths.pdf"));
}
