//! The messages. Programs are written against them, so a version only ever gains keys.

use std::time::Duration;

use pardal_core::words::excerpt;
use pardal_core::{Board, GameHandle, Outcome, Picture, Seat, Side};
use serde_json::{Map, Value, json};

use super::process::Fault;

const VERSION: u64 = 1;

pub(super) fn hello() -> Value {
    json!({ "type": "hello", "protocol": VERSION })
}

/// The keys that every message of one game has.
pub(super) fn setting(game: &GameHandle, seat: Seat, seed: u64) -> Value {
    json!({
        "game": game.identity(),
        "seat": seat.index(),
        "seats": game.seats(),
        "side": seat.side().name(),
        "role": game.role(seat.side()),
        // 32 bits pass through any JSON reader, and every language's generator takes them.
        "seed": seed >> 32,
    })
}

pub(super) fn start(setting: &Value, game: &GameHandle, board: &Board) -> Value {
    let mut message = message("start", setting, board);
    if let Some(Ok(rules)) = game.file_json().map(serde_json::from_str) {
        message["rules"] = rules;
    }
    message
}

pub(super) fn turn(setting: &Value, board: &Board, limit: Duration) -> Value {
    let mut message = message("move", setting, board);
    message["board"] = picture(&board.picture());
    message["legal"] = board.legal_moves().into();
    message["seconds"] = limit.as_secs_f64().into();
    message
}

pub(super) fn end(setting: &Value, board: &Board, outcome: Outcome) -> Value {
    let mut message = message("end", setting, board);
    message["winner"] = Side::winner_name(outcome.winner).into();
    message["ending"] = outcome.ending.name().into();
    message
}

fn message(kind: &str, setting: &Value, board: &Board) -> Value {
    let mut message = setting.clone();
    message["type"] = kind.into();
    message["moves"] = board.moves().into();
    if let Some(setup) = board.origin() {
        message["setup"] = setup.into();
    }
    message
}

fn picture(picture: &Picture) -> Value {
    let mut rows = vec![vec![' '; picture.columns()]; picture.rows()];
    let mut cells = Map::new();
    for cell in &picture.cells {
        let letter = cell.mark.map_or('.', |mark| mark.letter);
        rows[cell.row][cell.column] = letter;
        cells.insert(cell.name.clone(), letter.to_string().into());
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    json!({ "cells": cells, "rows": rows, "notes": picture.notes })
}

/// Reads the line that answers the request with this id.
pub(super) fn read_answer(line: &[u8], id: u64) -> Result<Value, Fault> {
    let (text, is_damaged) = encoding_rs::UTF_8.decode_with_bom_removal(line);
    let fault = |reason: &str| {
        let line = excerpt(&text);
        Err(Fault::Garbage(format!("it wrote `{line}`, {reason}")))
    };
    match serde_json::from_str::<Value>(&text) {
        _ if is_damaged => fault("which is not UTF-8"),
        Ok(answer) if answer["id"].as_f64() == Some(id as f64) => Ok(answer),
        Ok(Value::Object(_)) => fault(&format!("which lacks the request's `id`, {id}")),
        _ => fault("which is not a JSON object (its own notes belong on standard error)"),
    }
}

pub(super) fn check_version(answer: &Value) -> Result<(), Fault> {
    if answer["protocol"].as_f64() == Some(VERSION as f64) {
        return Ok(());
    }
    Err(Fault::WrongAnswer(format!(
        "its answer to `hello`, `{}`, does not have `\"protocol\": {VERSION}`",
        excerpt(&answer.to_string())
    )))
}

/// The legal move in an answer, and the positions that the program says it searched.
pub(super) fn read_move(answer: &Value, board: &Board) -> Result<(String, u64), Fault> {
    let Some(chosen) = answer["move"].as_str() else {
        let answer = excerpt(&answer.to_string());
        return Err(Fault::WrongAnswer(format!(
            "its answer `{answer}` has no text under `move`"
        )));
    };
    let played = board.clone().play(chosen);
    played.map_err(|illegal| Fault::WrongAnswer(excerpt(&illegal.to_string())))?;
    Ok((chosen.to_owned(), count(&answer["nodes"])))
}

/// JSON has one kind of number, so `1234.0` and `1.234e3` are counts too.
fn count(value: &Value) -> u64 {
    let real = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok());
    (value.as_u64()).unwrap_or_else(|| real.map_or(0, |real| real.round() as u64))
}

#[cfg(test)]
mod tests {
    use pardal_leopards::{Hunt, Variant};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn game() -> GameHandle {
        GameHandle::new("leopards", Hunt::standard(Variant::Small), None)
    }

    #[test]
    fn a_request_for_a_move_keeps_its_keys() {
        let mut board = game().board();
        board.play_all("b0 a1").unwrap();
        let setting = setting(&game(), Seat::new(0), u64::MAX);
        let mut request = turn(&setting, &board, Duration::from_millis(1500));
        assert!(request["board"]["notes"].take().is_array());
        assert_eq!(request["legal"].take(), json!(board.legal_moves()));
        assert_eq!(request["board"]["rows"].take().as_array().unwrap().len(), 4);
        let cells = json!({
            "b0": "T", "a1": "L", "b1": ".", "c1": ".", "a2": ".", "b2": ".", "c2": ".",
            "a3": ".", "b3": ".", "c3": ".",
        });
        let expected = json!({
            "type": "move", "game": "leopards", "seat": 0, "seats": 2, "side": "first",
            "role": "tiger", "seed": u32::MAX, "moves": ["b0", "a1"], "seconds": 1.5,
            "legal": null, "board": { "cells": cells, "rows": null, "notes": null },
        });
        assert_eq!(request, expected);
    }

    #[test]
    fn nodes_are_counted_however_the_number_is_written() {
        for nodes in ["1234", "1234.0", "1.234e3", "1233.9999", "\"1234\""] {
            let line = format!("\u{feff}{{\"id\": 1, \"move\": \"b0\", \"nodes\": {nodes}}}");
            let answer = read_answer(line.as_bytes(), 1);
            let read = answer.and_then(|answer| read_move(&answer, &game().board()));
            assert_eq!(read.ok(), Some(("b0".to_owned(), 1234)), "{nodes}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn whatever_a_program_writes_is_a_legal_move_or_a_short_complaint(
            line in r#"\{"id": ?(7|7.0|8|"7"|null), "move": ?("[a-dB]?[0-4 x-]{0,2}"|3|\[\])\}?|\PC{0,300}"#
        ) {
            let board = game().board();
            match read_answer(line.as_bytes(), 7).and_then(|answer| read_move(&answer, &board)) {
                Ok((chosen, _)) => {
                    prop_assert!(board.legal_moves().contains(&chosen.trim().to_lowercase()));
                }
                Err(Fault::Garbage(reason) | Fault::WrongAnswer(reason)) => {
                    prop_assert!(reason.chars().count() < 400);
                }
                Err(_) => prop_assert!(false, "not a fault of the line"),
            }
        }
    }
}
