//! Writes and reads moves, and says why one is illegal.

use pardal_core::Game;

use crate::board::POINT_NAMES;
use crate::{Hunt, Move, Position};

const FORM: &str = "a move is a drop (a1), a slide (b0-a1) or a jump (b0xa2)";

fn name(point: u16) -> &'static str {
    POINT_NAMES[point.trailing_zeros() as usize]
}

#[inline]
pub(crate) fn write_move(chosen: Move, text: &mut String) {
    if chosen.from() != 0 {
        text.push_str(name(chosen.from()));
        text.push(if chosen.captured() == 0 { '-' } else { 'x' });
    }
    text.push_str(name(chosen.to()));
}

pub(crate) fn parse_move(game: &Hunt, position: &Position, text: &str) -> Result<Move, String> {
    let (from, to) = match text.split_once(['-', 'x', 'X']) {
        Some((from, to)) => (parse_point(game, from)?, parse_point(game, to)?),
        None => (0, parse_point(game, text)?),
    };
    let is_jump = text.contains(['x', 'X']);
    match game
        .legal(position)
        .find(|legal| (legal.from(), legal.to()) == (from, to))
    {
        Some(legal) if (legal.captured() != 0) == is_jump => Ok(legal),
        Some(_) if is_jump => Err(format!(
            "that is a slide, written {}-{}",
            name(from),
            name(to)
        )),
        Some(_) => Err(format!(
            "that is a jump, written {}x{}",
            name(from),
            name(to)
        )),
        None => Err(why_illegal(game, position, from, to, is_jump)),
    }
}

fn parse_point(game: &Hunt, text: &str) -> Result<u16, String> {
    let names = &POINT_NAMES[..game.variant().points()];
    match (
        names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(text)),
        text.as_bytes(),
    ) {
        (Some(point), _) => Ok(1 << point),
        (None, [letter, digit]) if letter.is_ascii_alphabetic() && digit.is_ascii_digit() => Err(
            format!("there is no point {text}, only {}", names.join(" ")),
        ),
        (None, _) => Err(FORM.to_owned()),
    }
}

fn why_illegal(game: &Hunt, position: &Position, from: u16, to: u16, is_jump: bool) -> String {
    let tigers_turn = game.is_tigers_turn(position);
    let (piece, own, dropping) = match tigers_turn {
        true => ("tiger", position.tigers, game.tigers_drop(position)),
        false => ("leopard", position.leopards, position.in_hand > 0),
    };
    let role = game.roles()[game.turn(position).index()];
    let over = game.board.from.get(from) & game.board.behind.get(to);
    if dropping && from != 0 {
        format!("a {piece} is still in hand, and must be dropped on an empty point")
    } else if !dropping && from == 0 {
        format!("no {piece} is left to drop; write a slide as b0-a1")
    } else if from != 0 && own & from == 0 {
        format!("the {role} must move, and no {piece} is on {}", name(from))
    } else if (position.tigers | position.leopards) & to != 0 {
        format!("{} is not empty", name(to))
    } else if !is_jump {
        format!("{} is not next to {} on a line", name(to), name(from))
    } else if !tigers_turn {
        "leopards never jump".to_owned()
    } else if over == 0 {
        format!(
            "{} is not two points from {} on a line",
            name(to),
            name(from)
        )
    } else {
        let between = game.board.along(over.trailing_zeros() as usize, false).to();
        format!("no leopard is on {} to jump over", name(between))
    }
}
