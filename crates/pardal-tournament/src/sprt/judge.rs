//! Weighs a sequential test's games as they come.

use std::collections::HashSet;

use pardal_stats::gsprt_llr;

use super::{Decision, Evidence, SequentialTest};
use crate::error::{Error, Result};
use crate::{GameCounts, Row, Tournament, Watcher};

pub(super) struct Judge<'a> {
    tournament: &'a Tournament,
    watcher: &'a mut dyn Watcher,
    evidence: Evidence,
    /// A's half points in the first game of an unfinished pair.
    begun: Option<usize>,
    /// The keys of the listed openings that were used. Random ones are independent draws.
    positions: HashSet<u128>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        test: &SequentialTest,
        tournament: &'a Tournament,
        watcher: &'a mut dyn Watcher,
    ) -> Result<Judge<'a>> {
        let pairings = tournament.experiment().pairings().iter();
        let pairings = pairings.map(|pairing| [pairing.first, pairing.second]);
        if !pairings.eq([[0, 1], [1, 0]]) {
            return Err(Error::input(
                "a sequential test takes one game and two agents, without self-play",
            ));
        }
        Ok(Judge {
            tournament,
            watcher,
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

    pub(super) fn finish(self, games: GameCounts) -> Evidence {
        let warnings = [self.repeated_openings(), self.twins()];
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

    fn twins(&self) -> Option<String> {
        let [_, a, b] = self.tournament.experiment().labels(0);
        self.tournament.lineup.share_seeds(0, 1).then(|| {
            format!(
                "`{a}` and `{b}` are one agent under two names, so both games of a pair have the \
                 same seeds, and the test shows nothing but a lead of 0"
            )
        })
    }

    fn add_pair(&mut self, half_points: usize, row: &Row<'_>) {
        let evidence = &mut self.evidence;
        evidence.pentanomial[half_points] += 1;
        evidence.llr = gsprt_llr(&evidence.pentanomial, evidence.elo[0], evidence.elo[1]);
        let lineup = &self.tournament.lineup;
        if !lineup.experiment.games[0].openings.listed.is_empty() {
            let mut board = lineup.games[0].board();
            lineup.openings[0].set(row.round, &mut board);
            self.positions.insert(board.key_within(0));
        }
        self.watcher.evidence(evidence);
    }
}

impl Watcher for Judge<'_> {
    fn progress(&mut self, done: u64, total: u64) {
        self.watcher.progress(done, total);
    }

    fn moves(&mut self, count: u64) {
        self.watcher.moves(count);
    }

    fn warning(&mut self, message: &str) {
        self.watcher.warning(message);
    }

    fn interrupted(&self) -> bool {
        self.watcher.interrupted()
    }

    fn enough(&mut self, row: &Row<'_>) -> bool {
        let won = row.winner.map(|side| row.agent(side) == 0);
        let half_points = won.map_or(1, |won| 2 * usize::from(won));
        match self.begun.take() {
            None => self.begun = Some(half_points),
            Some(earlier) => self.add_pair(earlier + half_points, row),
        }
        self.watcher.enough(row) || self.evidence.decision() != Decision::Inconclusive
    }
}
