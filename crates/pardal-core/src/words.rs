//! How pages, commands and the board speak of games.

use unicode_bidi::{BidiClass, bidi_class};

use crate::{Ending, Estimate, GameHandle, Seat, Side, Value};

/// `first (tiger)`, or just `first` where the game has no word of its own.
pub fn side(game: &GameHandle, side: Side) -> String {
    match game.role(side) {
        role if role == side.name() => role.to_owned(),
        role => format!("{side} ({})", isolated(role)),
    }
}

/// Why a game with this winner and ending is over.
pub fn ending(game: &GameHandle, winner: Option<Side>, ending: &str) -> String {
    let [victor, loser] = [winner, winner.map(Side::other)]
        .map(|own| own.map(|own| side(game, own)).unwrap_or_default());
    match ending {
        _ if ending == Ending::MOST_CELLS.name() => {
            "neither side can move, and the covered cells decide".to_owned()
        }
        _ if ending == Ending::NO_MOVE.name() && game.is_misere() => {
            format!("{victor} has no legal move")
        }
        _ if ending == Ending::NO_MOVE.name() => format!("{loser} has no legal move"),
        _ if ending == Ending::TOO_FEW.name() => {
            let many = isolated(winner.map_or("pieces", |winner| game.role(winner.other())));
            // A file chooses its number of captures freely.
            let purpose = game.file_json().map_or(" for a trap", |_| "");
            format!("too few {many} are left{purpose}")
        }
        _ if ending == Ending::GOAL.name() => "a piece has reached its goal".to_owned(),
        _ if ending == Ending::MOVE_CAP.name() => {
            "the game has reached its limit of plies".to_owned()
        }
        _ if ending == Ending::FORFEIT.name() => format!("{loser} has forfeited"),
        _ if ending == Ending::OVER.name() => "the game is over".to_owned(),
        _ => ending.to_owned(),
    }
}

/// Who sits in `seat`: the role, and in a game of teams the seat's name as well.
pub fn mover(game: &GameHandle, seat: Seat) -> String {
    match game.seats() {
        2 => game.role(seat.side()).to_owned(),
        _ => format!(
            "{}{}",
            ["A", "B"][seat.side().index()],
            seat.index() / 2 + 1
        ),
    }
}

/// `1 ply` or `5 plies`.
pub fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// ` in 5 plies`, where a value has a distance to speak of.
pub fn distance(value: Value) -> String {
    let count = value.plies.filter(|&count| count > 0);
    count
        .map(|count| format!(" in {}", plies(count)))
        .unwrap_or_default()
}

/// `win`, `draw` or `loss` for `side`, with its [`distance`].
pub fn value(value: Value, side: Side) -> String {
    let kind = ["loss", "draw", "win"][(value.sign(side) + 1) as usize];
    format!("{kind}{}", distance(value))
}

/// Such as `1 piece` or `5 pieces`.
pub fn counted(count: u32, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// What a search thinks, such as `+0.250` or `a proven win in 1 ply`.
pub fn estimate(estimate: Estimate) -> String {
    let Some(result) = estimate.proven else {
        let bound = if estimate.at_most { "at most " } else { "" };
        let score = estimate.score.map(|score| format!(" (score {score})"));
        return format!("{bound}{:+.3}{}", estimate.value, score.unwrap_or_default());
    };
    let word = match result.winner {
        None => "draw",
        Some(_) if estimate.value > 0.0 => "win",
        Some(_) => "loss",
    };
    match result.plies {
        Some(1) => format!("a proven {word} in 1 ply"),
        Some(plies) => format!("a proven {word} within {plies} plies"),
        None => format!("a proven {word}"),
    }
}

/// A sentence names at most this many things.
const MOST_NAMED: usize = 5;

/// `a, b and c`, or the first few and the number of the others.
pub fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    if items.len() > MOST_NAMED {
        let others = items.split_off(MOST_NAMED - 1).len();
        items.push(format!("{others} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The start of a user's text, with nothing in it that would steer a terminal.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    printable(&String::from_iter(text.trim_end().chars().take(LONGEST)))
}

/// The same for all of it.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// What [`isolated`] puts around a name. They are invisible.
pub const ISOLATES: [char; 2] = ['\u{2068}', '\u{2069}'];

/// A user's name for use in a sentence. One in a right-to-left script would otherwise reorder the
/// names and numbers around it.
pub fn isolated(name: &str) -> String {
    use BidiClass::{AL, AN, FSI, LRE, LRI, LRO, R, RLE, RLI, RLO};
    let turns = |letter| {
        matches!(
            bidi_class(letter),
            R | AL | AN | RLE | RLO | RLI | LRE | LRO | LRI | FSI
        )
    };
    match name.contains(turns) {
        true => format!("{}{name}{}", ISOLATES[0], ISOLATES[1]),
        false => name.to_owned(),
    }
}
