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
        ("standings.csv", ["score", "score_low", "score_high"]),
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
    space.says(2, "merge league --out merged", "one CSV file");
    space.says(2, "report league.csv --out run", "holds a run");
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
        space.read(&format!("{name}/standings.csv"))
    });
    assert_eq!(clean, saved);
}

#[test]
fn a_setup_is_no_ply() {
    let space = Workspace::new();
    space.write(
        "in.csv",
        "game,first,second,winner,moves\ngo,a,b,first,[few=b0/turn=few] b0-a2 a1\n",
    );
    space.exits(0, "report in.csv --out run");
    assert_eq!(space.records("run/games.csv")[0]["plies"], "2");
}

#[test]
fn a_wrong_cell_is_refused_with_its_line() {
    let space = Workspace::new();
    space.write("league.csv", &LEAGUE.replace("draw", "Cat"));
    space.says(2, "report league.csv --out league", "line 4");
    assert!(!space.path("league").exists());
}

#[test]
fn the_order_of_the_rows_changes_no_result_and_every_game_counts() {
    let space = Workspace::new();
    let groups = [
        ("A,B,first", 30),
        ("A,B,second", 30),
        ("B,A,second", 14),
        ("B,A,first", 6),
    ];
    let mut rows = groups.map(|(row, count)| format!("go,{row}\n").repeat(count));
    let tables = ["one", "other"].map(|name| {
        rows[1..].reverse();
        space.write(
            &format!("{name}.csv"),
            &format!("game,first,second,winner\n{}", rows.concat()),
        );
        space.exits(0, &format!("report {name}.csv --out {name}"));
        ["comparisons", "ratings"].map(|table| space.read(&format!("{name}/{table}.csv")))
    });
    assert_eq!(tables[0], tables[1]);
    let difference =
        crate::workspace::number(&space.records("one/comparisons.csv")[0], "difference");
    assert!((difference - 0.2).abs() < 1e-9, "{difference}");
}

#[test]
fn what_cannot_be_reported_is_named() {
    let space = Workspace::new();
    space.write(
        "two.csv",
        &format!(
            "{}go,Ann,Cy,first,9\ngo,Cy,Bob,draw,\n",
            LEAGUE.replace('\n', ",5\n").replacen(",5", ",plies", 1)
        ),
    );
    let said = space.exits(0, "report two.csv --out two");
    assert!(
        said.contains("Cy met no other agent")
            && said.contains("in go, only some rows have their `plies`"),
        "{said}"
    );
    space.write(
        "named.csv",
        "game,first,second,winner\ngo,second,first,first\n",
    );
    space.says(2, "report named.csv --out named", "a side or an agent");
}
