//! What a solver can tell a person who waits.

use pardal_catalogue::Catalogue;
use pardal_core::{Board, Control, Error, GameHandle, Result, Spec, Value, words};

use crate::reply;

/// Gives hints where the game is not solved, or solving would keep the person waiting.
const GUESSER: &str = "mcts:iterations=100000";

/// A move for the side on turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The move.
    pub chosen: String,
    /// A sentence on what it leads to, or that it is only a guess.
    pub outlook: String,
    /// Why the solver gave no answer, if it was asked.
    pub unsolved: Option<Error>,
}

/// Whether the side on turn has lost with no distance to tell, so that every move has this value.
fn is_hopeless(value: Value, board: &Board) -> bool {
    value.sign(board.turn().side()) < 0 && value.plies.is_none()
}

/// A perfect move on an unfinished board that is quick to solve, or else a long search's choice.
pub fn hint(
    game: &GameHandle,
    board: &Board,
    seed: u64,
    catalogue: &Catalogue,
    control: &Control,
) -> Result<Hint> {
    let _task = control.wait("Looking for a hint");
    let is_at_hand = game
        .reach()
        .is_ok_and(|reach| board.depth() >= reach.bearable as usize);
    let (answer, unsolved) = match is_at_hand.then(|| board.solve(control)).transpose() {
        Ok(answer) => (answer, None),
        Err(refusal) => (None, Some(refusal)),
    };
    let value = answer.as_ref().map(|answer| answer.value);
    let best = answer
        .filter(|answer| !is_hopeless(answer.value, board))
        .and_then(|answer| answer.best);
    let guess = || {
        let guesser = catalogue.agent(game, &Spec::parse(GUESSER)?)?;
        reply(game, &guesser, board, seed, control).map(|thought| thought.chosen())
    };
    let distance = value.map(words::distance).unwrap_or_default();
    let chosen = best.map_or_else(guess, Ok)?;
    // A search that was cut short is no advice.
    control.check()?;
    Ok(Hint {
        chosen,
        outlook: match value.map(|value| value.sign(board.turn().side())) {
            None => "That is an MCTS search's choice, not a proven move.".to_owned(),
            Some(1) => format!("With perfect play you win{distance}."),
            Some(0) => "With perfect play it is a draw.".to_owned(),
            Some(_) => format!("Against perfect play you lose{distance}, whatever you do."),
        },
        unsolved,
    })
}

/// The board's value, and one by one the value after each legal move but the first so many `known`.
pub fn move_values<'a>(
    game: &GameHandle,
    board: &'a Board,
    known: usize,
    control: &'a Control,
) -> Result<(Value, impl Iterator<Item = Result<Value>> + use<'a>)> {
    let (reach, plies) = (game.reach()?, board.depth() as u32);
    if plies < reach.bearable {
        control.announce(format!(
            "Before move {}, solving may take minutes or hours.",
            reach.bearable + 1
        ))?;
    } else if reach.best_only == Some(plies) {
        control.announce("Solving every first placement may take minutes or hours.")?;
    }
    let own = board.value(control)?;
    let value = move |text: String| {
        let mut after = board.clone();
        after.play(&text)?;
        if is_hopeless(own, board) {
            Ok(own)
        } else {
            after.value(control)
        }
    };
    Ok((own, board.legal_moves().into_iter().skip(known).map(value)))
}
