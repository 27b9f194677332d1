//! The pentomino solver against plain minimax on every CPU path. Forcing a path changes the whole
//! process, so these tests have a program to themselves, and take turns.

#[path = "solve/support.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod support;

use std::sync::{Mutex, PoisonError};

use pardal_core::{Control, Game, Oracle, Rng, Side, cpu, plain};
use pardal_pentomino::{Pentomino, Position, Variant};
use pardal_solve::PentominoSolver;
use support::{VARIANTS, fresh, game, plain_winner, random_position, solve};

/// Holds the solver's value and best move, and the oracle's value on every CPU path, to minimax.
fn check(game: &Pentomino, position: &Position) -> Side {
    static FORCING: Mutex<()> = Mutex::new(());
    let _turn = FORCING.lock().unwrap_or_else(PoisonError::into_inner);
    let expected = plain_winner(game, position);
    let context = format!("{game:?} {position:?}");
    for path in cpu::Path::available() {
        cpu::force(path).unwrap();
        let value = PentominoSolver::new(game)
            .value(position, &Control::default())
            .unwrap();
        assert_eq!(value.winner, Some(expected), "{path} {context}");
    }
    let solution = solve(&fresh(game), position);
    assert_eq!(solution.winner, expected, "{context}");
    assert_eq!(solution.best.is_none(), game.outcome(position).is_some());
    if let Some(best) = solution.best {
        assert!(game.is_legal(position, best));
        assert_eq!(
            plain_winner(game, &plain::after(game, position, best)),
            expected,
            "{context}"
        );
    }
    expected
}

#[test]
fn placing_agrees_with_minimax_on_boards_of_every_shape() {
    let mut rng = Rng::new(1);
    for variant in VARIANTS {
        let mut lost = 0;
        for board in ["8x8", "7x6", "5x5", "16x4", "3x21", "2x32", "64x1"] {
            let game = game(variant, board);
            for round in 0..16 {
                // Lists of every width that the search treats differently.
                let most = [12, 30, 60, 150][round % 4] / game.seats().min(2 + round % 4 / 2);
                let most = if variant.has_picks() { most } else { 2 * most };
                let small = |position: &Position| {
                    !game.is_picking(position) && game.count_moves(position) <= most
                };
                let position = random_position(&game, &mut rng, small);
                lost += usize::from(check(&game, &position) != game.turn(&position).side());
            }
        }
        assert!((10..102).contains(&lost), "{variant:?}: {lost} of 112 lost");
    }
}

#[test]
fn picking_agrees_with_minimax() {
    let mut rng = Rng::new(2);
    for variant in &VARIANTS[1..] {
        for (board, ply) in [("3x4", 6), ("4x4", 7), ("5x4", 8), ("7x3", 8), ("5x5", 10)] {
            let game = game(*variant, board);
            for _ in 0..3 {
                check(
                    &game,
                    &random_position(&game, &mut rng, |position| position.ply() == ply),
                );
            }
        }
    }
    let game = game(Variant::Draft, "4x3");
    check(&game, &game.start());
}
