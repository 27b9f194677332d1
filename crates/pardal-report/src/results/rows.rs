//! One game's statistics as the rows of a [`Report`](crate::Report).

use pardal_core::Side;
use pardal_stats::Dependence;

use super::{Results, SIDES, Sides};
use crate::totals::{Opening, Record};
use crate::{Counts, OpeningResult, Rating, Standing, Subject, WinRate};

impl Results<'_> {
    pub fn win_rates(&self) -> Vec<WinRate> {
        let row = |(pairing, record): (usize, &Record)| WinRate {
            game: self.entry.label.clone(),
            first: self.key(record.agents[0]).to_owned(),
            second: self.key(record.agents[1]).to_owned(),
            counts: record.counts(Side::First),
            first_win_rate: self.win_rate(pairing),
            distinct_games: record.distinct,
            mean_plies: record.sums.mean_plies().filter(|_| self.has_plies()),
            mean_captures: record.sums.mean_captures(),
        };
        self.records().iter().enumerate().map(row).collect()
    }

    pub fn standings(&self) -> Vec<Standing> {
        let row = |(agent, subject): (usize, Subject)| Standing {
            counts: self.counts_against_others(agent, subject.side),
            score: self.standing(agent, subject.side),
            subject,
        };
        self.subjects().map(row).collect()
    }

    pub fn ratings(&self) -> Vec<Rating> {
        let row = |(agent, subject): (usize, Subject)| Rating {
            elo: self.elo(agent, subject.side),
            first_advantage: self.advantage.filter(|_| subject.side.is_none()),
            subject,
        };
        self.subjects().map(row).collect()
    }

    pub fn by_opening(&self) -> Vec<OpeningResult> {
        let row = |opening: &Opening| OpeningResult {
            game: self.entry.label.clone(),
            opening: opening.moves.clone(),
            counts: opening.sums.counts,
            first_score: opening.score.estimate_given(Dependence::None),
            mean_plies: opening.sums.mean_plies(),
            mean_captures: opening.sums.mean_captures(),
        };
        self.totals.openings.iter().map(row).collect()
    }

    /// Each agent on each side that it plays, and on both.
    fn subjects(&self) -> impl Iterator<Item = (usize, Subject)> {
        (0..self.experiment.agents().len())
            .flat_map(|agent| SIDES.map(|sides| (agent, sides)))
            .filter(|&(agent, sides)| sides.is_none_or(|side| self.plays(agent, side)))
            .map(|(agent, sides)| {
                let name = self.key(agent);
                (
                    agent,
                    Subject::new(&self.entry.label, self.handle, name, sides),
                )
            })
    }

    fn counts_against_others(&self, agent: usize, sides: Sides) -> Counts {
        let on_side = |side: Side| {
            let played = self.records().iter().filter(move |record| {
                record.agents[side.index()] == agent && !record.is_self_play()
            });
            played.map(move |record| record.counts(side))
        };
        Side::BOTH
            .into_iter()
            .filter(|&side| sides.is_none_or(|only| only == side))
            .flat_map(on_side)
            .sum()
    }
}
