//! The statistics of one game.

mod comparisons;
mod ratings;

pub(crate) use comparisons::{HeadToHead, SIGNIFICANT};

use pardal_core::{GameHandle, Side};
use pardal_stats::{Dependence, Estimate, wilson};
use pardal_tournament::{Experiment, GameEntry};

use crate::table::counted;
use crate::totals::{Clustering, Counts, Record, Totals};

/// A side, or `None` for both sides together.
pub(crate) type Sides = Option<Side>;

pub(crate) const SIDES: [Sides; 3] = [Some(Side::First), Some(Side::Second), None];

/// One agent's results on one side or both.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub agent: usize,
    pub sides: Sides,
    /// Against other agents.
    pub counts: Counts,
    pub score: Option<Estimate>,
    pub elo: Option<Estimate>,
}

pub(crate) struct Results<'a> {
    pub experiment: &'a Experiment,
    /// The game's place in the experiment.
    pub index: usize,
    pub entry: &'a GameEntry,
    pub handle: &'a GameHandle,
    /// How the names of the game's files begin.
    pub stem: String,
    pub totals: Totals,
    /// For each agent and each of [`SIDES`] that it plays.
    standings: Vec<[Option<Standing>; 3]>,
    /// What playing `first` is worth in Elo, if the pairings can tell.
    pub advantage: Option<Estimate>,
    /// Whether chains of games link every agent and side with every other.
    pub linked: bool,
    pub comparisons: Vec<HeadToHead>,
}

impl<'a> Results<'a> {
    pub fn new(
        experiment: &'a Experiment,
        index: usize,
        handle: &'a GameHandle,
        stem: String,
        totals: Totals,
    ) -> Results<'a> {
        let dependence = totals.clustering.dependence();
        let fits = ratings::fit(&totals);
        let standing = |agent: usize, column: usize| {
            let sides = SIDES[column];
            let plays = sides.is_none_or(|side| experiment.side(side).contains(&agent));
            plays.then(|| Standing {
                agent,
                sides,
                counts: counts_against_others(&totals.records, agent, sides),
                score: totals.spread.standings[agent][column].estimate_given(dependence),
                elo: fits.elo[agent][column],
            })
        };
        let standings = (0..experiment.agents().len())
            .map(|agent| [0, 1, 2].map(|column| standing(agent, column)))
            .collect();
        Results {
            experiment,
            index,
            entry: &experiment.games()[index],
            handle,
            stem,
            standings,
            advantage: fits.advantage,
            linked: fits.linked,
            comparisons: comparisons::compare(&totals),
            totals,
        }
    }

    pub fn label(&self) -> &'a str {
        &self.entry.label
    }

    pub fn agent(&self, agent: usize) -> &'a str {
        &self.experiment.agents()[agent].label
    }

    /// The game's word for the side, or `both`.
    pub fn role(&self, sides: impl Into<Sides>) -> &'static str {
        sides.into().map_or("both", |side| self.handle.role(side))
    }

    /// `as tiger`, or `overall`.
    pub fn playing(&self, sides: impl Into<Sides>) -> String {
        sides.into().map_or("overall".to_owned(), |side| {
            format!("as {}", self.role(side))
        })
    }

    pub fn records(&self) -> &[Record] {
        &self.totals.records
    }

    /// The row and column of a pairing in a matrix of the first side against the second.
    pub fn cell(&self, record: &Record) -> Option<[usize; 2]> {
        let place = |side: Side| {
            self.experiment
                .side(side)
                .iter()
                .position(|&agent| agent == record.agents[side.index()])
        };
        Some([place(Side::First)?, place(Side::Second)?])
    }

    /// All games, from the side of `first`.
    pub fn counts(&self) -> Counts {
        self.records()
            .iter()
            .map(|record| record.counts(Side::First))
            .sum()
    }

    /// The share of a pairing's games that `first` won.
    pub fn win_rate(&self, pairing: usize) -> Option<Estimate> {
        let counts = self.records()[pairing].counts(Side::First);
        let clustered = &self.totals.spread.win_rates[pairing];
        match clustered.clusters() == counts.games() {
            true => wilson(counts.wins, counts.games()),
            false => clustered.estimate(),
        }
    }

    /// The score of `first` in a pairing.
    pub fn score(&self, pairing: usize) -> Option<Estimate> {
        self.totals.spread.scores[pairing].estimate_given(self.totals.clustering.dependence())
    }

    /// The score of `first` in all pairings together.
    pub fn first_side_score(&self) -> Option<Estimate> {
        self.totals
            .spread
            .first_side
            .estimate_given(self.totals.clustering.dependence())
    }

    pub fn standings(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().flatten().flatten()
    }

    pub fn standing(&self, agent: usize, sides: Sides) -> Option<&Standing> {
        self.standings[agent][sides.map_or(2, Side::index)].as_ref()
    }

    pub fn elo(&self, agent: usize, sides: Sides) -> Option<Estimate> {
        self.standing(agent, sides)?.elo
    }

    /// Whether overall ratings are free of the sides' own worth, as they are not with fixed sides.
    pub fn sides_swap(&self) -> bool {
        self.advantage.is_some()
    }

    /// Each side, and both together if that means something.
    pub fn sides(&self) -> &'static [Sides] {
        if self.sides_swap() {
            &SIDES
        } else {
            &SIDES[..2]
        }
    }

    /// The agents, best first; with fixed sides, those of `first` come before the others.
    pub fn ranking(&self) -> Vec<usize> {
        let mut agents: Vec<_> = (0..self.standings.len()).collect();
        let elo = |&agent: &usize| self.elo(agent, None).map_or(f64::MIN, |elo| elo.value);
        agents.sort_by(|a, b| elo(b).total_cmp(&elo(a)));
        if !self.sides_swap() {
            agents.sort_by_key(|&agent| self.standing(agent, Some(Side::First)).is_none());
        }
        agents
    }

    /// What a caption says of the intervals.
    pub fn intervals(&self) -> String {
        match self.totals.clustering {
            Clustering::Independent => "95% intervals".to_owned(),
            _ => format!(
                "95% intervals, clustered by opening ({})",
                counted(self.totals.spread.clusters, "opening")
            ),
        }
    }
}

impl Clustering {
    fn dependence(self) -> Dependence {
        match self {
            Clustering::Independent => Dependence::None,
            Clustering::Drawn | Clustering::Listed => Dependence::WithinClusters,
        }
    }
}

fn counts_against_others(records: &[Record], agent: usize, sides: Sides) -> Counts {
    let on_side = |side: Side| {
        let played = records
            .iter()
            .filter(move |record| record.agents[side.index()] == agent && !record.is_self_play());
        played.map(move |record| record.counts(side))
    };
    Side::BOTH
        .into_iter()
        .filter(|&side| sides.is_none_or(|only| only == side))
        .flat_map(on_side)
        .sum()
}
