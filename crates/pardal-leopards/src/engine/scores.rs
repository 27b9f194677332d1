//! Evaluates a position, or all its moves at once.

use std::hint::select_unpredictable;

use pardal_core::cpu::tuned;
use pardal_core::{Game, MAX_EVALUATION, WIN, plain};

use super::sets::{Set, Width};
use super::{Engine, State, shape};
use crate::evaluation::{Weights, defaults};

#[inline(always)]
pub(super) fn evaluate<W: Width>(game: &Engine<W>, position: &State<W>, evaluation: usize) -> i32 {
    let (board, weights) = (&*game.board, &game.weights[evaluation]);
    let (few, many, fews_turn) = (position.few(), position.many(), game.is_fews_turn(position));
    let empty = board.empty(few, many);
    let slides = board.slides(few, empty) & board.allowed[0];
    let mut value = weights.material(position.captures.into(), few.count_ones())
        + freedom(
            game,
            weights,
            [slides, board.jumps(few, many, empty)],
            fews_turn,
        );
    if !game.is_plain {
        let [of_few, of_many] = &game.facts.approaches;
        value += weights.progress(of_few.steps_gained(few) - of_many.steps_gained(many));
    }
    let value = finish(
        game,
        weights,
        value,
        [few, many],
        position.in_hand,
        fews_turn,
    );
    if fews_turn { value } else { -value }
}

/// Adds what the pieces' shape is worth, if that counts, and keeps the value within its bounds.
#[inline(always)]
fn finish<W: Width>(
    game: &Engine<W>,
    weights: &Weights,
    mut value: i32,
    pieces: [u64; 2],
    in_hand: u8,
    fews_turn: bool,
) -> i32 {
    if !weights.is_unbounded {
        return value;
    }
    if let Some(shape) = &weights.shape {
        value += shape::value(&game.board, shape, pieces, in_hand, fews_turn);
    }
    value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

#[inline(always)]
fn freedom<W: Width>(
    game: &Engine<W>,
    weights: &Weights,
    [slides, jumps]: [W::Steps; 2],
    fews_turn: bool,
) -> i32 {
    let movers = || (slides | jumps).runs_met(game.board.last_steps);
    weights.freedom(slides.len(), jumps.len(), movers, fews_turn)
}

/// Visits the score of each legal move, in order, for as long as `visit` returns true.
#[inline(always)]
pub(super) fn each_score<W: Width>(
    game: &Engine<W>,
    position: &State<W>,
    evaluation: usize,
    mut visit: impl FnMut(i32) -> bool,
) {
    if !game.is_plain
        || position.few_in_hand > 0
        || position.ply >= game.max_plies - 1
        || game.has_too_few(position)
    {
        return each_played_move(game, position, evaluation, &mut visit);
    }
    let weights = &game.weights[evaluation];
    if evaluation != 0 || weights.is_unbounded {
        return each_weighed_move(game, position, weights, &mut visit);
    }
    // As constants, the usual weights leave no trace of the terms that they do not use.
    each_quick_move(game, position, || &defaults::<W::Points>()[0], visit);
}

#[inline(never)]
fn each_weighed_move<W: Width>(
    game: &Engine<W>,
    position: &State<W>,
    weights: &Weights,
    visit: &mut dyn FnMut(i32) -> bool,
) {
    each_quick_move(game, position, || weights, visit);
}

#[inline(always)]
fn each_quick_move<'a, W: Width>(
    game: &Engine<W>,
    position: &State<W>,
    weights: impl Fn() -> &'a Weights,
    mut visit: impl FnMut(i32) -> bool,
) {
    tuned(
        #[inline(always)]
        |_| match game.is_fews_turn(position) {
            true => each_move_of_the_few(game, position, weights(), &mut visit),
            false => each_move_of_the_many(game, position, weights(), &mut visit),
        },
    );
}

/// For what the quick loops leave out: games that are not plain, and the first and last plies.
#[inline(never)]
fn each_played_move<W: Width>(
    game: &Engine<W>,
    position: &State<W>,
    evaluation: usize,
    visit: &mut dyn FnMut(i32) -> bool,
) {
    let side = game.turn(position).side();
    tuned(
        #[inline(always)]
        |_| {
            for chosen in game.legal(position) {
                let after = plain::after(game, position, chosen);
                if !visit(plain::score(game, &after, evaluation, side)) {
                    return;
                }
            }
        },
    );
}

#[inline(always)]
fn each_move_of_the_few<W: Width>(
    game: &Engine<W>,
    position: &State<W>,
    weights: &Weights,
    mut visit: impl FnMut(i32) -> bool,
) {
    let (board, few, many) = (&*game.board, position.few(), position.many());
    let empty = board.empty(few, many);
    let jumps = board.jumps(few, many, empty);
    let material =
        [0, 1].map(|more| weights.material(game.captures(position) + more, few.count_ones()));
    let capture_wins = position.captures + 1 >= game.captures_to_win;
    let mut steps = board.slides(few, empty) | jumps;
    while let Some(step) = steps.pop() {
        let jumped = jumps.has(step);
        let chosen = board.along(step, jumped);
        let (few, many) = (few ^ chosen.path(), many ^ chosen.over());
        let empty = empty ^ chosen.changed();
        let wins = (jumped & capture_wins)
            | ((position.in_hand == 0) & board.slides(many, empty).is_empty());
        let ways = [board.slides(few, empty), board.jumps(few, many, empty)];
        let value = material[usize::from(jumped)] + freedom(game, weights, ways, false);
        let value = finish(game, weights, value, [few, many], position.in_hand, false);
        if !visit(select_unpredictable(wins, WIN, value)) {
            return;
        }
    }
}

#[inline(always)]
fn each_move_of_the_many<W: Width>(
    game: &Engine<W>,
    position: &State<W>,
    weights: &Weights,
    mut visit: impl FnMut(i32) -> bool,
) {
    let (board, few, many) = (&*game.board, position.few(), position.many());
    let (empty, dropping) = (board.empty(few, many), position.in_hand > 0);
    let material = weights.material(game.captures(position), few.count_ones());
    let mut choices = match dropping {
        true => W::Steps::from_word(empty),
        false => board.slides(many, empty),
    };
    while let Some(index) = choices.pop() {
        let path = match dropping {
            true => 1 << index,
            false => board.along(index, false).path(),
        };
        let slides = board.slides(few, empty ^ path);
        let jumps = board.jumps(few, many ^ path, empty ^ path);
        let value = material + freedom(game, weights, [slides, jumps], true);
        let in_hand = position.in_hand.saturating_sub(1);
        let value = finish(game, weights, value, [few, many ^ path], in_hand, true);
        if !visit(select_unpredictable(
            (slides | jumps).is_empty(),
            WIN,
            -value,
        )) {
            return;
        }
    }
}
