//! How `perfect` plays the placement games. Everything here decides its games, and so is fixed.

use pardal_core::{Game, Oracle, Result, Rng, Turn, plain};
use pardal_pentomino::{Move, Pentomino, Position};

use crate::pentomino::Book;

/// Moves are tried in bands of this many replies, and in a random order within a band.
const BAND: usize = 32;

/// Moves that leave fewer replies than this are all in one band, being quick to solve.
const FIRST_BAND: usize = 160;

/// The book's move, or else the first winning move in a seeded order that starts with the moves that
/// are cheapest to solve. In a lost position, a uniformly random move.
pub(super) fn winning_move(
    oracle: &dyn Oracle<Pentomino>,
    turn: Turn<'_, Pentomino>,
) -> Result<Move> {
    let Turn {
        game,
        position,
        rng,
        control,
        ..
    } = turn;
    if let Some(chosen) = from_book(game, position, rng) {
        return Ok(chosen);
    }
    let side = game.turn(position).side();
    let after = |chosen| plain::after(game, position, chosen);
    let mut moves = plain::moves(game, position);
    rng.shuffle(&mut moves);
    let any = moves[0];
    // The solver's own search shows a loss much sooner than a search after each move does.
    if oracle.value(position, control)?.winner != Some(side) {
        return Ok(any);
    }
    moves.sort_by_cached_key(|&chosen| game.count_moves(&after(chosen)).max(FIRST_BAND - 1) / BAND);
    for chosen in moves {
        if oracle.value(&after(chosen), control)?.winner == Some(side) {
            return Ok(chosen);
        }
    }
    unreachable!("a won position has a winning move")
}

fn from_book(game: &Pentomino, position: &Position, rng: &mut Rng) -> Option<Move> {
    if position.ply() > 2 {
        return None;
    }
    let book = Book::of(game)?;
    match *position.placed() {
        [] => {
            let mut moves = plain::moves(game, position);
            moves.retain(|&first| book.wins(first));
            moves.get(rng.below(moves.len())).copied()
        }
        [first] => book.refutation(first),
        [one, other] => book.answer(one, other).or_else(|| book.answer(other, one)),
        _ => None,
    }
}
