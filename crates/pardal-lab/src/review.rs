//! Finds the move that decided a game.

use pardal_core::{Board, Control, GameHandle, Result, Side, Value, words};
use pardal_report::accuracy::Verdict;

/// Judges a game's moves from `from_ply` on. Telling which were decisions solves moves that were not
/// played, so that is done only if it `finds_decisions`.
pub(crate) fn verdicts(
    game: &GameHandle,
    moves: &str,
    from_ply: u32,
    finds_decisions: bool,
    control: &Control,
) -> Result<Vec<Verdict>> {
    let (mut board, mut earlier, mut verdicts) =
        (game.board(), game.board(), Vec::<Verdict>::new());
    for (ply, text) in (1..).zip(moves.split_whitespace()) {
        board.play(text)?;
        if ply >= from_ply {
            let before = verdicts
                .last()
                .map_or_else(|| earlier.value(control), |last| Ok(last.after))?;
            let (side, after) = (earlier.turn().side(), board.value(control)?);
            let is_decision = before.winner != after.winner
                || (finds_decisions && earlier.is_decision(before, control)?);
            verdicts.push(Verdict {
                ply,
                side,
                before,
                after,
                is_decision,
            });
        }
        earlier.clone_from(&board);
    }
    Ok(verdicts)
}

/// A move that worsened the solved value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blunder {
    /// Its place in the game, from 1.
    pub ply: u32,
    /// Who made it.
    pub side: Side,
    /// The move.
    pub played: String,
    /// A move that would have kept the value.
    pub better: String,
    /// Those before it and after it.
    pub values: [Value; 2],
}

impl Blunder {
    /// Such as `turns a draw into a loss in 15 plies. Better: c1xa1`.
    pub fn remark(&self) -> String {
        let [before, after] = self.values.map(|value| words::value(value, self.side));
        format!("turns a {before} into a {after}. Better: {}", self.better)
    }
}

/// A game, finished or not, held against perfect play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The first ply that was judged, from 1.
    pub from_ply: u32,
    /// The blunders of both sides, in order. The last one decided the game.
    pub blunders: Vec<Blunder>,
    game: GameHandle,
    /// That of the last position, unless it comes before those that were solved.
    value: Option<Value>,
    is_over: bool,
}

impl Review {
    /// Judges the moves that led to `board`, from `from_ply` on or else from the first that is
    /// [solved within seconds](pardal_core::Reach::bearable).
    pub fn new(
        game: &GameHandle,
        board: &Board,
        from_ply: Option<u32>,
        control: &Control,
    ) -> Result<Review> {
        let from_ply = from_ply.unwrap_or(game.reach()?.bearable + 1).max(1);
        board.at(from_ply as usize - 1).prepare(control)?;
        let (moves, _task) = (board.to_string(), control.wait("Reviewing the game"));
        let verdicts = verdicts(game, &moves, from_ply, false, control)?.into_iter();
        let blunders = verdicts.filter(Verdict::is_blunder).map(|verdict| {
            let plies = verdict.ply as usize - 1;
            Ok(Blunder {
                ply: verdict.ply,
                side: verdict.side,
                played: board.at(plies + 1).last_move().unwrap_or_default(),
                better: board.at(plies).solve(control)?.best.unwrap_or_default(),
                values: [verdict.before, verdict.after],
            })
        });
        let is_reached = board.plies() + 1 >= from_ply as usize;
        Ok(Review {
            from_ply,
            blunders: blunders.collect::<Result<_>>()?,
            game: game.clone(),
            value: is_reached.then(|| board.value(control)).transpose()?,
            is_over: board.outcome().is_some(),
        })
    }

    /// Says which move decided the game and what was better, or that none did. The side of `reader`
    /// is called "you".
    pub fn conclusion(&self, reader: Option<Side>) -> String {
        let from_ply = self.from_ply;
        let Some(value) = self.value else {
            return format!("No move is reviewed, since the review begins at move {from_ply}.");
        };
        let name = |side| match reader {
            Some(reader) if reader == side => "you".to_owned(),
            _ => words::side(&self.game, side),
        };
        let loser = value.winner.map(|winner| name(winner.other()));
        let cause = match (self.blunders.last(), loser) {
            (Some(blunder), loser) => {
                let effect = match loser {
                    Some(_) => "lost the game",
                    None => "gave away the win",
                };
                let (ply, played) = (blunder.ply, &blunder.played);
                let (side, remark) = (name(blunder.side), blunder.remark());
                format!("Move {ply}, {played}, {effect} for {side}: it {remark}.")
            }
            (None, Some(loser)) if from_ply == 1 => format!(
                "For {loser} the game was lost from the start: against perfect play, no move would \
                 have saved it."
            ),
            (None, Some(loser)) => format!(
                "For {loser} the game was already lost before move {from_ply}, where the review \
                 begins."
            ),
            (None, None) if from_ply == 1 => {
                "The game was a draw from the start, and neither side let it go.".to_owned()
            }
            (None, None) => format!(
                "The game was a draw before move {from_ply}, where the review begins, and stayed one."
            ),
        };
        match self.is_over {
            true => cause,
            false => {
                format!("The game is not over, so this assumes perfect play from here. {cause}")
            }
        }
    }
}
