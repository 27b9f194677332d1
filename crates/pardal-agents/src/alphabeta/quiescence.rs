//! The search of captures beyond the last ply.

use pardal_core::{Game, WIN, plain};

use super::table::Bounds;
use crate::judge::Judge;

/// The most captures that are followed in a row.
pub(super) const MAX_PLIES: u32 = 16;

/// The value of an unfinished position, `plies` beyond the last ply, in which the side on turn may
/// capture or take the evaluation as it is; or a bound, if the value is outside the bounds.
/// `captures` is a stack that it leaves as it was.
pub(super) fn quiesce<G: Game>(
    game: &G,
    judge: &Judge<G>,
    position: &G::Position,
    [alpha, beta]: Bounds,
    plies: u32,
    captures: &mut Vec<G::Move>,
    nodes: &mut u64,
) -> i32 {
    let side = game.turn(position).side();
    let mut best = judge.score(game, position, side);
    if best >= beta || plies == MAX_PLIES {
        return best;
    }
    let first = captures.len();
    game.capturing_moves(position, captures);
    for index in first..captures.len() {
        let (next, alpha) = (
            plain::after(game, position, captures[index]),
            alpha.max(best),
        );
        *nodes += 1;
        best = best.max(match game.outcome(&next) {
            Some(outcome) => outcome.sign(side) * (WIN - 1 - plies as i32),
            None if game.turn(&next).side() == side => quiesce(
                game,
                judge,
                &next,
                [alpha, beta],
                plies + 1,
                captures,
                nodes,
            ),
            None => -quiesce(
                game,
                judge,
                &next,
                [-beta, -alpha],
                plies + 1,
                captures,
                nodes,
            ),
        });
        if best >= beta {
            break;
        }
    }
    captures.truncate(first);
    best
}
