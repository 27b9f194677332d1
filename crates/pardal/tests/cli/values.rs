//! The numbers of a report, an analysis and a grading, as a library user gets them.

use pardal::Catalogue;
use pardal::pardal_core::{Control, Side};
use pardal::pardal_tournament::Folder;
use pardal_lab::{Analysing, Grading, analyse, grade};
use pardal_report::accuracy::{Analysis, Exam};
use pardal_report::{Estimate, Report};

use crate::workspace::{Record, Workspace};

/// Asserts that `rows` are those of the file: each with its text in one column, and its estimate's
/// upper limit in another.
#[track_caller]
fn assert_rows<Row>(
    records: Vec<Record>,
    [text, high]: [&str; 2],
    rows: &[Row],
    cells: fn(&Row) -> (&str, Option<Estimate>),
) {
    assert!(!rows.is_empty() && rows.len() == records.len());
    for (row, record) in rows.iter().zip(records) {
        let (label, estimate) = cells(row);
        assert_eq!(label, record[text]);
        match estimate {
            Some(found) => {
                assert!((found.high - record[high].parse::<f64>().unwrap()).abs() < 1e-6)
            }
            None => assert_eq!(record[high], ""),
        }
    }
}

#[test]
fn a_report_and_an_analysis_give_what_their_files_hold() {
    let space = Workspace::new();
    space.write("book.txt", "b0\na1\n");
    space.play(
        "out",
        "--game leopards --agent random --agent greedy --rounds 20 --opening-file book.txt",
    );
    let (folder, before) = (Folder::open(space.path("out")).unwrap(), space.files("out"));
    let games = folder.games(&Catalogue::standard()).unwrap();
    let report = Report::read(&folder, &games).unwrap();
    assert!(Analysis::read(&folder, &games).unwrap().is_none() && space.files("out") == before);

    let request = Analysing {
        folder: space.path("out"),
        ..Analysing::default()
    };
    let analysis = analyse(request, &Catalogue::standard(), &Control::default()).unwrap();
    space.says(0, "analyse out", &analysis.to_string());
    assert_eq!(
        pardal_report::write(&folder, &games).unwrap().report(),
        &report
    );
    let file = |name: &str| space.records(&format!("out/{name}.csv"));
    assert_rows(
        file("win-rates"),
        ["second", "first_win_high"],
        &report.win_rates,
        |row| (&row.second, row.first_win_rate),
    );
    assert_rows(
        file("standings"),
        ["role", "score_high"],
        &report.standings,
        |row| (&row.subject.role, row.score),
    );
    assert_rows(file("ratings"), ["agent", "high"], &report.ratings, |row| {
        (&row.subject.agent, row.elo)
    });
    assert_rows(
        file("comparisons"),
        ["better", "high"],
        &report.comparisons,
        |row| (row.better().unwrap_or(""), Some(row.paired.difference)),
    );
    assert_rows(
        file("by-opening"),
        ["opening", "high"],
        &report.by_opening,
        |row| (&row.opening, row.first_score),
    );
    assert_rows(
        file("accuracy"),
        ["agent", "blunder_high"],
        &analysis.accuracy,
        |row| (&row.subject.agent, row.blunders.estimate()),
    );
    assert_eq!(file("blunders-by-ply").len(), analysis.by_ply.len());
    let stored = Analysis::read(&folder, &games).unwrap().unwrap();
    assert_eq!(stored.by_ply, analysis.by_ply);
}

#[test]
fn an_exam_gives_what_grade_writes() {
    let (space, catalogue) = (Workspace::new(), Catalogue::standard());
    let request = Grading {
        games: vec!["leopards".into()],
        agents: vec!["random".into()],
        positions: Some(20),
        ..Grading::default()
    };
    let exams = grade(request, &catalogue, &Control::default())
        .unwrap()
        .exams;
    let (grades, answers) = (exams[0].grades(), exams[0].answers());

    space.exits(0, "grade --game leopards --agent random --positions 20");
    let folder = Exam::default_folder(&exams);
    let file = |name: &str| space.records(folder.join(name).to_str().unwrap());
    assert_rows(
        file("grade.csv"),
        ["role", "blunder_high"],
        &grades,
        |row| (&row.subject.role, row.blunders.estimate()),
    );
    let written = file("grade-positions.csv").into_iter();
    assert!(
        written
            .map(|row| row["move"].clone())
            .eq(answers.iter().map(|row| row.played.clone()))
    );
    let blunders = answers
        .iter()
        .filter(|row| row.is_blunder && row.side == Side::First);
    assert_eq!(grades[0].blunders.part, blunders.count() as u64);
}
