//! The terms that `positional` adds to `standard`: how the pieces stand along the lines.

use super::board::StepBoard;
use super::sets::{Set, Width};
use crate::evaluation::Shape;

/// What the pieces' shape is worth to the few.
#[inline(always)]
pub(super) fn value<W: Width>(
    board: &StepBoard<W>,
    shape: &Shape,
    [few, many]: [u64; 2],
    in_hand: u8,
    fews_turn: bool,
) -> i32 {
    let open = board.empty(few, many);
    // The steps that have one of the few, one of the many or an open point first, second and third.
    let [f1, m1, o1] = [
        board.from.get(few),
        board.from.get(many),
        board.from.get(open),
    ];
    let [f2, m2, o2] = [board.to.get(few), board.to.get(many), board.to.get(open)];
    let [f3, m3, o3] = [
        board.behind.get(few),
        board.behind.get(many),
        board.behind.get(open),
    ];
    let patterns = [
        f1 & f2,
        m1 & m2,
        m1 & o2,
        f1 & m2 & f3,
        f1 & m2 & m3,
        m1 & f2 & m3,
        m1 & f2 & o3,
        m1 & m2 & m3,
        m1 & m2 & o3,
        o1 & f2 & o3,
        o1 & m2 & o3,
    ];
    let holes = open.count_ones() - (o1 & (f2 | o2)).runs_met(board.last_steps);
    let mut value = shape.base
        + shape.turn * i32::from(fews_turn)
        + shape.hand * i32::from(in_hand)
        + shape.hole * holes as i32;
    for (steps, weight) in patterns.into_iter().zip(shape.patterns) {
        value += weight * steps.len() as i32;
    }
    value
}
