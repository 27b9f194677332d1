//! How commands speak of sides and results.

use pardal_core::{Ending, GameHandle, Seat, Side, Value};

/// `first (tiger)`, or just `first` where the game has no word of its own.
pub(super) fn side(game: &GameHandle, side: Side) -> String {
    match game.role(side) {
        role if role == side.name() => role.to_owned(),
        role => format!("{side} ({role})"),
    }
}

/// Who sits in `seat`: the role, and in a game of teams the seat's name as well.
pub(super) fn mover(game: &GameHandle, seat: Seat) -> String {
    match game.seats() {
        2 => game.role(seat.side()).to_owned(),
        _ => format!(
            "{}{}",
            ["A", "B"][seat.side().index()],
            seat.index() / 2 + 1
        ),
    }
}

pub(super) fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// ` in 5 plies`, where a value has a distance to speak of.
pub(super) fn distance(value: Value) -> String {
    let count = value.plies.filter(|&count| count > 0);
    count
        .map(|count| format!(" in {}", plies(count)))
        .unwrap_or_default()
}

/// Why a game with this winner and ending is over.
pub(super) fn ending(game: &GameHandle, winner: Option<Side>, ending: &str) -> String {
    let loser = winner
        .map(|winner| side(game, winner.other()))
        .unwrap_or_default();
    match ending {
        _ if ending == Ending::NO_MOVE.name() => format!("{loser} has no legal move"),
        _ if ending == Ending::TOO_FEW.name() => {
            let many = winner.map_or("pieces", |winner| game.role(winner.other()));
            // A file chooses its number of captures freely.
            let purpose = game.file_json().map_or(" for a trap", |_| "");
            format!("too few {many} are left{purpose}")
        }
        _ if ending == Ending::GOAL.name() => "a piece has reached its goal".to_owned(),
        _ if ending == Ending::MOVE_CAP.name() => {
            "the game has reached its limit of plies".to_owned()
        }
        _ if ending == Ending::FORFEIT.name() => format!("{loser} has forfeited"),
        _ => ending.to_owned(),
    }
}
