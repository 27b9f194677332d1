//! Long solves: their threads, checkpoints and stored results.

use std::fs;
use std::path::Path;

use pardal_core::{Control, Game, Oracle, Result, Side, SolverSettings};
use pardal_placement::{PlacementSolver, Placing};

use crate::{after, shipped};

fn solver(game: &Placing, checkpoint: Option<&Path>) -> Result<PlacementSolver> {
    let (solver, mut settings) = (PlacementSolver::new(game), SolverSettings::default());
    (settings.fresh, settings.checkpoint) = (true, checkpoint.map(Path::to_owned));
    solver.adjust(&settings).map(|_| solver)
}

#[test]
fn the_best_move_is_the_same_for_any_number_of_threads() {
    let game = shipped("cram");
    assert!(
        PlacementSolver::new(&game).reach().quick > 0,
        "threads share only long solves"
    );
    let [one, many] = [1, 5].map(|threads| {
        solver(&game, None)
            .unwrap()
            .best(
                &game,
                &game.start(),
                &Control::default().with_threads(threads),
            )
            .unwrap()
    });
    assert_eq!(one, many);
}

#[test]
fn a_solve_goes_on_from_a_checkpoint_that_is_cut_anywhere() {
    let (game, folder) = (shipped("cram"), tempfile::tempdir().unwrap());
    let path = folder.path().join("checkpoint");
    let solve = || {
        solver(&game, Some(&path))
            .unwrap()
            .value(&game.start(), &Control::default().with_threads(1))
            .unwrap()
            .winner
    };
    assert_eq!(solve(), Some(Side::First));
    let whole = fs::read_to_string(&path).unwrap();
    for end in [whole.len() / 2, whole.len() - 3, whole.len()] {
        fs::write(&path, &whole[..end]).unwrap();
        assert_eq!([solve(), solve()], [Some(Side::First); 2]);
        let again = fs::read_to_string(&path).unwrap();
        assert!(
            again
                .lines()
                .filter(|line| !line.ends_with('#'))
                .eq(whole.lines()),
            "{again}"
        );
    }
}

#[test]
fn another_file_is_refused_and_left_as_it_is() {
    let (game, folder) = (shipped("cram"), tempfile::tempdir().unwrap());
    let (path, title) = (
        folder.path().join("checkpoint"),
        format!("pardal placement checkpoint 1 {}\n", game.identity()),
    );
    let key = "0".repeat(32);
    for (text, reason) in [
        ("my notes\n".to_owned(), "no checkpoint of this game"),
        (
            title.replace("last-move", "misere"),
            "no checkpoint of this game",
        ),
        (format!("{title}{key} first>=2\n"), "line 2 is damaged"),
        (
            format!("{title}{key} first>=1\n{key} first<=0\n"),
            "line 3 is damaged",
        ),
    ] {
        fs::write(&path, &text).unwrap();
        let error = solver(&game, Some(&path)).err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_long_solve_says_so_first_and_a_stored_one_need_not() {
    let value = |name, moves| {
        let game = shipped(name);
        PlacementSolver::new(&game)
            .value(&after(&game, moves), &Control::default().impatient())
            .map(|value| value.winner)
    };
    assert!(
        value("corners", "")
            .unwrap_err()
            .to_string()
            .contains("may take minutes")
    );
    assert_eq!(value("corners-mini", ""), Ok(Some(Side::First)));
    assert_eq!(value("corners-mini", "T4:c5c6c7d6"), Ok(Some(Side::First)));
    assert_eq!(value("pentomino-misere", ""), Ok(Some(Side::Second)));
}

/// They decide which positions are graded, and how `perfect` plays.
#[test]
fn the_first_quick_plies_never_change() {
    let games = [
        "cram",
        "domineering",
        "pentomino-misere",
        "corners-mini",
        "corners",
    ];
    let found = games
        .map(|name| PlacementSolver::new(&shipped(name)).reach())
        .map(|own| [own.cheap, own.quick, own.bearable]);
    assert_eq!(
        found,
        [[4, 1, 0], [11, 7, 5], [5, 4, 3], [7, 5, 4], [23, 21, 20]]
    );
}
