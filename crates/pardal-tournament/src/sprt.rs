//! The sequential test of whether one agent is stronger than another.

mod judge;

use std::path::Path;

pub(crate) use judge::Sequence;
use pardal_core::{Control, Error, Result};
use pardal_stats::SprtBounds;

use crate::{Finished, GameCounts, Tournament};

const MAX_ELO: f64 = 2000.0;

/// Plays pairs of games between two agents, A and B, until the evidence on A's lead is enough.
///
/// Its tournament has one game, A and B as its agents, and no self-play. Each round is then a pair:
/// two games from one opening, with the sides swapped. The rounds are the most pairs to play.
#[derive(Clone, Copy, Debug)]
pub struct SequentialTest {
    elo: [f64; 2],
    bounds: SprtBounds,
}

/// What a sequential test says of A's lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// It is rather the smaller one.
    H0,
    /// It is rather the greater one.
    H1,
    /// The pairs so far are not enough.
    Inconclusive,
}

/// The pairs of a sequential test, and what follows from them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// A's lead under H0 and under H1, in logistic Elo.
    pub elo: [f64; 2],
    /// The log-likelihood ratio of H1 to H0.
    pub llr: f64,
    /// The ratios at which H0 and H1 are accepted.
    pub bounds: SprtBounds,
    /// The pairs in which A took 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [u64; 5],
    /// Where the games came from, and how many were forfeited; filled in when the test ends.
    pub games: GameCounts,
    /// Why the decision says less than it seems to; filled in when the test ends.
    pub warnings: Vec<String>,
}

impl SequentialTest {
    /// The name of the statistical model.
    pub const MODEL: &str = "generalised SPRT, pentanomial, logistic Elo";

    /// A test between two leads of A, in logistic Elo. `alpha` is the chance of accepting H1
    /// wrongly, and `beta` of accepting H0 wrongly.
    pub fn new(elo: [f64; 2], alpha: f64, beta: f64) -> Result<SequentialTest> {
        if !elo.iter().all(|elo| elo.abs() <= MAX_ELO) {
            return Err(Error::input(format!(
                "`elo0` and `elo1` must be from -{MAX_ELO} to {MAX_ELO}"
            ))
            .field("elo0")
            .field("elo1"));
        }
        if elo[0] >= elo[1] {
            return Err(Error::input("`elo1` must be greater than `elo0`")
                .field("elo0")
                .field("elo1"));
        }
        if !(alpha >= 1e-12 && beta >= 1e-12 && alpha + beta < 1.0) {
            return Err(Error::input(
                "`alpha` and `beta` must be at least 1e-12, and add up to less than 1",
            )
            .field("alpha")
            .field("beta"));
        }
        let bounds = SprtBounds::new(alpha, beta);
        Ok(SequentialTest { elo, bounds })
    }

    /// Plays with no folder. It stops at the same pair on any machine.
    pub fn play(&self, tournament: &Tournament, control: impl Into<Control>) -> Result<Evidence> {
        let mut judge = Sequence::new(self, &tournament.lineup)?;
        let games = tournament.play(&mut judge, &control.into())?;
        let mut evidence = judge.finish(games, &tournament.lineup);
        let account = "a test that is kept in a folder has a forfeits.log, which says why";
        evidence.warnings.extend(games.forfeit_warning(account));
        Ok(evidence)
    }

    /// Keeps the games as a run in the folder at `path`, or continues the test that it holds.
    pub fn run(
        &self,
        tournament: &Tournament,
        path: &Path,
        control: impl Into<Control>,
    ) -> Result<(Evidence, Finished)> {
        let mut judge = Sequence::new(self, &tournament.lineup)?;
        let finished = tournament.run_judged(path, Some(&mut judge), &control.into())?;
        Ok((
            judge.finish(finished.counts(), &tournament.lineup),
            finished,
        ))
    }
}

impl Decision {
    /// `H0`, `H1` or `inconclusive`.
    pub fn name(self) -> &'static str {
        match self {
            Decision::H0 => "H0",
            Decision::H1 => "H1",
            Decision::Inconclusive => "inconclusive",
        }
    }
}

impl Evidence {
    /// All of it, under the names that the manual gives them.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({
            "decision": self.decision().name(),
            "llr": self.llr,
            "pairs": self.pairs(),
            "model": SequentialTest::MODEL,
            "elo0": self.elo[0],
            "elo1": self.elo[1],
            "lower": self.bounds.lower,
            "upper": self.bounds.upper,
            "pentanomial": self.pentanomial,
            "score": self.score(),
        })
    }

    /// Which bound the ratio has reached.
    pub fn decision(&self) -> Decision {
        match self.llr {
            llr if llr >= self.bounds.upper => Decision::H1,
            llr if llr <= self.bounds.lower => Decision::H0,
            _ => Decision::Inconclusive,
        }
    }

    /// How many pairs there are.
    pub fn pairs(&self) -> u64 {
        self.pentanomial.iter().sum()
    }

    /// A's share of the points. It is biased, since the test chose when to stop.
    pub fn score(&self) -> f64 {
        let counts = (0..).zip(self.pentanomial);
        let half_points: u64 = counts.map(|(each, count)| each * count).sum();
        half_points as f64 / (4 * self.pairs()) as f64
    }
}
