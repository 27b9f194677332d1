//! Weighs a sequential test's games as they come.

use std::collections::HashSet;

use pardal_core::{Error, Result};
use pardal_stats::{SprtBounds, gsprt_llr};

use super::{Decision, Evidence, SequentialTest};
use crate::lineup::Lineup;
use crate::{GameCounts, Row};

pub(crate) struct Sequence {
    evidence: Evidence,
    /// A's half points in the first game of an unfinished pair.
    begun: Option<usize>,
    /// The keys of the listed openings that were used. Random ones are independent draws.
    positions: HashSet<u128>,
}

impl Sequence {
    pub(super) fn new(test: &SequentialTest, lineup: &Lineup) -> Result<Sequence> {
        let pairings = lineup.experiment.pairings().iter();
        let pairings = pairings.map(|pairing| [pairing.first, pairing.second]);
        if !pairings.eq([[0, 1], [1, 0]]) {
            return Err(Error::input(
                "a sequential test takes one game and two agents, without self-play",
            ));
        }
        Ok(Sequence {
            evidence: Evidence {
                elo: test.elo,
                llr: 0.0,
                bounds: test.bounds,
                pentanomial: [0; 5],
                games: GameCounts::default(),
                warnings: Vec::new(),
            },
            begun: None,
            positions: HashSet::new(),
        })
    }

    pub(super) fn finish(self, games: GameCounts, lineup: &Lineup) -> Evidence {
        let warnings = [self.repeated_openings(), twins(lineup)];
        Evidence {
            games,
            warnings: warnings.into_iter().flatten().collect(),
            ..self.evidence
        }
    }

    fn repeated_openings(&self) -> Option<String> {
        let (pairs, distinct) = (self.evidence.pairs(), self.positions.len() as u64);
        let noun = if distinct == 1 { "opening" } else { "openings" };
        (1..pairs).contains(&distinct).then(|| {
            format!(
                "{pairs} pairs were played from {distinct} listed {noun} (lines that reach one \
                 position count once), and the test takes pairs as independent, so its decision \
                 holds for these openings only"
            )
        })
    }

    /// How the test stands, to follow the count of games.
    pub(crate) fn note(&self) -> String {
        let (llr, SprtBounds { lower, upper, .. }) = (self.evidence.llr, self.evidence.bounds);
        format!("at most; LLR {llr:.2} ({lower:.2} to {upper:.2}) ")
    }

    /// Counts the next game, and says whether the evidence is enough.
    pub(crate) fn is_decided_by(&mut self, row: &Row<'_>, lineup: &Lineup) -> bool {
        let won = row.winner.map(|side| row.agent(side) == 0);
        let half_points = won.map_or(1, |won| 2 * usize::from(won));
        let Some(earlier) = self.begun.take() else {
            self.begun = Some(half_points);
            return false;
        };
        let evidence = &mut self.evidence;
        evidence.pentanomial[earlier + half_points] += 1;
        evidence.llr = gsprt_llr(&evidence.pentanomial, evidence.elo[0], evidence.elo[1]);
        if !lineup.experiment.games[0].openings.listed.is_empty() {
            let opening = lineup.games[0].position(row.opening());
            self.positions
                .extend(opening.map(|board| board.key_within(0)));
        }
        evidence.decision() != Decision::Inconclusive
    }
}

fn twins(lineup: &Lineup) -> Option<String> {
    let [_, a, b] = lineup.experiment.labels(0);
    lineup.share_seeds(0, 1).then(|| {
        format!(
            "`{a}` and `{b}` are one agent under two names, so both games of a pair have the \
             same seeds, and the test shows nothing but a lead of 0"
        )
    })
}
