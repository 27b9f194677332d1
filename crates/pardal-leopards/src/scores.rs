//! Evaluates a position, or all its moves at once.

use std::hint::select_unpredictable;

use pardal_core::cpu::tuned;
use pardal_core::{Game, WIN, plain};

use crate::evaluation::{WEIGHTS, Weights};
use crate::{Hunt, Position};

#[inline(always)]
pub(crate) fn evaluate(game: &Hunt, position: &Position, evaluation: usize) -> i32 {
    let (
        board,
        weights,
        Position {
            tigers, leopards, ..
        },
    ) = (&*game.board, &WEIGHTS[evaluation], *position);
    let (empty, tigers_turn) = (board.empty(tigers, leopards), game.is_tigers_turn(position));
    let value = weights.material(game.captures(position), tigers.count_ones())
        + weights.freedom(
            board.slides(tigers, empty),
            board.jumps(tigers, leopards, empty),
            tigers_turn,
        );
    if tigers_turn { value } else { -value }
}

/// Visits the score of each legal move, in order, for as long as `visit` returns true.
#[inline(always)]
pub(crate) fn each_score(
    game: &Hunt,
    position: &Position,
    evaluation: usize,
    mut visit: impl FnMut(i32) -> bool,
) {
    if game.tigers_drop(position)
        || position.ply() + 1 >= game.max_plies()
        || game.has_too_few(position)
    {
        plain_scores(game, position, evaluation)
            .into_iter()
            .all(visit);
        return;
    }
    let weights = &WEIGHTS[evaluation];
    tuned(
        #[inline(always)]
        |_| match game.is_tigers_turn(position) {
            true => each_tiger_move(game, position, weights, &mut visit),
            false => each_leopard_move(game, position, weights, &mut visit),
        },
    );
}

/// For the first and last plies of a game, which the quick loops leave out.
#[cold]
fn plain_scores(game: &Hunt, position: &Position, evaluation: usize) -> Vec<i32> {
    plain::each_score(game, position, evaluation).collect()
}

#[inline(always)]
fn each_tiger_move(
    game: &Hunt,
    position: &Position,
    weights: &Weights,
    mut visit: impl FnMut(i32) -> bool,
) {
    let (
        board,
        Position {
            tigers,
            leopards,
            in_hand,
            alive,
            ..
        },
    ) = (&*game.board, *position);
    let empty = board.empty(tigers, leopards);
    let jumps = board.jumps(tigers, leopards, empty);
    let material =
        [0, 1].map(|more| weights.material(game.captures(position) + more, tigers.count_ones()));
    let capture_wins = game.has_too_few(&Position {
        alive: alive - 1,
        ..*position
    });
    let mut steps = board.slides(tigers, empty) | jumps;
    while steps != 0 {
        let step = steps.trailing_zeros() as usize;
        let jumped = jumps >> step & 1 == 1;
        let chosen = board.along(step, jumped);
        let (tigers, leopards, empty) = (
            tigers ^ chosen.path(),
            leopards ^ chosen.captured(),
            empty ^ chosen.changed(),
        );
        let wins =
            (jumped & capture_wins) | ((in_hand == 0) & (board.slides(leopards, empty) == 0));
        let freedom = weights.freedom(
            board.slides(tigers, empty),
            board.jumps(tigers, leopards, empty),
            false,
        );
        if !visit(select_unpredictable(
            wins,
            WIN,
            material[usize::from(jumped)] + freedom,
        )) {
            return;
        }
        steps &= steps - 1;
    }
}

#[inline(always)]
fn each_leopard_move(
    game: &Hunt,
    position: &Position,
    weights: &Weights,
    mut visit: impl FnMut(i32) -> bool,
) {
    let (
        board,
        Position {
            tigers,
            leopards,
            in_hand,
            ..
        },
    ) = (&*game.board, *position);
    let empty = board.empty(tigers, leopards);
    let material = weights.material(game.captures(position), tigers.count_ones());
    let mut choices = if in_hand > 0 {
        empty.into()
    } else {
        board.slides(leopards, empty)
    };
    while choices != 0 {
        let index = choices.trailing_zeros() as usize;
        let path = if in_hand > 0 {
            1 << index
        } else {
            board.along(index, false).path()
        };
        let (slides, jumps) = (
            board.slides(tigers, empty ^ path),
            board.jumps(tigers, leopards ^ path, empty ^ path),
        );
        let value = material + weights.freedom(slides, jumps, true);
        if !visit(select_unpredictable(slides | jumps == 0, WIN, -value)) {
            return;
        }
        choices &= choices - 1;
    }
}
