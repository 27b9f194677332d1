//! A position as one word, such as `[few=b0/many=a1+c1/hand=5/turn=few]`.

use pardal_core::cpu::members;
use pardal_core::words::counted;
use pardal_core::{Setup, unknown};

use super::sets::{Set, Width};
use super::{Engine, State};
use crate::position::{Packing, Phase};
use crate::{Position, Rules};

const SIDES: [&str; 2] = ["few", "many"];
const GOAL: &str = "goal";

pub(super) fn write<W: Width>(game: &Engine<W>, position: &State<W>) -> Setup {
    let rules = &game.facts.rules;
    let names = |set| members(set).map(|point| &rules.points[point]);
    let mut setup = Setup::default()
        .with("few", names(position.few()))
        .with("many", names(position.many()));
    if rules.many.hand > 0 {
        setup = setup.with("hand", [position.in_hand]);
    }
    setup = setup.with("turn", [SIDES[usize::from(!game.is_fews_turn(position))]]);
    match position.phase.jumper() {
        _ if position.phase.is_at_goal() => setup.with("end", [GOAL]),
        0 => setup,
        jumper => setup.with("jumping", names(jumper)),
    }
}

pub(super) fn read<W: Width>(game: &Engine<W>, setup: &Setup) -> Result<State<W>, String> {
    setup.allow(&["few", "many", "hand", "turn", "jumping", "end"])?;
    let (rules, fews_turn) = (&game.facts.rules, setup.turn(&SIDES)? == 0);
    let few = points(rules, setup.items("few"), 0)?;
    let many = points(rules, setup.items("many"), few)?;
    let hand = setup
        .item("hand")?
        .or((rules.many.hand == 0).then_some("0"));
    let hand = hand
        .and_then(|text| text.parse().ok())
        .filter(|&hand| hand <= rules.many.hand);
    let hand = hand.ok_or_else(|| {
        format!(
            "it needs `hand`, the pieces that the many have yet to drop, from 0 to {}",
            rules.many.hand
        )
    })?;
    let (few_in_hand, captures) =
        off_the_board(rules, [few, many].map(u64::count_ones), hand, fews_turn)?;
    let mut position = Position {
        few: W::Points::narrow(few),
        many: W::Points::narrow(many),
        ply: 0,
        in_hand: hand as u8,
        few_in_hand: few_in_hand as u8,
        captures: captures as u8,
        phase: Phase(game.few_side ^ u8::from(!fews_turn)),
    };
    if let Some(name) = setup.item("jumping")? {
        let jumper = point(rules, name)? & few;
        let has_jump = !game
            .board
            .jumps(jumper, many, game.board.empty(few, many))
            .is_empty();
        if !(rules.chains && fews_turn && captures > 0 && has_jump) {
            return Err(format!(
                "no piece on {name} can have just jumped, and go on jumping"
            ));
        }
        position.phase = position.phase.jumping_from(jumper);
    }
    if let Some(end) = setup.item("end")? {
        let at_goal = if fews_turn {
            many & rules.many.goal
        } else {
            few & rules.few.goal
        };
        if end != GOAL || at_goal == 0 || position.phase.jumper() != 0 {
            return Err("`end` is only for end=goal, when the side that is not on turn has moved to its goal".to_owned());
        }
        position.phase = position.phase.at_goal();
    }
    Ok(position)
}

fn point(rules: &Rules, name: &str) -> Result<u64, String> {
    let found = rules.points.iter().position(|own| own == name);
    found
        .map(|point| 1 << point)
        .ok_or_else(|| unknown("point", name, rules.points.iter().map(String::as_str)))
}

/// A set of points, of which none may be `taken`.
fn points(rules: &Rules, names: &[String], taken: u64) -> Result<u64, String> {
    names
        .iter()
        .try_fold(0, |set, name| match point(rules, name)? {
            new if new & (set | taken) == 0 => Ok(set | new),
            _ => Err(format!("two pieces stand on {name}")),
        })
}

/// The few's pieces in hand, and the captures, which follow from the other counts.
fn off_the_board(
    rules: &Rules,
    [few, many]: [u32; 2],
    hand: u32,
    fews_turn: bool,
) -> Result<(u32, u32), String> {
    let [at_start, all] = [rules.few.start.count_ones(), rules.few.pieces()];
    if !(at_start..=all).contains(&few) {
        let (bound, count) = if few > all {
            ("most", all)
        } else {
            ("least", at_start)
        };
        return Err(format!(
            "the few have at {bound} {} on the board, not {few}",
            counted(count, "piece")
        ));
    }
    let captures = rules
        .many
        .pieces()
        .checked_sub(many + hand)
        .ok_or_else(|| {
            format!(
                "the many have {}, not {many} on the board and {hand} in hand",
                counted(rules.many.pieces(), "piece")
            )
        })?;
    let most = rules
        .captures_to_win
        .map_or(0, |count| count - u32::from(fews_turn))
        * u32::from(few == all);
    if captures > most {
        return Err(format!(
            "the many lack {}, and at most {most} can have been captured",
            counted(captures, "piece")
        ));
    }
    // Until then the sides alternate, and the solver's tables have no other counts.
    let turns = (few - at_start + rules.few.side.index() as u32).checked_sub(u32::from(!fews_turn));
    match turns.map(|turns| rules.many.hand.saturating_sub(turns)) {
        _ if few == all => Ok((0, captures)),
        Some(due) if due == hand => Ok((all - few, 0)),
        Some(due) => Err(format!(
            "while the few still drop the sides alternate, so `hand` is {due} here"
        )),
        None => Err("the few have not yet made the first move, so they are on turn".to_owned()),
    }
}
