//! How pages, commands and the board speak of sides and endings.

use pardal_core::{Ending, GameHandle, Side};

/// `first (tiger)`, or just `first` where the game has no word of its own.
pub fn side(game: &GameHandle, side: Side) -> String {
    match game.role(side) {
        role if role == side.name() => role.to_owned(),
        role => format!("{side} ({role})"),
    }
}

/// Why a game with this winner and ending is over.
pub fn ending(game: &GameHandle, winner: Option<Side>, ending: &str) -> String {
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
