//! Runs, reports and gradings through the library and through the command line.

use std::fs;
use std::process::ExitCode;

use pardal_core::{Side, Spec};
use pardal_report::accuracy::{self, Exam};
use pardal_tournament::{Experiment, Folder, Library, Tournament, Verification, merge};
use tempfile::TempDir;

use crate::nim::{Idle, Nim, Shelf, catalogue};

/// The winner and the moves of each game.
fn games(folder: &Folder) -> Vec<(Option<Side>, String)> {
    let (mut log, mut games) = (folder.log().unwrap(), Vec::new());
    while let Some(row) = log.next_row().unwrap() {
        games.push((row.winner, row.moves.to_owned()));
    }
    games
}

#[test]
fn a_users_library_is_run_verified_merged_and_reported() {
    let space = TempDir::new().unwrap();
    let text = "rounds = 2\ngames = ['nim']\nfirst = ['hasty']\nsecond = ['counter']";
    let tournament = Tournament::new(Experiment::parse(text).unwrap(), &Shelf).unwrap();
    let tournament = tournament.with_threads(1);
    let path = space.path().join("run");
    assert_eq!(tournament.run(&path, &mut Idle).unwrap().tally().played, 2);

    let folder = Folder::open(&path).unwrap();
    let game = (Some(Side::Second), "1 1 1 3 1 3".to_owned());
    assert_eq!(games(&folder), [game.clone(), game]);
    let verified = Verification::new(&folder, &Shelf).run(&mut ()).unwrap();
    assert_eq!(verified.replayed, 2);
    let merged = merge(&[folder.clone()], &space.path().join("copy"), &mut ()).unwrap();
    assert_eq!(games(merged.folder()), games(&folder));

    let handles = folder.games(&Shelf).unwrap();
    let summary = pardal_report::write(&folder, &handles).unwrap();
    assert!(summary.to_string().contains("counter"));
    assert!(path.join("report.html").is_file());
    let analysis: String = accuracy::analyse(&folder, &handles, &[Some(0)], |_| {}).unwrap();
    assert!(analysis.contains("hasty"));
}

#[test]
fn a_users_oracle_grades() {
    let game = Shelf.game(&Spec::parse("nim").unwrap()).unwrap();
    assert_eq!(game.game::<Nim>().unwrap().stones, 10);
    assert_eq!(accuracy::best_move(&game.board()).as_deref(), Some("2"));
    let verdicts = accuracy::review(&game, "1 1 1 3 1 3", 0).unwrap();
    let blunders = verdicts.iter().filter(|verdict| verdict.is_blunder());
    assert_eq!(Vec::from_iter(blunders.map(|it| it.side)), [Side::First]);

    let space = TempDir::new().unwrap();
    let mut exam = Exam::new("nim", &game, 4, 1, 0, |_| {});
    assert_eq!(exam.positions(), 4);
    let agent = Shelf.agent(&game, &Spec::parse("counter").unwrap());
    exam.grade("counter", &agent.unwrap(), |_| {}).unwrap();
    let table: String = Exam::write(&[exam], space.path()).unwrap();
    assert!(table.contains("counter"));
}

#[test]
fn a_users_catalogue_gets_the_command_line_and_the_same_games() {
    let space = TempDir::new().unwrap();
    let command = "pardal run --game nim:stones=13 --first counter --first mcts:iterations=20 \
        --second alphabeta:depth=2 --second perfect --rounds 1 --no-report --out";
    let arguments = command.split(' ').chain(space.path().to_str());
    assert_eq!(pardal::cli::run(&catalogue(), arguments), ExitCode::SUCCESS);
    let played = games(&Folder::open(space.path()).unwrap());
    let moves = Vec::from_iter(played.iter().map(|(_, moves)| moves.as_str()));
    let released = [
        "1 2 2 2 2 2 2",
        "1 1 3 2 2 1 3",
        "3 1 3 1 1 1 3",
        "1 3 1 2 2 3 1",
    ];
    assert_eq!(moves, released);
}

#[test]
fn text_files_are_replaced_and_read() {
    let space = TempDir::new().unwrap();
    let path = space.path().join("note.txt");
    fs::write(&path, "old").unwrap();
    let utf16 = b"\xff\xfea\0\r\0\n\0b\0";
    pardal_tournament::replace_file(&path, |file| std::io::Write::write_all(file, utf16)).unwrap();
    assert_eq!(pardal_tournament::read_text(&path).unwrap(), "a\nb");
}
