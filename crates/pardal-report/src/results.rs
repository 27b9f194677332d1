//! The statistics of one game.

mod comparisons;
mod ratings;
mod rows;

pub(crate) use comparisons::SIGNIFICANT;
use pardal_core::words::isolated;
use pardal_core::{GameHandle, Side};
use pardal_stats::{ClusteredRatio, Dependence, Estimate, wilson};
use pardal_tournament::{Experiment, GameEntry};

use crate::starts::Clustering;
use crate::table::counted;
use crate::totals::{Record, Totals};
use crate::{Counts, HeadToHead};

/// A side, or `None` for both sides together.
pub(crate) type Sides = Option<Side>;

pub(crate) const SIDES: [Sides; 3] = [Some(Side::First), Some(Side::Second), None];

pub(crate) struct Results<'a> {
    pub experiment: &'a Experiment,
    /// The game's place in the experiment.
    pub index: usize,
    pub entry: &'a GameEntry,
    pub handle: &'a GameHandle,
    /// How the names of the game's files begin.
    pub stem: String,
    pub totals: Totals,
    /// For each agent and each of [`SIDES`].
    elo: Vec<[Option<Estimate>; 3]>,
    /// The agent that is rated 0. Without one, the ratings average 0.
    pub anchor: Option<usize>,
    /// What playing `first` is worth in Elo, if the pairings can tell.
    pub advantage: Option<Estimate>,
    /// Whether chains of games link every agent and side with every other.
    pub linked: bool,
    pub comparisons: Vec<HeadToHead>,
    /// As sentences have them: the game's label, the words for its sides, and the agents' labels.
    names: (String, [String; 2], Vec<String>),
}

