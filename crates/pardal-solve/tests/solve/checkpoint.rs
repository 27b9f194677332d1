//! Stopping a solve and going on.

use std::fs;
use std::path::Path;

use pardal_core::{Control, Error, Game, Oracle, Side, SolverSettings};
use pardal_pentomino::{Pentomino, Variant};
use pardal_solve::PentominoSolver;

use crate::support::{game, position, solve};

fn keeping(game: &Pentomino, path: &Path) -> Result<PentominoSolver, Error> {
    let solver = PentominoSolver::new(game);
    let settings = SolverSettings {
        checkpoint: Some(path.to_owned()),
        ..SolverSettings::default()
    };
    solver.adjust(&settings).map(|_| solver)
}

/// Classifies the first moves with a checkpoint, and gives the winners and the number of searches.
fn classify(game: &Pentomino, path: &Path) -> (Vec<Option<Side>>, u64) {
    let (solver, control) = (
        keeping(game, path).unwrap(),
        Control::default().with_threads(1),
    );
    let openings = solver.first_moves(&control, &|_| Ok(())).unwrap().unwrap();
    let winners = openings.rows().iter().map(|row| row.winner());
    let note = control.progress().remove(0).note;
    let searched = note.trim_matches(|letter: char| !letter.is_ascii_digit());
    (winners.collect(), searched.parse().unwrap())
}

fn refusal(game: &Pentomino, path: &Path) -> String {
    let before = fs::read(path).unwrap();
    let error = keeping(game, path).err().unwrap();
    assert!(error.is_bad_input(), "{error}");
    assert_eq!(fs::read(path).unwrap(), before);
    error.to_string()
}

#[test]
fn a_file_cut_anywhere_saves_work_and_gives_the_same_results() {
    let game = game(Variant::Shared, "5x5");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let (winners, all) = classify(&game, &path);
    let whole = fs::read_to_string(&path).unwrap();
    assert_eq!(classify(&game, &path), (winners.clone(), 0));
    for cut in [0, 9, whole.len() / 2, whole.len() / 2 + 7, whole.len() - 1] {
        fs::write(&path, &whole[..cut]).unwrap();
        let (again, searched) = classify(&game, &path);
        assert_eq!(again, winners);
        assert!(
            searched > 0 && (cut < 10 || searched < all * 3 / 4),
            "{searched} of {all}"
        );
        assert_eq!(classify(&game, &path).1, 0);
    }
    fs::write(
        &path,
        format!("\u{feff}{}", whole.replace('\n', "\r\n\r\n")),
    )
    .unwrap();
    assert_eq!(classify(&game, &path), (winners, 0));
}

#[test]
fn a_solve_takes_the_word_of_its_checkpoint() {
    let game = game(Variant::Draft, "5x4");
    let last_picks = position(&game, "P L U Y V I N T F W Z");
    let truth = solve(&PentominoSolver::new(&game), &last_picks).winner;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    // The hands F N P U V Z and I L T W X Y, with the wrong winner.
    let lie = format!(
        "pardal checkpoint 1 pentomino-draft 5x4\n8d9726 {}\n",
        truth.other()
    );
    fs::write(&path, lie).unwrap();
    let solver = keeping(&game, &path).unwrap();
    assert_eq!(solve(&solver, &last_picks).winner, truth.other());
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let game = game(Variant::Shared, "5x5");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let header = "pardal checkpoint 1 pentomino 5x5\n";
    let cases = [
        ("my notes".to_owned(), "first line"),
        ("x".repeat(5000), "first line"),
        (header.replace("5x5", "6x5"), "another game (pentomino 6x5)"),
        (format!("{header}ffd I:a1a2a3a4a5 nobody\n"), "line 2"),
        (format!("{header}fff I:a1a2a3a4a5 first\n"), "line 2"),
        (
            format!("{header}\nffd I:a1a2a3a4a5 I:b1b2b3b4b5 first\n"),
            "line 3",
        ),
    ];
    for (content, reason) in cases {
        fs::write(&path, content).unwrap();
        assert!(refusal(&game, &path).contains(reason), "{reason}");
    }
    fs::write(&path, header).unwrap();
    let holder = keeping(&game, &path).unwrap();
    let second = keeping(&game, &path).err().unwrap();
    assert!(second.to_string().contains("another process"));
    assert!(holder.solve(&game.start(), &Control::default()).is_ok());
}
