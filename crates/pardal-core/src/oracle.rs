//! Solved values.

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::outcome::sign;
use crate::{Game, GameHandle, Side};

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

/// Why a solver gives no answer, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The question is beyond the solver, and would be refused again.
    #[error("{0}")]
    Refused(String),
    /// The machine failed, as with a full disk.
    #[error("{0}")]
    Failed(String),
    /// The [`Supervisor`] stopped the work.
    #[error("the solver was stopped")]
    Stopped,
}

impl SolveError {
    /// The refusal for a game without an oracle.
    pub fn no_solver(game: &GameHandle) -> SolveError {
        SolveError::Refused(format!("`{}` has no solver", game.label()))
    }
}

/// Oversees an oracle while it builds its tables. Any thread may call it. `()` is one that shows
/// nothing and stops nothing.
pub trait Supervisor: Send + Sync {
    /// A line for the user, such as what a long build will cost.
    fn notice(&self, _text: &str) {}

    /// The share of the build that is done, from 0 to 1; `None` once it has ended, in whatever way.
    fn progress(&self, _share: Option<f64>) {}

    /// Whether to give up, which is asked several times a second.
    fn is_stopped(&self) -> bool {
        false
    }

    /// The threads to build on; `None` for one on each core.
    fn threads(&self) -> Option<NonZeroUsize> {
        None
    }

    /// [`Oracle::value`] cannot answer, and will panic if this returns. That takes tables which
    /// were not prepared, or were damaged since, and which cannot be built.
    fn give_up(&self, _error: &SolveError) {}
}

impl Supervisor for () {}

/// Exact values of one game's positions. Making one is free: tables are built on first use.
pub trait Oracle<G: Game>: Send + Sync + 'static {
    /// The value of any reachable position, finished or not, computed on the calling thread.
    fn value(&self, position: &G::Position) -> Value;

    /// Builds or opens what [`value`](Oracle::value) needs for `from` and every position that can
    /// follow it, or says why it cannot. Once that is done, calling it again is cheap.
    fn prepare(
        &self,
        _from: &G::Position,
        _supervisor: &Arc<dyn Supervisor>,
    ) -> Result<(), SolveError> {
        Ok(())
    }

    /// The number of plies from which any position is solved in about a second or less.
    fn quick_from_ply(&self) -> u32 {
        0
    }

    /// The number of plies from which a position is solved while a person waits: within seconds.
    fn bearable_from_ply(&self) -> u32 {
        self.quick_from_ply()
    }

    /// The number of plies from which positions are cheap enough to solve in each of thousands of
    /// games: some milliseconds on average.
    fn cheap_from_ply(&self) -> u32 {
        self.quick_from_ply()
    }
}
