//! A position, with all that the page needs to show it and to take a move.

use pardal_core::{Board, Ending, GameHandle, IllegalMove, Mark, Picture, Side, words};
use pardal_draw::Outline;
use serde_json::{Value, json};

/// A list as far as it could be read, and what stopped that.
pub(crate) fn line(board: &Board, illegal: Option<IllegalMove>) -> Value {
    let illegal = illegal.map(|own| json!({ "text": words::excerpt(&own.text), "reason": own.reason, "isMove": own.number > 0 }));
    json!({ "start": board.origin().unwrap_or_default(), "moves": board.moves(), "illegal": illegal })
}

pub(crate) fn describe(game: &GameHandle, board: &Board) -> Value {
    let (picture, moves) = (board.picture(), board.moves());
    let (mut earlier, mut sides) = (board.at(0), Vec::new());
    for text in &moves {
        sides.push(earlier.turn().side().index());
        earlier.play(text).expect("a board's moves are legal");
    }
    let turn_began = sides
        .iter()
        .rposition(|side| Some(side) != sides.last())
        .map_or(0, |ply| ply + 1);
    let latest = (turn_began..moves.len()).map(|ply| {
        let after = board.at(ply + 1);
        effect(&after, &board.at(ply).picture(), &after.picture())
    });
    let mut next = board.clone();
    let legal = board.legal_moves().into_iter().map(|text| {
        next.clone_from(board);
        next.play(&text).expect("a legal move can be played");
        effect(&next, &picture, &next.picture())
    });
    let result = board.outcome().map(|outcome| {
        let why = match game.seats() > 2 && outcome.ending == Ending::NO_MOVE {
            true => format!("{} has no legal move", words::mover(game, board.turn())),
            false => words::ending(game, outcome.winner, outcome.ending.name()),
        };
        json!({ "winner": outcome.winner.map(Side::index), "why": why })
    });
    json!({
        "identity": game.identity(),
        "rules": game.rule_book(),
        "roles": Side::BOTH.map(|side| game.role(side)),
        "outline": Outline::new(&picture),
        "marks": marks(&picture),
        "notes": picture.notes,
        "tray": crate::tray::of(game, board),
        "start": board.origin().unwrap_or_default(),
        "moves": moves,
        "setup": board.setup(),
        "sides": sides,
        "latest": Vec::from_iter(latest),
        "side": board.turn().side().index(),
        "mover": words::mover(game, board.turn()),
        "legal": Vec::from_iter(legal),
        "result": result,
    })
}

pub(crate) fn mark(mark: Option<Mark>) -> Value {
    json!(mark.map(|mark| (mark.letter, mark.colour, mark.copy)))
}

pub(crate) fn marks(picture: &Picture) -> Vec<Value> {
    picture.cells.iter().map(|cell| mark(cell.mark)).collect()
}

/// What the last move on `board` did to the picture, which tells how to make it by hand in any game.
fn effect(board: &Board, before: &Picture, after: &Picture) -> Value {
    let marks = |cell: usize| [before, after].map(|picture| picture.cells[cell].mark);
    let changed = (0..after.cells.len()).filter(|&cell| marks(cell)[0] != marks(cell)[1]);
    let (to, emptied): (Vec<_>, Vec<_>) = changed.partition(|&cell| marks(cell)[1].is_some());
    let moved = to.first().and_then(|&cell| marks(cell)[1]);
    let from = emptied.into_iter().find(|&cell| marks(cell)[0] == moved);
    json!({ "text": board.last_move(), "mark": mark(moved), "from": from, "to": to })
}
