//! A position, with all that the page needs to show it and to take a move.

use pardal_core::{Board, GameHandle, Mark, Picture, Side, words};
use pardal_draw::Outline;
use serde_json::{Value, json};

pub(crate) fn describe(game: &GameHandle, board: &Board) -> Value {
    let (picture, moves) = (board.picture(), board.to_string());
    let (mut earlier, mut sides) = (game.board(), Vec::new());
    for text in moves.split_whitespace() {
        sides.push(earlier.turn().side().index());
        earlier.play(text).expect("a board's moves are legal");
    }
    let latest = board.plies().checked_sub(1).map(|plies| {
        earlier.rewind(plies);
        effect(board, &earlier.picture(), &picture)
    });
    let mut next = board.clone();
    let legal = board.legal_moves().into_iter().map(|text| {
        next.clone_from(board);
        next.play(&text).expect("a legal move can be played");
        effect(&next, &picture, &next.picture())
    });
    let result = board.outcome().map(|outcome| {
        let why = words::ending(game, outcome.winner, outcome.ending.name());
        json!({ "winner": outcome.winner.map(Side::index), "why": why })
    });
    json!({
        "roles": Side::BOTH.map(|side| game.role(side)),
        "outline": Outline::new(&picture),
        "marks": marks(&picture),
        "notes": picture.notes,
        "tray": crate::tray::of(game, board),
        "moves": Vec::from_iter(moves.split_whitespace()),
        "sides": sides,
        "latest": latest,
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
