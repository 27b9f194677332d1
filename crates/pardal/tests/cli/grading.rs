//! `pardal analyse`, `grade` and `replay`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use pardal::Catalogue;
use pardal::pardal_core::{Board, Control, GameHandle, Spec};
use tempfile::TempDir;

use crate::support::{assert_refused, output, pardal};

type Row = BTreeMap<String, String>;

const GAMES: [&str; 3] = [
    "leopards:max-plies=40",
    "pentomino:board=6x5",
    "pentomino-draft:board=5x4",
];

fn path(folder: &TempDir) -> &str {
    folder.path().to_str().unwrap()
}

fn rows(folder: &TempDir, file: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(folder.path().join(file)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> u64 {
    row[column].parse().unwrap()
}

fn game(spec: &str) -> GameHandle {
    Catalogue::standard()
        .game(&Spec::parse(spec).unwrap())
        .unwrap()
}

fn run(folder: &TempDir, game: &str, flags: &[&str]) {
    let agents = ["--agent", "random", "--agent", "perfect"];
    output(
        &[
            &["run", "--game", game, "--out", path(folder)],
            &agents[..],
            flags,
        ]
        .concat(),
    );
}

/// By the definition, with every move solved: whether the position is won, whether it is a
/// decision, and whether `played` is a blunder.
fn judge(board: &Board, played: &str) -> [bool; 3] {
    let (side, moves) = (board.turn().side(), board.legal_moves());
    let signs: Vec<i32> = (board
        .solve_each_move(&Control::default())
        .unwrap()
        .moves
        .unwrap()
        .iter())
    .map(|(_, value)| value.sign(side))
    .collect();
    let best = *signs.iter().max().unwrap();
    let sign = signs[moves.iter().position(|legal| legal == played).unwrap()];
    [
        best == 1,
        signs.iter().any(|&sign| sign < best),
        sign < best,
    ]
}

#[test]
fn an_analysis_counts_what_the_definition_counts() {
    for (spec, from_ply) in GAMES.into_iter().zip([1, 1, 9]) {
        let folder = TempDir::new().unwrap();
        run(&folder, spec, &["--rounds", "12", "--opening-plies", "1"]);
        let printed = output(&[
            "analyse",
            path(&folder),
            "--from-ply",
            &format!("{spec}={from_ply}"),
        ]);
        let from_ply = from_ply.max(2);
        assert!(
            printed.contains(&format!("plies from {from_ply} on")),
            "{printed}"
        );

        let (game, mut expected) = (game(spec), BTreeMap::<_, [u64; 4]>::new());
        for row in rows(&folder, "games.csv") {
            let (mut board, mut held_a_win) = (game.board(), BTreeSet::new());
            for (ply, played) in (1..).zip(row["moves"].split(' ')) {
                let side = board.turn().side().name();
                let [won, decision, blunder] = if ply < from_ply {
                    [false; 3]
                } else {
                    judge(&board, played)
                };
                let first_win = won && held_a_win.insert(side);
                let counts = [
                    decision,
                    blunder,
                    first_win,
                    first_win && row["winner"] == side,
                ];
                for side_row in [side, "both"] {
                    let sums = expected.entry((row[side].clone(), side_row)).or_default();
                    sums.iter_mut()
                        .zip(counts)
                        .for_each(|(sum, count)| *sum += u64::from(count));
                }
                board.play(played).unwrap();
            }
        }
        let found = rows(&folder, "accuracy.csv");
        assert_eq!(found.len(), 6);
        for row in &found {
            let counts = ["decisions", "blunders", "won_positions", "converted"]
                .map(|column| number(row, column));
            assert_eq!(
                counts,
                expected[&(row["agent"].clone(), &*row["side"])],
                "{row:?}"
            );
        }
        let [random, perfect] =
            ["random", "perfect"].map(|agent| expected[&(agent.to_owned(), "both")]);
        assert!(
            perfect[0] > 0 && perfect[1] == 0 && perfect[2] == perfect[3],
            "{spec}: {perfect:?}"
        );
        let by_ply: u64 = rows(&folder, "blunders-by-ply.csv")
            .iter()
            .map(|row| number(row, "blunders"))
            .sum();
        assert!(by_ply > 0 && by_ply == random[1], "{spec}");
    }
}

#[test]
fn an_analysis_stays_in_the_report_until_the_log_changes() {
    let folder = TempDir::with_prefix("my runs ").unwrap();
    let file = |name: &str| fs::read_to_string(folder.path().join(name)).ok();
    let is_reported = || {
        let parts = [
            file("accuracy.csv"),
            file("charts/leopards-accuracy.svg"),
            file("charts/leopards-blunders-by-ply-second.svg"),
        ];
        let on_page = file("report.html").unwrap().contains("Blunder rate");
        assert!(parts.iter().all(|part| part.is_some() == on_page));
        on_page
    };
    run(&folder, "leopards", &["--rounds", "5"]);
    assert!(!is_reported());
    output(&["analyse", path(&folder), "--threads", "1"]);
    let analysed = file("accuracy.csv");
    output(&["analyse", path(&folder), "--threads", "3"]);
    assert!(is_reported() && file("accuracy.csv") == analysed);

    let log = file("games.csv").unwrap();
    fs::write(
        folder.path().join("games.csv"),
        log.replace(',', ";").replace('\n', "\r\n"),
    )
    .unwrap();
    output(&["report", path(&folder)]);
    assert!(is_reported() && file("accuracy.csv") == analysed);

    fs::write(folder.path().join("games.csv"), log).unwrap();
    run(&folder, "leopards", &["--rounds", "6"]);
    assert!(!is_reported());
    let warnings = pardal(&["report", path(&folder)]).output().unwrap().stderr;
    assert!(
        String::from_utf8(warnings)
            .unwrap()
            .contains(&format!("pardal analyse '{}'", path(&folder)))
    );
}

#[test]
fn a_replay_shows_every_board_and_marks_the_blunders() {
    let folder = TempDir::new().unwrap();
    run(&folder, "leopards", &["--rounds", "3"]);
    let (game, mut marked) = (game("leopards"), 0);
    for (number, row) in (1..).zip(rows(&folder, "games.csv")) {
        let printed = output(&[
            "replay",
            path(&folder),
            "--row",
            &number.to_string(),
            "--blunders",
        ]);
        let (mut board, mut rest) = (game.board(), printed.as_str());
        for (ply, played) in (1..).zip(row["moves"].split(' ')) {
            let line;
            (line, rest) = rest
                .split_once(&format!("\n{ply}. "))
                .unwrap()
                .1
                .split_once('\n')
                .unwrap();
            let better = line.split_once("Better: ").map(|(_, better)| better);
            assert!(
                line.contains(played) && better.is_some() == judge(&board, played)[2],
                "{line}"
            );
            assert!(
                better.is_none_or(|better| !judge(&board, better)[2]),
                "{line}"
            );
            marked += u32::from(better.is_some());
            board.play(played).unwrap();
            assert!(rest.starts_with(&board.picture().to_text(false)));
        }
    }
    assert!(marked > 0);
    assert!(!output(&["replay", path(&folder), "--row", "1"]).contains("lunder"));
    assert_refused(
        &["replay", path(&folder), "--row", "13"],
        "games.csv has 12",
    );
}

#[test]
fn a_damaged_move_is_named_with_its_row() {
    let folder = TempDir::new().unwrap();
    run(&folder, "leopards", &["--rounds", "1"]);
    let (log, moves) = (
        folder.path().join("games.csv"),
        &rows(&folder, "games.csv")[1]["moves"],
    );
    let damaged = format!("{}z9{}", &moves[..3], &moves[5..]);
    fs::write(
        &log,
        fs::read_to_string(&log).unwrap().replace(moves, &damaged),
    )
    .unwrap();
    assert_refused(&["analyse", path(&folder)], "row 2: move 2, `z9`");
    assert_refused(
        &["replay", path(&folder), "--row", "2"],
        "row 2: move 2, `z9`",
    );
    assert_refused(
        &["analyse", path(&folder), "--from-ply", "leopard=3"],
        "did you mean `leopards`",
    );
}

#[test]
fn grade_asks_every_agent_the_same_decisions() {
    let grade = |agents: &[&str], threads| {
        let folder = TempDir::new().unwrap();
        let flags = [
            "grade",
            "--game",
            GAMES[0],
            "--game",
            GAMES[1],
            "--positions",
            "61",
            "--threads",
            threads,
        ];
        let agents: Vec<&str> = agents.iter().flat_map(|agent| ["--agent", agent]).collect();
        output(&[&flags[..], &agents, &["--out", path(&folder)]].concat());
        assert!(
            folder
                .path()
                .join("charts/pentomino-board-6x5-grade.png")
                .exists()
        );
        (
            rows(&folder, "grade.csv"),
            rows(&folder, "grade-positions.csv"),
        )
    };
    let (totals, answers) = grade(&["perfect", "random"], "3");
    let of_random: Vec<Row> = answers
        .iter()
        .filter(|row| row["agent"] == "random")
        .cloned()
        .collect();
    assert_eq!(grade(&["random"], "1").1, of_random);

    let games = BTreeMap::from([GAMES[0], GAMES[1]].map(|spec| (spec, game(spec))));
    let mut positions = BTreeSet::new();
    for row in &answers {
        let mut board = games[&*row["game"]].board();
        board.play_all(&row["moves"]).unwrap();
        assert_eq!(
            judge(&board, &row["move"])[1..],
            [true, row["blunder"] == "1"],
            "{row:?}"
        );
        positions.insert((&row["game"], board.key()));
    }
    assert_eq!((positions.len(), totals.len()), (2 * 61, 12));
    for total in &totals {
        let is_counted = |row: &&Row| {
            ["game", "agent"].iter().all(|&key| row[key] == total[key])
                && [&*row["side"], "both"].contains(&&*total["side"])
        };
        let blunders: u64 = answers
            .iter()
            .filter(is_counted)
            .map(|row| number(row, "blunder"))
            .sum();
        assert_eq!(
            (number(total, "blunders"), blunders == 0),
            (blunders, total["agent"] == "perfect")
        );
        assert!([31, 30, 61].contains(&number(total, "decisions")));
    }
}

#[test]
fn grade_gives_up_where_no_blunder_is_possible() {
    assert_refused(
        &[
            "grade",
            "--game",
            "leopards:max-plies=3",
            "--agent",
            "random",
        ],
        "no position",
    );
    assert_refused(
        &[
            "grade", "--game", "leopards", "--agent", "random", "--agent", "Random",
        ],
        "two agents have the label `random`",
    );
}

#[test]
fn an_outside_program_is_graded_without_being_started() {
    let folder = TempDir::new().unwrap();
    run(&folder, "leopards", &["--rounds", "1"]);
    let (file, marker) = (
        folder.path().join("experiment.toml"),
        folder.path().join("started"),
    );
    let command = format!("command = ['touch', '{}']", marker.display());
    let experiment = fs::read_to_string(&file)
        .unwrap()
        .replace("spec = \"random\"", &command);
    assert!(experiment.contains("touch"));
    fs::write(file, experiment).unwrap();
    assert!(output(&["analyse", path(&folder)]).contains("random"));
    assert!(output(&["replay", path(&folder), "--row", "1", "--blunders"]).contains("random"));
    assert!(!marker.exists());
}

#[test]
fn a_first_ply_can_be_set_for_a_game_with_a_name() {
    let folder = TempDir::new().unwrap();
    run(
        &folder,
        "{ name = 'Small Hunt', spec = 'leopards' }",
        &["--rounds", "1"],
    );
    for (flag, ply) in [("Small Hunt=7", "7"), ("smallhunt = 9", "9")] {
        output(&[
            "analyse",
            path(&folder),
            "--from-ply",
            flag,
            "--from-ply",
            "3",
        ]);
        assert_eq!(rows(&folder, "accuracy.csv")[0]["from_ply"], ply);
    }
}

#[test]
fn the_picks_of_8x8_are_graded_when_asked() {
    let (folder, game) = (TempDir::new().unwrap(), ["--game", "pentomino-handicap"]);
    let flags = ["--agent", "random", "--rounds", "1", "--out", path(&folder)];
    output(&[&["run"], &game[..], &flags].concat());
    output(&["analyse", path(&folder), "--from-ply", "1"]);
    let first_pick = &rows(&folder, "blunders-by-ply.csv")[0];
    assert_eq!(number(first_pick, "ply"), 1);
    let games = rows(&folder, "games.csv");
    let has_lost = !games[0]["moves"].starts_with(['L', 'P', 'Y']);
    assert_eq!(number(first_pick, "blunders"), u64::from(has_lost));
}
