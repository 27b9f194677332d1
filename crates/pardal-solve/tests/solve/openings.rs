//! The classification of first moves, and the results for 8×8 that ship with the crate.

use std::sync::Mutex;

use pardal_core::{Control, Error, Game, Rng, Side, plain};
use pardal_pentomino::{Move, Pentomino, Position, Variant};
use pardal_solve::{FirstMoves, PentominoSolver};
use sha2::{Digest, Sha256};

use crate::support::{fresh, game, plain_winner, position, solve};

const PROOFS: &str = include_str!("../../data/pentomino-proofs.csv");
const BOOK: &str = include_str!("../../data/pentomino-book.txt");

/// Shows `check` the stored results, before any search.
fn with_stored(check: impl FnOnce(&Pentomino, &FirstMoves) + Send) {
    let game = game(Variant::Shared, "8x8");
    let check = Mutex::new(Some(check));
    let ended = PentominoSolver::new(&game).first_moves(&Control::default(), &|openings| {
        check.lock().unwrap().take().unwrap()(&game, openings);
        Err(Error::stopped("that is enough"))
    });
    assert!(ended.is_err());
}

/// The lines of play that a table claims to be lost for the side on turn, each checked to be legal.
fn claims(game: &Pentomino, openings: &FirstMoves) -> Vec<Vec<Move>> {
    let mut claims = Vec::new();
    for row in openings.rows() {
        let opened = plain::after(game, &game.start(), row.placement());
        let replies = plain::moves(game, &opened);
        assert_eq!(replies.len(), row.replies());
        if let Some(refutation) = row.refutation() {
            assert!(replies.contains(&refutation) && row.winner() == Some(Side::Second));
            claims.push(vec![row.placement(), refutation]);
            continue;
        }
        for reply in replies {
            let Some(answer) = row.answer(reply) else {
                assert_eq!(row.winner(), None);
                continue;
            };
            assert!(game.is_legal(&plain::after(game, &opened, reply), answer));
            claims.push(vec![row.placement(), reply, answer]);
        }
    }
    claims
}

fn play(game: &Pentomino, line: &[Move]) -> Position {
    line.iter().fold(game.start(), |position, &chosen| {
        plain::after(game, &position, chosen)
    })
}

#[test]
fn small_boards_are_classified_as_minimax_does_with_sound_proofs() {
    for (board, threads) in [("3x3", 1), ("4x4", 1), ("5x4", 3), ("5x5", 2), ("8x3", 1)] {
        let game = game(Variant::Shared, board);
        let solver = PentominoSolver::new(&game);
        let control = Control::default().with_threads(threads);
        let openings = solver.first_moves(&control, &|_| Ok(())).unwrap().unwrap();
        for first in plain::moves(&game, &game.start()) {
            assert_eq!(
                openings.winner(first),
                Some(plain_winner(&game, &play(&game, &[first])))
            );
        }
        for line in claims(&game, &openings) {
            let lost = play(&game, &line);
            assert_eq!(plain_winner(&game, &lost), game.turn(&lost).side().other());
        }
    }
}

#[test]
fn the_stored_proofs_are_whole_and_a_sample_of_them_holds() {
    with_stored(|game, openings| {
        assert_eq!(openings.rows().len(), 296);
        assert_eq!(openings.proofs_to_csv(), PROOFS.replace("\r\n", "\n"));
        let mut triples = claims(game, openings);
        triples.retain(|line| line.len() == 3);
        let solver = fresh(game);
        Rng::new(1).shuffle(&mut triples);
        for line in &triples[..40] {
            assert_eq!(solve(&solver, &play(game, line)).winner, Side::First);
        }
    });
}

#[test]
fn the_stored_results_agree_with_orman() {
    let game = game(Variant::Shared, "8x8");
    let winner = |moves| solve(&PentominoSolver::new(&game), &position(&game, moves)).winner;
    assert_eq!(winner(""), Side::First);
    assert_eq!(winner("N:c4d4d5e5f5"), Side::First);
    assert_eq!(winner("L:c4c5d4e4f4"), Side::Second);
}

#[test]
fn the_published_table_is_the_stored_one() {
    // A packaged crate has no results folder beside it.
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../results/pentomino-openings.csv"
    );
    if let Ok(published) = std::fs::read_to_string(path) {
        with_stored(|_, openings| assert_eq!(published.replace("\r\n", "\n"), openings.to_csv()));
    }
}

/// The book decides `perfect`'s games, so once released neither it nor this digest may change.
#[test]
fn the_book_is_fixed() {
    let mut digest = Sha256::new();
    for opening in BOOK.lines() {
        let row = PROOFS.lines().find(|row| row.starts_with(opening)).unwrap();
        assert!(!row.contains(",unknown,"), "{opening}");
        digest.update(row);
    }
    let digest: String = digest.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    assert_eq!(digest, "ba2bdf639c1ace91");
}
