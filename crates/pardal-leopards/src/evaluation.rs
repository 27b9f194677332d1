//! What a position is worth: material, the tigers' mobility and their threats.

use crate::{Hunt, Position};

pub(crate) const NAMES: &[&str] = &["standard", "material", "mobility"];
const MATERIAL: usize = 1;
const MOBILITY: usize = 2;

const CAPTURE: i32 = 100;
const SLIDE: i32 = 15;
/// The slides of a tiger that is neither cramped nor free, which put the evaluation at 0.
const USUAL_SLIDES: i32 = 2;
/// The worth of none, one and more jumps on the leopards' turn: they can parry one, seldom two.
const THREATS_TO_PARRY: [i32; 3] = [0, 25, 70];
/// The same on the tigers' turn, when a capture is theirs to take.
const THREATS_TO_TAKE: [i32; 3] = [0, 85, 100];

#[inline(always)]
pub(crate) fn evaluate(game: &Hunt, position: &Position, evaluation: usize) -> i32 {
    let (
        board,
        Position {
            tigers, leopards, ..
        },
    ) = (&*game.board, *position);
    let empty = board.empty(tigers, leopards);
    let captures = game.leopards() as i32 - i32::from(position.alive);
    let slides =
        board.slides(tigers, empty).count_ones() as i32 - USUAL_SLIDES * tigers.count_ones() as i32;
    let jumps = board.jumps(tigers, leopards, empty).count_ones();
    let tigers_turn = game.is_tigers_turn(position);
    let threats = if tigers_turn {
        &THREATS_TO_TAKE
    } else {
        &THREATS_TO_PARRY
    };
    let for_tigers = match evaluation {
        MATERIAL => CAPTURE * captures,
        MOBILITY => slides + jumps as i32,
        _ => CAPTURE * captures + SLIDE * slides + threats[jumps.min(2) as usize],
    };
    if tigers_turn { for_tigers } else { -for_tigers }
}
