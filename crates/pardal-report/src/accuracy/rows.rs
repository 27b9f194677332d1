//! The numbers of an analysis and of an exam as values: a type for each CSV file.

use pardal_core::{Side, Value};
use pardal_stats::{Estimate, wilson};
use serde::{Deserialize, Serialize};

use crate::Subject;
use crate::results::SIGNIFICANT;

/// So many out of so many.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rate {
    /// How often it happened.
    pub part: u64,
    /// How often it could have.
    pub whole: u64,
    interval: Option<[f64; 2]>,
}

impl Rate {
    pub(super) fn new(part: u64, whole: u64, estimate: Option<Estimate>) -> Rate {
        Rate {
            part,
            whole,
            interval: estimate.map(|estimate| [estimate.low, estimate.high]),
        }
    }

    /// That of independent trials.
    pub(super) fn independent(part: u64, whole: u64) -> Rate {
        Rate::new(part, whole, wilson(part, whole))
    }

    /// The share with its 95% interval; `None` of nothing.
    pub fn estimate(self) -> Option<Estimate> {
        let [low, high] = self.interval.filter(|_| self.whole > 0)?;
        Some(Estimate {
            value: self.part as f64 / self.whole as f64,
            low,
            high,
        })
    }
}

/// How well an agent moved in its own games: a row of `accuracy.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Accuracy {
    /// Whose moves they are.
    pub subject: Subject,
    /// Blunders out of decisions.
    pub blunders: Rate,
    /// Games won out of those in which the agent held a won position.
    pub conversions: Rate,
    /// The games that were graded.
    pub games: u64,
    /// The first ply that was graded.
    pub from_ply: u32,
}

/// An agent's decisions at one ply: a row of `blunders-by-ply.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlyBlunders {
    /// Whose moves they are, always on one side.
    pub subject: Subject,
    /// The ply, from 1.
    pub ply: u32,
    /// The decisions at it; at least one.
    pub decisions: u64,
    /// How many of them were blunders.
    pub blunders: u64,
    /// Their share with its interval; `None` in an analysis that kept none.
    pub rate: Option<Estimate>,
}

/// How well an agent answered an exam: a row of `grade.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// Whose answers they are.
    pub subject: Subject,
    /// Blunders out of positions.
    pub blunders: Rate,
    /// The first ply from which positions were drawn.
    pub from_ply: u32,
    /// Of the positions that it played on from against `perfect`, those whose value it kept to the end.
    pub kept: Rate,
    /// The mean CPU time of an answer, in milliseconds.
    pub cpu_ms: Option<f64>,
    /// The mean number of positions that it searched for one.
    pub nodes: Option<f64>,
    /// The count that `cpu-ms` gave it.
    pub budget: Option<u64>,
    /// The sweep that it is of, or nothing.
    pub sweep: String,
}

/// Two agents in the same positions: a row of `grade-comparisons.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GradeComparison {
    /// The game's label.
    pub game: String,
    /// The earlier agent.
    pub agent: String,
    /// The later one.
    pub opponent: String,
    /// `blunders` or `kept`.
    pub measure: String,
    /// The rate of `agent` less that of `opponent`.
    pub difference: Estimate,
    /// The two-sided p-value of no difference.
    pub p_value: f64,
    /// The same, corrected for all the comparisons by this measure in this game.
    pub holm_p_value: f64,
}

impl GradeComparison {
    /// The better agent, if the corrected p-value is at most 0.05.
    pub fn better(&self) -> Option<&str> {
        let is_ahead = (self.difference.value > 0.0) == (self.measure == "kept");
        let better = if is_ahead {
            &self.agent
        } else {
            &self.opponent
        };
        (self.holm_p_value <= SIGNIFICANT).then_some(better)
    }
}

/// One agent's move in one position of an exam: a row of `grade-positions.csv`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The game's label.
    pub game: String,
    /// The position's number, from 1.
    pub position: u64,
    /// The moves that lead to it.
    pub moves: String,
    /// The side on turn.
    pub side: Side,
    /// Who wins it under perfect play, or `None` for a draw.
    pub winner: Option<Side>,
    /// The agent's label.
    pub agent: String,
    /// Its move.
    pub played: String,
    /// Whether that worsened the solved value.
    pub is_blunder: bool,
    /// If it played on from here: whether it kept the value to the end.
    pub kept: Option<bool>,
}

/// What one move did to the solved value: a row of `verdicts.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The move's place in the game, from 1.
    pub ply: u32,
    /// Who made it.
    pub side: Side,
    /// The value before it.
    pub before: Value,
    /// The value after it.
    pub after: Value,
    /// Whether any legal move would have been a blunder.
    pub is_decision: bool,
}

impl Verdict {
    /// Whether the move turned a win into a draw or a loss, or a draw into a loss.
    pub fn is_blunder(&self) -> bool {
        self.after.sign(self.side) < self.before.sign(self.side)
    }
}

/// A blunder in one of the games that the page shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SampleBlunder {
    /// The move's place in the game, from 1.
    pub ply: u32,
    /// The solved value for the mover before and after it: 1, 0 or −1.
    pub signs: [i32; 2],
    /// A move that would have kept the value.
    pub better: String,
}
