//! Suggests a move.

use pardal_catalogue::Catalogue;
use pardal_core::{Board, GameHandle, SolveError, Spec, Value};

use crate::{Replies, catch_unsolved, solved, words};

/// Gives hints where the game is not solved, or solving would keep the person waiting.
const GUESSER: &str = "mcts:iterations=100000";

/// A move for the side on turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub chosen: String,
    /// A sentence on what it leads to, or that it is only a guess.
    pub outlook: String,
    /// Why the solver gave no answer, if it was asked.
    pub unsolved: Option<SolveError>,
}

impl Hint {
    /// A perfect move on an unfinished board that is quick to solve, or else a long search's choice.
    pub fn new(catalogue: &Catalogue, replies: &Replies, board: &Board) -> Result<Hint, String> {
        let (game, side) = (&replies.game, board.turn().side());
        let ((value, best), unsolved) = match catch_unsolved(|| solve(game, board)) {
            Ok(solved) => (solved, None),
            Err(refusal) => ((None, None), Some(refusal)),
        };
        let guess = || {
            let guesser = Spec::parse(GUESSER).and_then(|spec| catalogue.agent(game, &spec));
            let reply = replies.ask(&guesser.map_err(|error| error.to_string())?, board);
            let (chosen, _) = reply.map_err(|forfeit| format!("there is no hint: {forfeit}"))?;
            Ok::<_, String>(chosen)
        };
        let distance = value.map(words::distance).unwrap_or_default();
        Ok(Hint {
            chosen: best.map_or_else(guess, Ok)?,
            outlook: match value.map(|value| value.sign(side)) {
                None => "That is an MCTS search's choice, not a proven move.".to_owned(),
                Some(1) => format!("With perfect play you win{distance}."),
                Some(0) => "With perfect play it is a draw.".to_owned(),
                Some(_) => format!("Against perfect play you lose{distance}, whatever you do."),
            },
            unsolved,
        })
    }
}

/// The value and the best move, as far as the solver has them at hand.
fn solve(game: &GameHandle, board: &Board) -> Result<(Option<Value>, Option<String>), SolveError> {
    if game
        .bearable_from_ply()
        .is_none_or(|ply| board.plies() < ply as usize)
    {
        return Ok((None, None));
    }
    board.prepare()?;
    let value = board.value();
    if value.is_some_and(|value| solved::is_hopeless(value, board.turn().side())) {
        return Ok((value, None));
    }
    Ok((value, solved::best(game, board)?))
}
