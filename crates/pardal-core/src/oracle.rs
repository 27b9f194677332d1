//! Solved values.

use std::cmp::Reverse;
use std::path::PathBuf;

use crate::outcome::sign;
use crate::{Control, Game, Result, Side, plain};

/// What a position leads to under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The side that wins, or `None` for a draw.
    pub winner: Option<Side>,
    /// The plies to the end when the winner hurries and the loser delays, where that is known.
    pub plies: Option<u32>,
}

impl Value {
    /// A draw.
    pub const DRAW: Value = Value {
        winner: None,
        plies: None,
    };

    /// A win for `winner`, in `plies` if known.
    pub const fn win(winner: Side, plies: Option<u32>) -> Value {
        Value {
            winner: Some(winner),
            plies,
        }
    }

    /// That of the move which leads here. Its distance counts the move, so the best has the position's.
    #[must_use]
    pub fn with_move(self) -> Value {
        let plies = self.plies.map(|plies| plies + 1);
        Value { plies, ..self }
    }

    /// 1 if `side` wins, -1 if it loses and 0 for a draw.
    pub const fn sign(self, side: Side) -> i32 {
        sign(self.winner, side)
    }

    /// A number that is higher the better the value is for `side`: the quickest win first, the
    /// slowest loss before other losses.
    pub fn rank(self, side: Side) -> i64 {
        i64::from(self.sign(side)) * ((1 << 32) - i64::from(self.plies.unwrap_or(0)))
    }
}

/// What a position leads to under perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The position's value.
    pub value: Value,
    /// A move that keeps the value, or `None` if the game is over.
    pub best: Option<String>,
    /// Each legal move with the value of the position after it, if that was asked for.
    pub moves: Option<Vec<(String, Value)>>,
}

impl Answer {
    /// That of an unfinished position, from the value after each of the moves of `mover`.
    pub fn of_moves(mover: Side, moves: Vec<(String, Value)>) -> Answer {
        let (best, after) = moves[best_of(moves.iter().map(|&(_, value)| value), mover)].clone();
        let value = Value {
            plies: after.plies.map(|plies| plies + 1),
            ..after
        };
        Answer {
            value,
            best: Some(best),
            moves: Some(moves),
        }
    }
}

/// The index of the first value that is best for `mover`.
fn best_of(values: impl Iterator<Item = Value>, mover: Side) -> usize {
    let best = values
        .enumerate()
        .min_by_key(|(_, value)| Reverse(value.rank(mover)));
    best.expect("an unfinished game has a move").0
}

/// After how many plies a solver answers how soon. The default is at once, from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// From here a position is solved while a person waits: within seconds.
    pub bearable: u32,
    /// From here it takes about a second or less.
    pub quick: u32,
    /// From here it takes some milliseconds on average, which thousands of games can afford.
    pub cheap: u32,
    /// Here a best move is at hand, but the value of every other move is not bearable.
    pub best_only: Option<u32>,
}

/// How a solver that searches goes about it.
#[derive(Clone, Debug, Default)]
pub struct SolverSettings {
    /// Whether it proves anew the results that ship with Pardal.
    pub fresh: bool,
    /// A file that it goes on from, and adds its results to as they come.
    pub checkpoint: Option<PathBuf>,
}

/// Exact values of one game's positions. Making one is free: tables are built on first use.
///
/// Only [`value`](Oracle::value) is needed. Work that may be long heeds its `control`.
pub trait Oracle<G: Game>: Send + Sync + 'static {
    /// The value of any position, finished or not. Many threads may ask at once.
    fn value(&self, position: &G::Position, control: &Control) -> Result<Value>;

    /// Builds or opens what is needed for `from` and every position that can follow it, so that no
    /// later question is charged for that. Once it is done, calling it again is cheap.
    fn prepare(&self, _from: &G::Position, _control: &Control) -> Result<()> {
        Ok(())
    }

    /// The value after each legal move, in their order.
    fn each_move(&self, game: &G, position: &G::Position, control: &Control) -> Result<Vec<Value>> {
        let moves = plain::moves(game, position).into_iter();
        moves
            .map(|chosen| self.value(&plain::after(game, position, chosen), control))
            .collect()
    }

    /// The value of an unfinished position, and a move that keeps it.
    fn best(
        &self,
        game: &G,
        position: &G::Position,
        control: &Control,
    ) -> Result<(Value, G::Move)> {
        let (value, values) = (
            self.value(position, control)?,
            self.each_move(game, position, control)?,
        );
        let best = best_of(values.into_iter(), game.turn(position).side());
        Ok((value, plain::moves(game, position)[best]))
    }

    /// Whether it knows at once that it would refuse the game.
    fn is_too_large(&self) -> bool {
        false
    }

    /// How soon it answers.
    fn reach(&self) -> Reach {
        Reach::default()
    }

    /// Takes these settings before the first question, and says whether they concern it.
    fn adjust(&self, _settings: &SolverSettings) -> Result<bool> {
        Ok(false)
    }
}
