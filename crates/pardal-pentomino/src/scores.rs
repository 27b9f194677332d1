//! Evaluates a position, or all its moves on whole sets of placements at a time.

use pardal_core::cpu::tuned;
use pardal_core::{Game, WIN, plain};

use crate::evaluation::Mobility;
use crate::{Pentomino, Position, Variant};

/// Calls a function with the number of different hands in the game as its first generic argument.
macro_rules! with_hands {
    ($game:expr, $function:ident $arguments:tt) => {
        match $game.variant() {
            Variant::Shared => $function::<1> $arguments,
            Variant::Teams { shared_hands: false } => $function::<4> $arguments,
            _ => $function::<2> $arguments,
        }
    };
}

pub(crate) fn evaluate(game: &Pentomino, position: &Position, evaluation: usize) -> i32 {
    with_hands!(game, evaluate_hands(game, position, evaluation))
}

fn evaluate_hands<const HANDS: usize>(
    game: &Pentomino,
    position: &Position,
    evaluation: usize,
) -> i32 {
    tuned(
        #[inline(always)]
        |cpu| {
            let mobility = Mobility::<HANDS>::new(game, position, game.turn(position));
            mobility.judge(cpu, &game.table.all, evaluation).0
        },
    )
}

/// Visits the score of each legal move, in order, for as long as `visit` returns true.
#[inline(always)]
pub(crate) fn each_score(
    game: &Pentomino,
    position: &Position,
    evaluation: usize,
    visit: impl FnMut(i32) -> bool,
) {
    if !game.is_picking(position) {
        return with_hands!(game, each_placement(game, position, evaluation, visit));
    }
    plain::each_score(game, position, evaluation).all(visit);
}

#[inline(always)]
fn each_placement<const HANDS: usize>(
    game: &Pentomino,
    position: &Position,
    evaluation: usize,
    mut visit: impl FnMut(i32) -> bool,
) {
    tuned(
        #[inline(always)]
        |cpu| {
            let mobility =
                Mobility::<HANDS>::new(game, position, game.variant().seat(position.ply() + 1));
            let compatible = &game.table.compatible[..];
            // Counting from the next seat, the one on turn comes last.
            mobility.0[HANDS - 1].visit(
                #[inline(always)]
                |index| {
                    let (value, replies) = mobility.judge(cpu, &compatible[index], evaluation);
                    visit(if replies == 0 { WIN } else { -value })
                },
            );
        },
    );
}
