//! A hunt's rules in sentences.

use pardal_core::Side;
use pardal_core::cpu::members;
use pardal_core::words::{counted, isolated, listed, plies};

use crate::Rules;
use crate::look::Look;

pub(crate) fn of(rules: &Rules, look: &Look) -> Vec<String> {
    let parties = || [&rules.few, &rules.many].into_iter().zip(&look.sides);
    let [few, many] = look.sides.each_ref().map(|naming| isolated(naming.role));
    let mut book = Vec::from_iter(parties().map(|(party, naming)| {
        let hand = match (party.hand, party.start) {
            (0, _) => String::new(),
            (_, 0) => " in hand".to_owned(),
            (hand, _) => format!(", with {hand} of them in hand"),
        };
        let begins = if party.side == Side::First {
            ", and moves first"
        } else {
            ""
        };
        let never = naming
            .never
            .map(|way| format!(" It never moves {way}."))
            .unwrap_or_default();
        format!(
            "The side of the {} ({}) has {}{hand}{begins}.{never}",
            isolated(naming.role),
            naming.letter,
            counted(party.pieces(), "piece")
        )
    }));
    let slide = "slides a piece along a line to the next point, which must be empty.";
    book.push(match rules.few.hand + rules.many.hand {
        0 => format!("On its turn a side {slide}"),
        _ => format!("On its turn a side drops a piece from its hand on any empty point. Once its hand is empty, it {slide}"),
    });
    if let Some(count) = rules.captures_to_win {
        let chain = if rules.chains {
            " The same piece can then jump again."
        } else {
            ""
        };
        let duty = if rules.must_capture {
            " A jump that is possible must be made."
        } else {
            ""
        };
        book.push(format!(
            "In place of a slide, a piece of the {few} can jump along a line over one piece of the {many} to the empty point \
             behind it, and so capture it.{chain}{duty} With {} the side of the {few} wins.",
            counted(count, "capture")
        ));
    }
    book.extend(parties().filter(|(party, _)| party.goal != 0).map(|(party, naming)| {
        let points = listed(members(party.goal).map(|point| &rules.points[point]));
        format!("The side of the {} wins by moving a piece to its goal, which a diamond of its colour marks: {points}.", isolated(naming.role))
    }));
    book.push(format!(
        "A side that cannot move loses. After {} the game is drawn.",
        plies(rules.max_plies)
    ));
    book
}
