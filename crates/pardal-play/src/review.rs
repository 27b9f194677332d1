//! Finds the move that decided a game.

use pardal_core::{Board, GameHandle, Side, SolveError, Value};

use crate::{catch_unsolved, solved, words};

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
    values: [Value; 2],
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
    /// [solved within seconds](GameHandle::bearable_from_ply). It [prepares](Board::prepare) the solver.
    pub fn new(
        game: &GameHandle,
        board: &Board,
        from_ply: Option<u32>,
    ) -> Result<Review, SolveError> {
        let quick = game
            .bearable_from_ply()
            .ok_or_else(|| SolveError::no_solver(game))?;
        let from_ply = from_ply.unwrap_or(quick + 1).max(1);
        let (moves, mut before) = (board.to_string(), board.clone());
        before.rewind(from_ply as usize - 1);
        catch_unsolved(|| {
            before.prepare()?;
            let is_reached = board.plies() + 1 >= from_ply as usize;
            let mut value = is_reached.then(|| before.value()).flatten();
            let (mut after, mut blunders) = (before.clone(), Vec::new());
            // Unlike grading, this solves no move that was not played, unless there is a blunder.
            for (ply, played) in (1..).zip(moves.split_whitespace()).skip(before.plies()) {
                after.play(played).expect("a board's moves are legal");
                let earlier = std::mem::replace(&mut value, after.value());
                if let Some((old, new)) = earlier.zip(value)
                    && old.winner != new.winner
                {
                    blunders.push(Blunder {
                        ply,
                        side: before.turn().side(),
                        played: played.to_owned(),
                        better: solved::best(game, &before)?.unwrap_or_default(),
                        values: [old, new],
                    });
                }
                before.clone_from(&after);
            }
            Ok(Review {
                from_ply,
                blunders,
                game: game.clone(),
                value,
                is_over: board.outcome().is_some(),
            })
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
