//! What `solve` prints.

use std::cmp::Reverse;
use std::fmt::Write;

use pardal_core::{GameHandle, Side, Value};
use serde_json::json;

use crate::cli::words;

pub(super) struct Answer {
    pub(super) value: Value,
    /// `None` if the game is over.
    pub(super) best: Option<String>,
    /// Each legal move with the value of the position after it, if that was asked for.
    pub(super) moves: Option<Vec<(String, Value)>>,
}

impl Answer {
    /// The answer whose best move is the first of those that are best for `mover`.
    pub(super) fn from_moves(value: Value, mover: Side, moves: Vec<(String, Value)>) -> Answer {
        let best = moves
            .iter()
            .min_by_key(|(_, value)| Reverse(value.rank(mover)));
        Answer {
            value,
            best: best.map(|(text, _)| text.clone()),
            moves: Some(moves),
        }
    }

    pub(super) fn to_json(&self) -> serde_json::Value {
        let winner = Side::winner_name(self.value.winner);
        let mut answer = json!({ "winner": winner, "best": self.best, "plies": self.value.plies });
        if let Some(moves) = &self.moves {
            let entries = moves.iter().map(|(text, value)| {
                let winner = Side::winner_name(value.winner);
                json!({ "move": text, "winner": winner, "plies": plies_with_move(*value) })
            });
            answer["moves"] = entries.collect();
        }
        answer
    }

    pub(super) fn to_text(&self, game: &GameHandle) -> String {
        let mut text = String::new();
        if let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) {
            let width = moves.iter().map(|(text, _)| text.len()).fold(4, usize::max);
            let mut row = |chosen: &str, winner: &str, plies: &str| {
                let _ = writeln!(
                    text,
                    "{}",
                    format!("{chosen:width$}  {winner:6}  {plies:>5}").trim_end()
                );
            };
            let has_plies = moves.iter().any(|(_, value)| value.plies.is_some());
            row("move", "winner", if has_plies { "plies" } else { "" });
            for (chosen, value) in moves {
                let plies = plies_with_move(*value).map(|plies| plies.to_string());
                row(
                    chosen,
                    Side::winner_name(value.winner),
                    &plies.unwrap_or_default(),
                );
            }
            text.push('\n');
        }
        let winner = self.value.winner.map(|side| words::side(game, side));
        let _ = writeln!(text, "winner: {}", winner.as_deref().unwrap_or("draw"));
        let best = self.best.as_deref().unwrap_or("none, the game is over");
        let _ = writeln!(text, "best:   {best}");
        if let Some(plies) = self.value.plies {
            let _ = writeln!(text, "plies:  {plies}");
        }
        text
    }
}

/// A move's distance counts the move itself, so that the best one has the position's.
fn plies_with_move(after: Value) -> Option<u32> {
    after.plies.map(|plies| plies + 1)
}