impl<'a> Results<'a> {
    pub fn new(
        experiment: &'a Experiment,
        index: usize,
        handle: &'a GameHandle,
        stem: String,
        totals: Totals,
    ) -> Results<'a> {
        let fits = ratings::fit(&totals, None);
        let mut results = Results {
            experiment,
            index,
            entry: &experiment.games()[index],
            handle,
            stem,
            totals,
            elo: fits.elo,
            anchor: None,
            advantage: fits.advantage,
            linked: fits.linked,
            comparisons: Vec::new(),
            names: (
                isolated(&experiment.games()[index].label),
                Side::BOTH.map(|side| isolated(handle.role(side))),
                Vec::from_iter(experiment.agents().iter().map(|own| isolated(&own.label))),
            ),
        };
        results.comparisons = comparisons::compare(&results);
        results
    }

    /// Whether the two are names for the very same games.
    pub fn is_twin_of(&self, other: &Results) -> bool {
        let [own, others] = [self, other].map(|game| {
            let (openings, agents) = (&game.entry.openings, 0..game.experiment.agents().len());
            let agents = Vec::from_iter(
                agents.map(|agent| game.experiment.agent_in(game.index, agent).identity()),
            );
            (
                game.handle.identity(),
                openings.plies,
                openings.value,
                &openings.listed,
                agents,
            )
        });
        own == others
    }

    /// The standing of one agent less that of a later one, paired by cluster.
    pub fn gap(&self, agents: [usize; 2]) -> Option<Estimate> {
        let gap = self
            .totals
            .spread
            .gaps
            .get(&agents)?
            .compare(self.totals.clustering.dependence())?;
        Some(gap.difference)
    }

    /// Measures all ratings from this agent's.
    pub fn anchor_at(&mut self, agent: usize) {
        self.anchor = Some(agent);
        self.elo = ratings::fit(&self.totals, self.anchor).elo;
    }

    /// What a caption says of a rating of 0, unless that is the average.
    pub fn zero(&self) -> String {
        let anchor = self.anchor.map(|agent| self.agent(agent));
        anchor.map_or(String::new(), |name| format!("Ratings put {name} at 0. "))
    }

    pub fn label(&self) -> &str {
        &self.names.0
    }

    pub fn agent(&self, agent: usize) -> &str {
        &self.names.2[agent]
    }

    /// An agent's label as data, for a value or a CSV file.
    pub fn key(&self, agent: usize) -> &'a str {
        &self.experiment.agents()[agent].label
    }

    /// The game's word for the side, or `both`.
    pub fn role(&self, sides: impl Into<Sides>) -> &str {
        sides
            .into()
            .map_or("both", |side| &self.names.1[side.index()])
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

    pub fn plays(&self, agent: usize, side: Side) -> bool {
        self.experiment.side(side).contains(&agent)
    }

    /// An agent's score against the others.
    pub fn standing(&self, agent: usize, sides: Sides) -> Option<Estimate> {
        let (spread, column) = (&self.totals.spread, sides.map_or(2, Side::index));
        let score =
            spread.standings[agent][column].estimate_given(self.totals.clustering.dependence())?;
        let mut own = (self.records().iter())
            .filter(|record| record.agents.contains(&agent) && !record.is_self_play());
        let games: u64 = own.clone().map(Record::games).sum();
        if sides.is_some() || !own.any(|record| self.totals.twins.are_one(record.agents)) {
            return Some(score);
        }
        let bound = no_surer_than(score.value, games as f64 * spread.worth[agent][column])?;
        Some(Estimate {
            low: score.low.min(bound.low),
            high: score.high.max(bound.high),
            ..score
        })
    }

    /// Whether every agent plays both sides.
    pub fn is_round_robin(&self) -> bool {
        let agents = self.experiment.agents().len();
        (Side::BOTH.iter()).all(|&side| self.experiment.side(side).len() == agents)
    }

    /// Whether [`side_score`](Results::side_score) counts games that the standings do not.
    pub fn counts_self_play(&self) -> bool {
        let is_alone = self.experiment.agents().len() == 1;
        (is_alone || !self.is_round_robin()) && self.records().iter().any(Record::is_self_play)
    }

    /// The score by which the agents of one side are compared. Outside a round robin, leaving out
    /// self-play would spare only some of them an opponent.
    pub fn side_score(&self, agent: usize, side: Side) -> Option<Estimate> {
        let (score, _) = &self.totals.spread.on_side[agent][side.index()];
        match self.counts_self_play() {
            true => score.estimate_given(self.totals.clustering.dependence()),
            false => self.standing(agent, Some(side)),
        }
    }

    /// The agents that play both sides, best first.
    pub fn all_rounders(&self) -> Vec<usize> {
        let mut agents = self.ranking();
        agents.retain(|&agent| Side::BOTH.iter().all(|&side| self.plays(agent, side)));
        agents
    }

    pub fn elo(&self, agent: usize, sides: Sides) -> Option<Estimate> {
        self.elo[agent][sides.map_or(2, Side::index)]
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
        let mut agents: Vec<_> = (0..self.elo.len()).collect();
        let elo = |&agent: &usize| self.elo(agent, None).map_or(f64::MIN, |elo| elo.value);
        agents.sort_by(|a, b| elo(b).total_cmp(&elo(a)));
        if !self.sides_swap() {
            agents.sort_by_key(|&agent| !self.plays(agent, Side::First));
        }
        agents
    }

    /// How a caption begins that says whose scores a matrix holds.
    pub fn share_of_games(&self) -> &'static str {
        match self.counts().draws {
            0 => "Percentage of games won by",
            _ => "Percentage of points scored by",
        }
    }

    /// The word for what the games of a cluster share.
    pub fn cluster(&self) -> &'static str {
        if self.experiment.is_imported() {
            "round"
        } else {
            "opening"
        }
    }

    /// Whether the log has the games' lengths, as one from elsewhere may not.
    pub fn has_plies(&self) -> bool {
        !self.experiment.is_imported() || self.totals.lengths.len() > 1
    }

    /// The same for their moves.
    pub fn has_moves(&self) -> bool {
        let mut samples = self.records().iter().flat_map(|record| &record.samples);
        !self.experiment.is_imported() || samples.any(|sample| !sample.moves.is_empty())
    }

    /// What a caption says of the intervals.
    pub fn intervals(&self) -> String {
        match self.totals.clustering {
            Clustering::Independent => "95% intervals".to_owned(),
            _ => format!(
                "95% intervals, clustered by {} ({})",
                self.cluster(),
                counted(self.totals.spread.clusters, self.cluster())
            ),
        }
    }
}

/// The interval of a score from this many independent games. Twins see each of their games from
/// both sides, so the luck of it cancels, and the spread alone would claim more than that.
fn no_surer_than(score: f64, games: f64) -> Option<Estimate> {
    let mut ratio = ClusteredRatio::default();
    ratio.add(score * games, games);
    ratio.estimate_given(Dependence::None)
}
