//! How results vary from one cluster of games to the next: what every interval is made from.

use std::collections::{BTreeMap, HashMap};

use pardal_core::Side;
use pardal_stats::{ClusterScores, ClusteredRatio, PairedScores};
use pardal_tournament::Experiment;

use super::Record;
use crate::twins::Twins;

/// One pairing's games in one cluster, from the side of `first`.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    games: u32,
    wins: u32,
    draws: u32,
}

impl Share {
    pub fn add(&mut self, winner: Option<Side>) {
        self.games += 1;
        self.wins += u32::from(winner == Some(Side::First));
        self.draws += u32::from(winner.is_none());
    }

    fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }
}

/// Two agents that meet with the sides either way round.
pub(crate) struct Duel {
    /// The pairing in which the earlier agent plays `first`, and the reverse one.
    pub pairings: [usize; 2],
    /// The earlier agent's.
    pub scores: PairedScores,
}

pub(crate) struct Spread {
    pub clusters: u64,
    /// For each pairing, the wins of `first`.
    pub win_rates: Vec<ClusteredRatio>,
    /// For each pairing, the points of `first`.
    pub scores: Vec<ClusteredRatio>,
    /// The points of `first` in all pairings.
    pub first_side: ClusteredRatio,
    /// Each agent's points against others: as `first`, as `second`, and on both sides.
    pub standings: Vec<[ClusteredRatio; 3]>,
    /// The [worth](Twins::worth) of a game in each of the standings.
    pub worth: Vec<[f64; 3]>,
    /// Each agent's points on each side, those against itself included, with the worth of a game.
    pub on_side: Vec<[(ClusteredRatio, f64); 2]>,
    /// The worth of a game among those of all pairings.
    pub worth_in_all: f64,
    pub duels: Vec<Duel>,
    /// In a run of several games, for every two agents with the same sides: how far the standing of
    /// the earlier is ahead.
    pub gaps: BTreeMap<[usize; 2], PairedScores>,
    /// For the fit in which each agent on each side is a player: those of `first`, then the others.
    pub by_side: ClusterScores,
    /// For each agent and side, its number in that fit.
    pub players: Vec<[Option<usize>; 2]>,
    /// For the fit of the agents, with the side `first` as the last entry.
    pub overall: ClusterScores,
    agents: Vec<[usize; 2]>,
    scratch: Scratch,
}

/// Points and games within one cluster. It is kept so that a round of one game allocates nothing.
struct Scratch {
    against_others: Vec<[[f64; 2]; 2]>,
    by_side: Vec<[f64; 2]>,
    overall: Vec<[f64; 2]>,
}

fn credit(entry: &mut [f64; 2], [points, games]: [f64; 2]) {
    *entry = [entry[0] + points, entry[1] + games];
}

