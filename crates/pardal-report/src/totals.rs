//! Adds up the rows of one game as they stream by.

mod clusters;
mod record;
mod sums;

use std::collections::HashMap;

use clusters::Share;
pub(crate) use clusters::Spread;
use pardal_core::{GameHandle, Side};
use pardal_stats::ClusteredRatio;
use pardal_tournament::{Experiment, Row};
pub(crate) use record::{Record, Sample};
pub use sums::Counts;
pub(crate) use sums::Sums;

use crate::starts::{Clustering, Starts};
use crate::twins::Twins;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Won(Side),
    Drawn,
    Forfeited,
}

impl Kind {
    pub const ALL: [Kind; 4] = [
        Kind::Won(Side::First),
        Kind::Won(Side::Second),
        Kind::Drawn,
        Kind::Forfeited,
    ];

    fn of(row: &Row) -> Kind {
        match row.winner {
            _ if row.is_forfeit() => Kind::Forfeited,
            Some(side) => Kind::Won(side),
            None => Kind::Drawn,
        }
    }

    fn index(self) -> usize {
        match self {
            Kind::Won(side) => side.index(),
            Kind::Drawn => 2,
            Kind::Forfeited => 3,
        }
    }
}

/// The games from one line of a list of openings.
#[derive(Default)]
pub(crate) struct Opening {
    pub moves: String,
    pub sums: Sums,
    /// The points of `first`.
    pub score: ClusteredRatio,
    /// The points and games that have yet to be added to `score`, as one cluster.
    pending: [f64; 2],
}

impl Opening {
    /// Given their opening, games are independent, unless twins make them [worth](Twins::worth)
    /// less. Then only rounds are.
    fn add(&mut self, row: &Row, kind: Kind, worth: f64) {
        let points = (row.winner).map_or(0.5, |side| f64::from(side == Side::First));
        self.sums.add(row, kind);
        self.pending = [self.pending[0] + points * worth, self.pending[1] + worth];
        if worth == 1.0 {
            self.close_cluster();
        }
    }

    fn close_cluster(&mut self) {
        let [points, games] = std::mem::take(&mut self.pending);
        self.score.add(points, games);
    }
}

/// What the log says of one game.
pub(crate) struct Totals {
    pub clustering: Clustering,
    /// The number of different boards that listed openings lead to.
    pub listed_boards: usize,
    pub twins: Twins,
    /// One for each pairing, in the experiment's order.
    pub records: Vec<Record>,
    pub spread: Spread,
    /// Empty unless the openings are listed.
    pub openings: Vec<Opening>,
    /// For each number of plies, the games of each of [`Kind::ALL`].
    pub lengths: Vec<[u64; 4]>,
}

pub(crate) struct RowCounter<'a> {
    totals: Totals,
    starts: Starts<'a>,
    /// The experiment's index of this game's first pairing.
    first_pairing: usize,
    round: u64,
    /// The place of that round's cluster in `open`.
    cluster: usize,
    /// The place of that round's opening in the totals, if it is listed.
    opening: Option<usize>,
    /// The clusters that may still grow: the round in hand, or one for each listed board. Those
    /// that no round has started from are empty.
    open: Vec<Vec<Share>>,
    /// The place of each listed opening in the totals.
    places: HashMap<String, usize>,
}

impl<'a> RowCounter<'a> {
    pub fn new(experiment: &'a Experiment, game: usize, handle: &GameHandle) -> RowCounter<'a> {
        let pairings = experiment.pairings();
        let records: Vec<_> = (pairings.iter().filter(|pairing| pairing.game == game))
            .map(|pairing| Record::new([pairing.first, pairing.second]))
            .collect();
        let starts = Starts::new(&experiment.games()[game], handle);
        let twins = Twins::of(experiment, game);
        RowCounter {
            totals: Totals {
                clustering: starts.clustering,
                listed_boards: starts.boards,
                spread: Spread::new(experiment, &records, &twins),
                twins,
                records,
                openings: Vec::new(),
                lengths: Vec::new(),
            },
            first_pairing: pairings
                .iter()
                .position(|pairing| pairing.game == game)
                .unwrap_or(0),
            round: 0,
            cluster: 0,
            opening: None,
            open: vec![Vec::new(); starts.boards + 1],
            places: HashMap::new(),
            starts,
        }
    }

    pub fn add(&mut self, row: &Row) {
        if row.round != self.round {
            self.begin_round(row);
        }
        let (pairing, plies, kind) = (
            row.pairing - self.first_pairing,
            row.plies as usize,
            Kind::of(row),
        );
        self.open[self.cluster][pairing].add(row.winner);
        self.totals.records[pairing].add(row, kind);
        if let Some(place) = self.opening {
            self.totals.openings[place].add(row, kind, self.totals.spread.worth_in_all);
        }
        if self.totals.lengths.len() <= plies {
            self.totals.lengths.resize(plies + 1, [0; 4]);
        }
        self.totals.lengths[plies][kind.index()] += 1;
    }

    fn begin_round(&mut self, row: &Row) {
        if let Some(place) = self.opening {
            self.totals.openings[place].close_cluster();
        }
        if self.totals.clustering == Clustering::Listed {
            self.cluster = self.starts.board(row.opening());
        } else if self.round > 0 {
            self.totals.spread.add(&self.open[0]);
            self.open[0].clear();
        }
        self.open[self.cluster].resize(self.totals.records.len(), Share::default());
        self.round = row.round;
        self.opening = (self.starts.boards > 0).then(|| {
            let place = self.places.entry(row.opening().to_owned());
            *place.or_insert_with_key(|moves| {
                self.totals.openings.push(Opening {
                    moves: moves.clone(),
                    ..Opening::default()
                });
                self.totals.openings.len() - 1
            })
        });
    }

    pub fn finish(mut self) -> Totals {
        self.open
            .iter()
            .filter(|cluster| !cluster.is_empty())
            .for_each(|cluster| self.totals.spread.add(cluster));
        (self.totals.openings.iter_mut()).for_each(Opening::close_cluster);
        self.totals.records.iter_mut().for_each(Record::finish);
        self.totals
    }
}
