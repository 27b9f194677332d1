//! The state of a sequential test.

use pardal_stats::{SprtBounds, gsprt_llr};

pub(super) const MODEL: &str = "generalised SPRT, pentanomial, logistic Elo";
const MAX_ELO: f64 = 2000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decision {
    H0,
    H1,
    Inconclusive,
}

impl Decision {
    pub(super) fn name(self) -> &'static str {
        match self {
            Decision::H0 => "H0",
            Decision::H1 => "H1",
            Decision::Inconclusive => "inconclusive",
        }
    }
}

pub(super) struct Test {
    /// A's lead under each hypothesis.
    pub(super) elo: [f64; 2],
    pub(super) bounds: SprtBounds,
    /// The pairs, by the half points that A took.
    pub(super) counts: [u64; 5],
    pub(super) llr: f64,
    /// A's half points in the first game of an unfinished pair.
    begun: Option<usize>,
}

impl Test {
    pub(super) fn new(elo: [f64; 2], alpha: f64, beta: f64) -> Result<Test, String> {
        if !elo.iter().all(|elo| elo.abs() <= MAX_ELO) {
            return Err(format!(
                "--elo0 and --elo1 must be from -{MAX_ELO} to {MAX_ELO}"
            ));
        }
        if elo[0] >= elo[1] {
            return Err("--elo1 must be greater than --elo0".to_owned());
        }
        if !(alpha >= 1e-12 && beta >= 1e-12 && alpha + beta < 1.0) {
            return Err(
                "--alpha and --beta must be at least 1e-12, and add up to less than 1".to_owned(),
            );
        }
        Ok(Test {
            elo,
            bounds: SprtBounds::new(alpha, beta),
            counts: [0; 5],
            llr: 0.0,
            begun: None,
        })
    }

    /// Counts a game that A won, lost or (`None`) drew. Each second one ends a pair.
    pub(super) fn add_game(&mut self, won: Option<bool>) {
        let half_points = won.map_or(1, |won| 2 * usize::from(won));
        match self.begun.take() {
            None => self.begun = Some(half_points),
            Some(earlier) => {
                self.counts[earlier + half_points] += 1;
                self.llr = gsprt_llr(&self.counts, self.elo[0], self.elo[1]);
            }
        }
    }

    pub(super) fn decision(&self) -> Decision {
        match self.llr {
            llr if llr >= self.bounds.upper => Decision::H1,
            llr if llr <= self.bounds.lower => Decision::H0,
            _ => Decision::Inconclusive,
        }
    }

    pub(super) fn pairs(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// A's share of the points.
    pub(super) fn score(&self) -> f64 {
        let half_points: u64 = (0..)
            .zip(self.counts)
            .map(|(each, count)| each * count)
            .sum();
        half_points as f64 / (4 * self.pairs()) as f64
    }
}
