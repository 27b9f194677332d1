//! A placement game's rules in sentences.

use pardal_core::words::isolated;

use crate::picture::names;
use crate::rules::cell_name;
use crate::{Rules, Touch, Win};

pub(crate) fn of(rules: &Rules) -> Vec<String> {
    let [first, second] = rules.roles.map(isolated);
    let [own, other] = rules.hands.map(|hand| names(rules, hand));
    let pieces = match (rules.is_shared, own == other) {
        (true, _) => format!("They share the pieces {own}."),
        (_, true) => format!("Each has the pieces {own}."),
        _ => format!("The pieces of {first} are {own}, and those of {second} are {other}."),
    };
    let copies = match rules.copies {
        None => "any number of times".to_owned(),
        Some(1) => "once".to_owned(),
        Some(count) => format!("{count} times"),
    };
    let turning = match rules.turning.turns().count() {
        1 => "may not be turned",
        4 => "may be turned, but not flipped",
        _ => "may be turned and flipped",
    };
    let mut book = vec![
        format!(
            "The sides take turns to lay a piece on empty squares, and {first} begins. {pieces}"
        ),
        format!("A piece can be laid {copies}, and {turning}."),
    ];
    for (start, role) in rules.starts.into_iter().zip([first, second]) {
        book.extend(start.map(|start| {
            format!(
                "The first piece of {role} must cover {}, which a diamond marks.",
                cell_name(start)
            )
        }));
    }
    if rules.touch == Touch::Corner {
        book.push("Each later piece must touch one of its own side at a corner, and none of them along an edge.".to_owned());
    }
    let end = match rules.win {
        Win::LastMove => "Whoever is on turn and cannot lay a piece loses.",
        Win::Misere => "Whoever is on turn and cannot lay a piece wins.",
        Win::MostCells => {
            "A side that cannot lay a piece is skipped. When neither can, the one that has covered more squares wins."
        }
    };
    book.push(end.to_owned());
    book
}
