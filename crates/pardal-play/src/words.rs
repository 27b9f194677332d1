//! How the commands and the board speak of seats and values.

use pardal_core::{Estimate, GameHandle, Seat, Side, Value};
pub use pardal_report::words::{ending, side};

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
