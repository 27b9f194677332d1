//! Checks a logged game against the rules.

use pardal_core::{Board, Ending, Outcome, Side};

use crate::Row;

/// Plays the row's moves on a board at the start, and gives how many each side chose after the
/// opening; or says why the moves are illegal or do not give the row's result.
pub(crate) fn replay(board: &mut Board, row: &Row<'_>) -> Result<[u64; 2], String> {
    let mut chosen = [0; 2];
    for text in row.moves.split_whitespace() {
        let is_chosen = board.plies() >= row.opening_plies as usize;
        chosen[board.turn().side().index()] += u64::from(is_chosen);
        board.play(text).map_err(|illegal| illegal.to_string())?;
    }
    let outcome = match board.outcome() {
        Some(outcome) => outcome,
        None if row.is_forfeit() => Outcome::win(board.turn().side().other(), Ending::FORFEIT),
        None => return Err("its moves do not end the game".to_owned()),
    };
    let by_the_rules = Row {
        winner: outcome.winner,
        ending: outcome.ending.name(),
        plies: board.plies() as u32,
        captures: board.captures(),
        ..*row
    };
    difference(row, &by_the_rules, "its moves give").map_or(Ok(chosen), Err)
}

/// How a logged game differs from what `source` gives.
pub(crate) fn difference(logged: &Row<'_>, other: &Row<'_>, source: &str) -> Option<String> {
    if logged == other {
        return None;
    }
    let cells = |row: &Row<'_>| {
        let moves = row.moves.split_whitespace().enumerate();
        let moves = moves.map(|(index, text)| (format!("move {}", index + 1), text.to_owned()));
        let results = [
            ("winner", Side::winner_name(row.winner).to_owned()),
            ("ending", row.ending.to_owned()),
            ("plies", row.plies.to_string()),
            ("opening_plies", row.opening_plies.to_string()),
            ("captures", row.captures.to_string()),
        ];
        let results = results.map(|(column, value)| (format!("`{column}`"), value));
        let count = (
            "the number of moves".to_owned(),
            moves.clone().count().to_string(),
        );
        (
            moves.collect::<Vec<_>>(),
            [vec![count], results.to_vec()].concat(),
        )
    };
    let ((own_moves, own_results), (moves, results)) = (cells(logged), cells(other));
    let mut pairs = own_moves
        .iter()
        .zip(&moves)
        .chain(own_results.iter().zip(&results));
    let ((what, own), (_, other)) =
        pairs.find(|(own, other)| !own.1.eq_ignore_ascii_case(&other.1))?;
    let own = crate::error::excerpt(own);
    Some(format!(
        "{what} is `{own}` in the log, and {source} `{other}`"
    ))
}
