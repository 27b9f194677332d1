//! Solved values.

use crate::outcome::sign;
use crate::{Game, Side};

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

/// Exact values of one game's positions. Making one is free: tables are built on first use.
pub trait Oracle<G: Game>: Send + Sync + 'static {
    /// The value of any reachable position, finished or not, computed on the calling thread.
    fn value(&self, position: &G::Position) -> Value;

    /// The number of plies from which any position is solved in about a second or less.
    fn quick_from_ply(&self) -> u32 {
        0
    }

    /// The number of plies from which positions are cheap enough to solve in each of thousands of
    /// games: some milliseconds on average.
    fn cheap_from_ply(&self) -> u32 {
        self.quick_from_ply()
    }
}
