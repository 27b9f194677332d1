//! What `solve` prints.

use std::fmt::Write;
use std::io;

use pardal_core::{Answer, Board, GameHandle, Side, words};
use pardal_solve::LayerCounts;
use serde_json::json;

pub(super) const COLUMNS: [&str; 4] = ["moves", "winner", "plies", "best"];

pub(super) fn cells((board, Answer { value, best, .. }): &(Board, Answer)) -> [String; 4] {
    let plies = value.plies.map(|plies| plies.to_string());
    [
        board.to_string(),
        Side::winner_name(value.winner).to_owned(),
        plies.unwrap_or_default(),
        best.clone().unwrap_or_default(),
    ]
}

pub(super) fn to_json(answer: &Answer) -> serde_json::Value {
    let winner = Side::winner_name(answer.value.winner);
    let mut json = json!({ "winner": winner, "best": answer.best, "plies": answer.value.plies });
    if let Some(moves) = &answer.moves {
        let entries = moves.iter().map(|(text, value)| {
            let winner = Side::winner_name(value.winner);
            json!({ "move": text, "winner": winner, "plies": value.with_move().plies })
        });
        json["moves"] = entries.collect();
    }
    json
}

pub(super) fn to_text(answer: &Answer, game: &GameHandle) -> String {
    let mut text = String::new();
    if let Some(moves) = answer.moves.as_ref().filter(|moves| !moves.is_empty()) {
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
            let plies = value.with_move().plies.map(|plies| plies.to_string());
            row(
                chosen,
                Side::winner_name(value.winner),
                &plies.unwrap_or_default(),
            );
        }
        text.push('\n');
    }
    let winner = answer.value.winner.map(|side| words::side(game, side));
    let _ = writeln!(text, "winner: {}", winner.as_deref().unwrap_or("draw"));
    let best = answer.best.as_deref().unwrap_or("none, the game is over");
    let _ = writeln!(text, "best:   {best}");
    if let Some(plies) = answer.value.plies {
        let _ = writeln!(text, "plies:  {plies}");
    }
    text
}

pub(super) fn write_counts(counts: &[LayerCounts], out: &mut dyn io::Write) -> io::Result<()> {
    writeln!(out, "in_hand,captured,on_turn,few_win,draws,many_win")?;
    counts.iter().try_for_each(|row| {
        let (hand, on_turn) = (row.in_hand, if row.few_on_turn { "few" } else { "many" });
        let LayerCounts {
            captured,
            few_win,
            draws,
            many_win,
            ..
        } = row;
        writeln!(
            out,
            "{hand},{captured},{on_turn},{few_win},{draws},{many_win}"
        )
    })
}
