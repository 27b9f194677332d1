//! `pardal report FILE.csv`, for games that were played elsewhere.

use crate::workspace::Workspace;

const LEAGUE: &str = "game,first,second,winner\nchess,Ann,Bob,first\nchess,Bob,Ann,Ann\nchess,Ann,Bob,draw\nchess,Bob,Ann,Bob\n";

#[test]
fn a_log_gives_the_tables_of_its_own_run() {
    let space = Workspace::new();
    space.exits(0, "run --game leopards --game kaooa --agent random --agent greedy --rounds 12 --opening-plies 2 --out run");
    space.write("league.csv", &space.log("run"));
    space.exits(0, "report league.csv --out league");
    let columns = [
        ("overall.csv", ["score", "score_low", "score_high"]),
        (
            "summary.csv",
            ["first_score", "first_score_low", "first_score_high"],
        ),
    ];
    for (file, columns) in columns {
        let [own, read] = ["run", "league"].map(|folder| {
            let rows = space.records(&format!("{folder}/{file}"));
            Vec::from_iter(
                rows.iter()
                    .map(|row| columns.map(|column| row[column].clone())),
            )
        });
        assert!(!own.is_empty());
        assert_eq!(own, read, "{file}");
    }
    space.exits(0, "figures league");
    space.says(2, "analyse league", "played elsewhere");
}

#[test]
fn a_file_as_a_spreadsheet_saves_it_gives_the_same_report() {
    let space = Workspace::new();
    let saved = format!(
        "\u{feff}{}\r\n",
        LEAGUE
            .replace(',', ";")
            .replace('\n', "\r\n")
            .replace("winner", "Winner")
    );
    let [clean, saved] = [("clean", LEAGUE), ("saved", &saved)].map(|(name, text)| {
        space.write(&format!("{name}.csv"), text);
        space.exits(0, &format!("report {name}.csv --out {name}"));
        space.read(&format!("{name}/summary.csv"))
    });
    assert_eq!(clean, saved);
}

#[test]
fn a_wrong_cell_is_refused_with_its_line() {
    let space = Workspace::new();
    space.write("league.csv", &LEAGUE.replace("draw", "Cat"));
    space.says(2, "report league.csv --out league", "line 4");
    assert!(!space.path("league").exists());
}
