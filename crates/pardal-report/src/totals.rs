//! Adds up the rows of one game as they stream by.

mod clusters;
mod record;
mod sums;

pub(crate) use clusters::Spread;
pub(crate) use record::{Record, Sample};
pub(crate) use sums::{Counts, Sums};

use std::collections::HashMap;

use pardal_core::Side;
use pardal_stats::ClusteredRatio;
use pardal_tournament::{Experiment, Row};

use clusters::Share;

/// Which games may depend on each other, and so count as one cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clustering {
    /// None: all start from one position, with seeds of their own.
    Independent,
    /// Those of one round, whose opening is drawn without regard to any other round's.
    Drawn,
    /// Those from one opening of a list, in however many rounds it is used.
    Listed,
}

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
            _ if row.ending == pardal_core::Ending::FORFEIT.name() => Kind::Forfeited,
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

/// The games from one opening of a list.
#[derive(Default)]
pub(crate) struct Opening {
    pub moves: String,
    pub sums: Sums,
    /// The points of `first`, game by game.
    pub score: ClusteredRatio,
}

/// What the log says of one game.
pub(crate) struct Totals {
    pub clustering: Clustering,
    /// One for each pairing, in the experiment's order.
    pub records: Vec<Record>,
    pub spread: Spread,
    /// Empty unless the openings are listed.
    pub openings: Vec<Opening>,
    /// For each number of plies, the games of each of [`Kind::ALL`].
    pub lengths: Vec<[u64; 4]>,
}

pub(crate) struct RowCounter {
    totals: Totals,
    /// The experiment's index of this game's first pairing.
    first_pairing: usize,
    /// The round in hand, and the opening's place in `open`.
    current: (u64, usize),
    /// The clusters that may still grow: the round in hand, or every listed opening so far.
    open: Vec<Vec<Share>>,
    /// The place of each listed opening, in `open` and in the totals.
    places: HashMap<String, usize>,
}

impl RowCounter {
    pub fn new(experiment: &Experiment, game: usize) -> RowCounter {
        let pairings = experiment.pairings();
        let records: Vec<_> = (pairings.iter().filter(|pairing| pairing.game == game))
            .map(|pairing| Record::new([pairing.first, pairing.second]))
            .collect();
        let openings = &experiment.games()[game].openings;
        let clustering = match openings.listed.as_slice() {
            [] if !openings.at_start() => Clustering::Drawn,
            [first, others @ ..] if others.iter().any(|other| other != first) => Clustering::Listed,
            _ => Clustering::Independent,
        };
        RowCounter {
            totals: Totals {
                clustering,
                spread: Spread::new(experiment, &records),
                records,
                openings: Vec::new(),
                lengths: Vec::new(),
            },
            first_pairing: pairings
                .iter()
                .position(|pairing| pairing.game == game)
                .unwrap_or(0),
            current: (0, 0),
            open: Vec::new(),
            places: HashMap::new(),
        }
    }

    pub fn add(&mut self, row: &Row) {
        if row.round != self.current.0 {
            self.current = (row.round, self.cluster_of(row));
        }
        let (pairing, plies, kind) = (
            row.pairing - self.first_pairing,
            row.plies as usize,
            Kind::of(row),
        );
        self.open[self.current.1][pairing].add(row.winner);
        self.totals.records[pairing].add(row, kind);
        if let Some(opening) = self.totals.openings.get_mut(self.current.1) {
            opening.sums.add(row, kind);
            opening.score.add(
                row.winner
                    .map_or(0.5, |side| f64::from(side == Side::First)),
                1.0,
            );
        }
        if self.totals.lengths.len() <= plies {
            self.totals.lengths.resize(plies + 1, [0; 4]);
        }
        self.totals.lengths[plies][kind.index()] += 1;
    }

    /// The place in `open` for the round that `row` begins.
    fn cluster_of(&mut self, row: &Row) -> usize {
        let index = if self.totals.clustering == Clustering::Listed {
            *self
                .places
                .entry(row.opening().to_owned())
                .or_insert_with_key(|moves| {
                    self.totals.openings.push(Opening {
                        moves: moves.clone(),
                        ..Opening::default()
                    });
                    self.open.len()
                })
        } else {
            if let Some(round) = self.open.first_mut() {
                self.totals.spread.add(round);
                round.fill(Share::default());
            }
            0
        };
        if index == self.open.len() {
            self.open
                .push(vec![Share::default(); self.totals.records.len()]);
        }
        index
    }

    pub fn finish(mut self) -> Totals {
        self.open
            .iter()
            .for_each(|cluster| self.totals.spread.add(cluster));
        self.totals.records.iter_mut().for_each(Record::finish);
        self.totals
    }
}