impl Spread {
    pub(super) fn new(experiment: &Experiment, records: &[Record], twins: &Twins) -> Spread {
        let agents: Vec<_> = records.iter().map(|record| record.agents).collect();
        let index_of: HashMap<_, _> = agents.iter().copied().zip(0..).collect();
        let duels = (agents.iter().enumerate())
            .filter(|(_, [first, second])| first < second)
            .filter_map(|(index, &[first, second])| {
                let pairings = [index, *index_of.get(&[second, first])?];
                Some(Duel {
                    pairings,
                    scores: PairedScores::default(),
                })
            })
            .collect();
        let count = experiment.agents().len();
        let mut players = vec![[None; 2]; count];
        let mut seats = 0;
        for side in Side::BOTH {
            for &agent in experiment.side(side) {
                players[agent][side.index()] = Some(seats);
                seats += 1;
            }
        }
        let worth = |agent: usize| {
            let own = |side: usize| {
                let pairings = agents.iter().copied();
                pairings.filter(move |pairing| pairing[side] == agent && pairing[0] != pairing[1])
            };
            let both = twins.worth(own(0).chain(own(1)));
            [twins.worth(own(0)), twins.worth(own(1)), both]
        };
        let on_side = |agent: usize| {
            let own = |side: usize| agents.iter().copied().filter(move |own| own[side] == agent);
            [0, 1].map(|side| (ClusteredRatio::default(), twins.worth(own(side))))
        };
        let pairs = (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other]));
        let sides = |agent: usize| players[agent].map(|seat| seat.is_some());
        let pairs = pairs
            .filter(|&[one, other]| experiment.games().len() > 1 && sides(one) == sides(other));
        Spread {
            gaps: pairs.map(|pair| (pair, PairedScores::default())).collect(),
            on_side: (0..count).map(on_side).collect(),
            worth: (0..count).map(worth).collect(),
            worth_in_all: twins.worth(agents.iter().copied()),
            clusters: 0,
            win_rates: vec![ClusteredRatio::default(); records.len()],
            scores: vec![ClusteredRatio::default(); records.len()],
            first_side: ClusteredRatio::default(),
            standings: vec![Default::default(); count],
            duels,
            by_side: ClusterScores::new(seats),
            players,
            overall: ClusterScores::new(count + 1),
            agents,
            scratch: Scratch {
                against_others: vec![Default::default(); count],
                by_side: vec![[0.0; 2]; seats],
                overall: vec![[0.0; 2]; count + 1],
            },
        }
    }

    /// Adds a cluster, given as each pairing's share of it.
    pub(super) fn add(&mut self, cluster: &[Share]) {
        self.clusters += 1;
        let Scratch {
            against_others,
            by_side,
            overall,
        } = &mut self.scratch;
        against_others.fill(Default::default());
        by_side.fill([0.0; 2]);
        let mut first_side = [0.0; 2];
        for (pairing, (share, agents)) in cluster.iter().zip(&self.agents).enumerate() {
            let (points, games) = (share.points(), f64::from(share.games));
            self.win_rates[pairing].add(f64::from(share.wins), games);
            self.scores[pairing].add(points, games);
            credit(&mut first_side, [points, games]);
            for (side, points) in [points, games - points].into_iter().enumerate() {
                if let Some(player) = self.players[agents[side]][side] {
                    credit(&mut by_side[player], [points, games]);
                }
                if agents[0] != agents[1] {
                    credit(&mut against_others[agents[side]][side], [points, games]);
                }
            }
        }
        for (agent, &[as_first, as_second]) in against_others.iter().enumerate() {
            overall[agent] = as_first;
            credit(&mut overall[agent], as_second);
            let sums = [as_first, as_second, overall[agent]];
            for (column, [points, games]) in sums.into_iter().enumerate() {
                let worth = self.worth[agent][column];
                self.standings[agent][column].add(points * worth, games * worth);
            }
        }
        for (pair, gap) in &mut self.gaps {
            let [one, other] = pair.map(|agent| overall[agent][0] / overall[agent][1]);
            let [games, others] = pair.map(|agent| overall[agent][1] * self.worth[agent][2]);
            if games.min(others) > 0.0 {
                gap.add(
                    (1.0 + one - other) / 2.0 * games.min(others),
                    games.min(others),
                );
            }
        }
        let seats = (self.players.iter().flatten()).zip(self.on_side.iter_mut().flatten());
        for (player, (ratio, worth)) in seats {
            let [points, games] = player.map_or([0.0; 2], |player| by_side[player]);
            ratio.add(points * *worth, games * *worth);
        }
        overall[against_others.len()] = first_side;
        let [points, games] = first_side.map(|sum| sum * self.worth_in_all);
        self.first_side.add(points, games);
        self.by_side.add(by_side);
        self.overall.add(overall);
        self.duels.iter_mut().for_each(|duel| duel.add(cluster));
    }
}

impl Duel {
    /// Both ways round weigh the same, even if an unfinished run has played one more often.
    fn add(&mut self, cluster: &[Share]) {
        let [there, back] = self.pairings.map(|pairing| cluster[pairing]);
        let each = f64::from(there.games.min(back.games));
        if each > 0.0 {
            let scaled = |share: Share| share.points() * each / f64::from(share.games);
            self.scores
                .add(scaled(there) + each - scaled(back), 2.0 * each);
        }
    }
}
