//! The pieces beside the board: who holds which, and how they may be turned.

use pardal_core::cpu::members;
use pardal_core::{Board, Game, GameHandle, Mark, Seat, Side, words};
use pardal_pentomino::{Pentomino, Pieces};
use pardal_placement::{Piece, Placing, Turning};
use serde_json::{Value, json};

use crate::position;

/// `None` in a game without pieces to lay.
pub(crate) fn of(game: &GameHandle, board: &Board) -> Option<Value> {
    pentominoes(game, board).or_else(|| polyominoes(game, board))
}

pub(crate) fn tray(turning: Turning, hands: Vec<Value>) -> Value {
    json!({ "turns": turning.turns().count(), "hands": hands })
}

/// `name` is that of its holder, if it belongs to a `side`.
pub(crate) fn hand(
    name: &str,
    side: Option<Side>,
    is_on_turn: bool,
    pieces: impl Iterator<Item = Value>,
) -> Value {
    json!({ "name": name, "side": side.map(Side::index), "isOnTurn": is_on_turn, "pieces": Vec::from_iter(pieces) })
}

/// A piece, of which so many are `left` unless they are unlimited.
pub(crate) fn piece(piece: &Piece, mark: Mark, left: Option<usize>) -> Value {
    let squares = Vec::from_iter(
        piece
            .shape
            .squares()
            .iter()
            .map(|&[column, row]| [column, -row]),
    );
    json!({ "name": piece.name, "mark": position::mark(Some(mark)), "squares": squares, "left": left })
}

fn pentominoes(handle: &GameHandle, board: &Board) -> Option<Value> {
    let (game, position) = (handle.game::<Pentomino>()?, board.position::<Pentomino>()?);
    let hand = |name: &str, side, is_on_turn: bool, pieces: Pieces| {
        let piece = |own: pardal_pentomino::Piece| json!({ "name": own.letter(), "mark": position::mark(Some(own.mark())), "squares": own.flattest(), "left": 1 });
        hand(name, side, is_on_turn, pieces.iter().map(piece))
    };
    if !game.variant().has_picks() {
        return Some(tray(
            Turning::Flip,
            vec![hand("", None, true, position.pool())],
        ));
    }
    let is_picking = game.is_picking(position);
    let pool = is_picking.then(|| hand("To pick", None, true, position.pool()));
    let held = (0..game.seats()).map(Seat::new).map(|seat| {
        let playable = game.playable(position, board.turn());
        let is_on_turn =
            !is_picking && position.hand(seat).iter().all(|own| playable.contains(own));
        hand(
            &words::mover(handle, seat),
            Some(seat.side()),
            is_on_turn,
            position.hand(seat),
        )
    });
    Some(tray(Turning::Flip, pool.into_iter().chain(held).collect()))
}

fn polyominoes(handle: &GameHandle, board: &Board) -> Option<Value> {
    let (rules, position, turn) = (
        handle.game::<Placing>()?.rules(),
        board.position::<Placing>()?,
        board.turn().side(),
    );
    let hands = Side::BOTH
        .into_iter()
        .filter(|&side| side == turn || !rules.is_shared)
        .map(|side| {
            let name = if rules.is_shared {
                ""
            } else {
                handle.role(side)
            };
            let pieces = members(position.hand(side)).map(|own| {
                piece(
                    &rules.pieces[own],
                    rules.mark(side, own),
                    position.left(rules, side, own),
                )
            });
            hand(
                name,
                (!rules.is_shared).then_some(side),
                side == turn,
                pieces,
            )
        });
    let mut tray = tray(rules.turning, hands.collect());
    tray["notes"] = rules.standing(position).into();
    Some(tray)
}
