//! Writes and reads moves, and says why one is illegal.

use super::sets::Width;
use super::{Engine, Ply, State};
use crate::{Move, Points, Rules};

const STOP: &str = "stop";

#[inline]
pub(super) fn write_move<P: Points>(rules: &Rules, chosen: Move<P>, text: &mut String) {
    if let Some(origin) = chosen.origin() {
        text.push_str(&rules.points[origin]);
        text.push(if chosen.over() == 0 { '-' } else { 'x' });
    }
    text.push_str(chosen.target().map_or(STOP, |point| &rules.points[point]));
}

/// A move as it was typed.
#[derive(Clone, Copy)]
struct Typed {
    origin: Option<usize>,
    target: usize,
    is_jump: bool,
}

pub(super) fn parse_move<W: Width>(
    game: &Engine<W>,
    position: &State<W>,
    text: &str,
) -> Result<Ply<W>, String> {
    let rules = &game.facts.rules;
    if rules.chains && text.eq_ignore_ascii_case(STOP) {
        let stop = game.legal(position).find(|legal| legal.path() == 0);
        return stop.ok_or_else(|| match position.phase.jumper() {
            0 => "`stop` ends a chain of jumps, and none is under way".to_owned(),
            _ => "a capture that is possible must be made".to_owned(),
        });
    }
    let (origin, target) = match text.split_once(['-', 'x', 'X']) {
        Some((from, to)) => (Some(parse_point(rules, from)?), parse_point(rules, to)?),
        None => (None, parse_point(rules, text)?),
    };
    let is_jump = text.contains(['x', 'X']);
    // On a board with triangles, a slide and a jump may join the same two points.
    let mut mistyped = None;
    for legal in game.legal(position) {
        if (legal.origin(), legal.target()) == (origin, Some(target)) {
            if (legal.over() != 0) == is_jump {
                return Ok(legal);
            }
            mistyped = Some(legal);
        }
    }
    // A board in the browser cannot tell a jump from a slide.
    let has_ends = |&[from, _, to]: &[usize; 3]| (Some(from), to) == (origin, target);
    let is_slide = rules
        .few
        .slides
        .iter()
        .any(|&[from, to]| has_ends(&[from, to, to]));
    let typed = Typed {
        origin,
        target,
        is_jump: is_jump || (!is_slide && rules.jumps.iter().any(has_ends)),
    };
    Err(match mistyped {
        Some(legal) => {
            let mut reason = format!("that is a {}, written ", kind(!is_jump));
            write_move(rules, legal, &mut reason);
            reason
        }
        None => why_illegal(game, position, typed),
    })
}

fn kind(is_jump: bool) -> &'static str {
    if is_jump { "jump" } else { "slide" }
}

/// The first slide of the board, to show the notation.
fn some_slide(rules: &Rules) -> String {
    let slide = rules.few.slides.iter().chain(&rules.many.slides).next();
    let [from, to] = slide.unwrap_or(&[0, 1]).map(|point| &rules.points[point]);
    format!("{from}-{to}")
}

fn parse_point(rules: &Rules, text: &str) -> Result<usize, String> {
    let names = &rules.points;
    if let Some(point) = (names.iter()).position(|name| name.eq_ignore_ascii_case(text)) {
        return Ok(point);
    }
    let number = text.strip_prefix(|letter: char| letter.is_ascii_alphabetic());
    Err(match number.unwrap_or(text).as_bytes() {
        digits if (1..=3).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit) => {
            format!("there is no point {text}, only {}", names.join(" "))
        }
        _ => {
            let jump = rules.jumps.first();
            let jump =
                jump.map(|&[from, _, to]| format!(" or a jump ({}x{})", names[from], names[to]));
            let (drop, slide) = (&names[1], some_slide(rules));
            match jump {
                Some(jump) => format!("a move is a drop ({drop}), a slide ({slide}){jump}"),
                None => format!("a move is a drop ({drop}) or a slide ({slide})"),
            }
        }
    })
}

fn why_illegal<W: Width>(game: &Engine<W>, position: &State<W>, typed: Typed) -> String {
    let (rules, [few, many]) = (&game.facts.rules, &game.facts.look.sides);
    let fews_turn = game.is_fews_turn(position);
    let (mover, party, own) = match fews_turn {
        true => (few, &rules.few, position.few()),
        false => (many, &rules.many, position.many()),
    };
    let (piece, role, to) = (&mover.piece, mover.role, &rules.points[typed.target]);
    let occupied = ((position.few() | position.many()) >> typed.target & 1 == 1)
        .then(|| format!("{to} is not empty"));
    let origin = match (typed.origin, game.choices(position).dropping) {
        (Some(origin), false) => origin,
        (Some(_), true) => {
            return format!("a {piece} is still in hand, and must be dropped on an empty point");
        }
        (None, false) => {
            let slide = some_slide(rules);
            return format!("no {piece} is left to drop; write a slide as {slide}");
        }
        (None, true) => return occupied.unwrap_or_else(|| "the game is over".to_owned()),
    };
    let (from, jumper) = (&rules.points[origin], position.phase.jumper());
    let mut jumps = rules.jumps.iter();
    let jump = jumps.find(|jump| (jump[0], jump[2]) == (origin, typed.target));
    let is_joined = |slides: &[[usize; 2]]| {
        slides.contains(&[origin, typed.target]) || slides.contains(&[typed.target, origin])
    };
    if own >> origin & 1 == 0 {
        format!("the {role} must move, and no {piece} is on {from}")
    } else if jumper != 0 && (jumper != 1 << origin || !typed.is_jump) {
        let jumper = &rules.points[jumper.trailing_zeros() as usize];
        let or_stop = if rules.must_capture {
            ""
        } else {
            ", or `stop`"
        };
        format!("the piece on {jumper} has just jumped, and must jump again{or_stop}")
    } else if let Some(occupied) = occupied {
        occupied
    } else if !typed.is_jump && party.slides.contains(&[origin, typed.target]) {
        "a capture that is possible must be made".to_owned()
    } else if !typed.is_jump && is_joined(&party.slides) {
        format!("the {role} may not move that way")
    } else if !typed.is_jump {
        format!("{to} is not next to {from} on a line")
    } else if !fews_turn || rules.jumps.is_empty() {
        format!("{role} never jump")
    } else if let Some(&[_, over, _]) = jump {
        format!(
            "no {} is on {} to jump over",
            many.piece, rules.points[over]
        )
    } else if (rules.jumps.iter()).any(|jump| (jump[2], jump[0]) == (origin, typed.target)) {
        format!("the {role} may not move that way")
    } else {
        format!("{to} is not two points from {from} on a line")
    }
}
