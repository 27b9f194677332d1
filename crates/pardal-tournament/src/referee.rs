//! Checks a logged game against the rules.

use std::collections::HashSet;
use std::path::Path;

use pardal_core::{Board, Ending, Error, GameHandle, Outcome, Result, Setup, Side};

use crate::folder::LOG_FILE;
use crate::{Experiment, Row};

pub(crate) struct Referee<'a> {
    experiment: &'a Experiment,
    /// By game, unless it is absent: a board, and once they are needed its listed openings.
    tables: Vec<Option<(Board, HashSet<&'a str>)>>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(experiment: &'a Experiment, games: &[GameHandle]) -> Referee<'a> {
        let tables = games.iter().map(|game| {
            game.absence()
                .is_none()
                .then(|| (game.board(), HashSet::new()))
        });
        Referee {
            experiment,
            tables: tables.collect(),
        }
    }

    /// Refuses a row of the log in `folder` that no run could have written.
    pub(crate) fn check(&mut self, row: &Row<'_>, folder: &Path) -> Result<()> {
        self.replay(row).map(drop).map_err(|reason| {
            Error::input(format!(
                "{}, row {}: {reason}\nThat is {}. If the row was edited, undo that; or delete it, \
                 and continuing the run plays it again",
                folder.join(LOG_FILE).display(),
                row.number,
                self.experiment.describe(row.number - 1)
            ))
        })
    }

    /// Gives how many moves each side chose after the opening; or says why the row's moves are
    /// illegal, or do not give its other cells.
    pub(crate) fn replay(&mut self, row: &Row<'_>) -> Result<[u64; 2], String> {
        let Some((board, listed)) = &mut self.tables[row.game] else {
            return Ok([0; 2]);
        };
        board
            .restart(Setup::split(row.moves).0)
            .map_err(|wrong| wrong.to_string())?;
        let chosen = play_out(board, row)?;
        let (plan, plies) = (&self.experiment.games[row.game].openings, row.opening_plies);
        if listed.is_empty() {
            listed.extend(plan.listed.iter().map(String::as_str));
        }
        let is_planned = if listed.is_empty() {
            plies == plan.plies && board.origin().is_none()
        } else {
            board.rewind(plies as usize);
            listed.contains(&board.to_string()[..])
        };
        match is_planned {
            true => Ok(chosen),
            false => Err(format!(
                "`opening_plies` is `{plies}` in the log, and the experiment has no such opening"
            )),
        }
    }
}

fn play_out(board: &mut Board, row: &Row<'_>) -> Result<[u64; 2], String> {
    // A game may read a move with commas, but never writes one.
    if row.moves.contains(',') {
        return Err("its moves have a comma, which no run writes".to_owned());
    }
    let mut chosen = [0; 2];
    for text in row.played() {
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
        let moves = row.played().enumerate();
        let moves = moves.map(|(index, text)| (format!("move {}", index + 1), text.to_owned()));
        let results = [
            ("setup", Setup::split(row.moves).0.to_owned()),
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
    let own = pardal_core::words::excerpt(own);
    Some(format!(
        "{what} is `{own}` in the log, and {source} `{other}`"
    ))
}
