//! The sequential test of whether one agent is stronger than another.

mod judge;

use std::path::Path;

use pardal_stats::SprtBounds;

use crate::error::{Error, Result};
use crate::{Finished, Flags, GameCounts, Tournament, Watcher};
use judge::Judge;

const MAX_ELO: f64 = 2000.0;

/// So that agents which draw nothing at random play different pairs.
const DEFAULT_OPENING_PLIES: u64 = 2;

/// Sets what the experiment of a sequential test has, whichever front end asks for it.
pub fn complete_sprt_flags(flags: &mut Flags, max_pairs: u64) {
    if flags.opening_file.is_none() {
        flags.opening_plies.get_or_insert(DEFAULT_OPENING_PLIES);
    }
    (flags.rounds, flags.self_play) = (Some(max_pairs), Some(false));
}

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
                "--elo0 and --elo1 must be from -{MAX_ELO} to {MAX_ELO}"
            )));
        }
        if elo[0] >= elo[1] {
            return Err(Error::input("--elo1 must be greater than --elo0"));
        }
        if !(alpha >= 1e-12 && beta >= 1e-12 && alpha + beta < 1.0) {
            return Err(Error::input(
                "--alpha and --beta must be at least 1e-12, and add up to less than 1",
            ));
        }
        let bounds = SprtBounds::new(alpha, beta);
        Ok(SequentialTest { elo, bounds })
    }

    /// Plays with no folder. It stops at the same pair on any machine.
    pub fn play(&self, tournament: &Tournament, watcher: &mut dyn Watcher) -> Result<Evidence> {
        let mut judge = Judge::new(self, tournament, watcher)?;
        let games = tournament.play(&mut judge)?;
        Ok(judge.finish(games))
    }

    /// Keeps the games as a run in the folder at `path`, or continues the test that it holds.
    pub fn run(
        &self,
        tournament: &Tournament,
        path: &Path,
        watcher: &mut dyn Watcher,
    ) -> Result<(Evidence, Finished)> {
        let mut judge = Judge::new(self, tournament, watcher)?;
        let finished = tournament.run(path, &mut judge)?;
        Ok((judge.finish(finished.counts()), finished))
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
