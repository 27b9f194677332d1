//! Sums the verdicts of one game's rows, cluster by cluster.
//!
//! The decisions of one game are not independent, nor are the games from one opening. So a cluster
//! is a game and its copies where all start alike, a round where openings are random, and all the
//! rounds from one board where they are listed.

use std::collections::BTreeMap;

use pardal_core::Side;
use pardal_stats::ClusteredRatio;
use pardal_tournament::Experiment;

use super::by_ply::{PlyCounter, PlyCounts, add};
use super::record::{AgentAnalysis, GameAnalysis, SideAnalysis};
use super::{Played, Rate, Verdict};
use crate::starts::{Clustering, Starts};
use crate::twins::Twins;

/// Blunders out of decisions, then wins out of games with a won position.
type Counts = [[u64; 2]; 2];

/// By agent and index into [`SIDES`](crate::results::SIDES). Only single sides have plies.
type Cluster = BTreeMap<(usize, usize), (Counts, PlyCounts)>;

const BOTH: usize = 2;

#[derive(Clone, Default)]
struct Sums {
    games: u64,
    counts: Counts,
    ratios: [ClusteredRatio; 2],
}

pub(super) struct VerdictCounter<'a> {
    starts: Starts<'a>,
    twins: Twins,
    from_ply: u32,
    round: u64,
    /// The clusters that later rows may still add to.
    open: BTreeMap<[usize; 2], Cluster>,
    sums: Vec<[Sums; 3]>,
    plies: Vec<[PlyCounter; 2]>,
}

impl<'a> VerdictCounter<'a> {
    pub fn new(experiment: &Experiment, game: usize, starts: Starts<'a>, from_ply: u32) -> Self {
        let agents = experiment.agents().len();
        VerdictCounter {
            starts,
            twins: Twins::of(experiment, game),
            from_ply,
            round: 0,
            open: BTreeMap::new(),
            sums: vec![Default::default(); agents],
            plies: vec![Default::default(); agents],
        }
    }

    pub fn add(&mut self, played: Played, verdicts: &[Verdict]) {
        let is_new_round = std::mem::replace(&mut self.round, played.round) != played.round;
        if is_new_round && self.starts.clustering != Clustering::Listed {
            self.close_clusters();
        }
        let key = match self.starts.clustering {
            Clustering::Independent => self.twins.originals(played.agents),
            Clustering::Drawn => [0, 0],
            Clustering::Listed => [self.starts.board(&played.opening), 0],
        };
        let cluster = self.open.entry(key).or_default();
        for (side, agent) in Side::BOTH.into_iter().zip(played.agents) {
            let own = || verdicts.iter().filter(|verdict| verdict.side == side);
            let mut blunders = [0; 2];
            let (_, plies) = cluster.entry((agent, side.index())).or_default();
            for verdict in own().filter(|verdict| verdict.is_decision) {
                let decision = [u64::from(verdict.is_blunder()), 1];
                add(&mut blunders, decision);
                add(plies.entry(verdict.ply).or_default(), decision);
            }
            // A forfeit says nothing of whether the win would have been found.
            let was_winning =
                !played.is_forfeit && own().any(|verdict| verdict.before.winner == Some(side));
            let conversions =
                [was_winning && played.winner == Some(side), was_winning].map(u64::from);
            for row in [side.index(), BOTH] {
                self.sums[agent][row].games += 1;
                let (counts, _) = cluster.entry((agent, row)).or_default();
                add(&mut counts[0], blunders);
                add(&mut counts[1], conversions);
            }
        }
    }

    fn close_clusters(&mut self) {
        for ((agent, row), (counts, plies)) in
            std::mem::take(&mut self.open).into_values().flatten()
        {
            if !plies.is_empty() {
                self.plies[agent][row].add_cluster(plies);
            }
            let sums = &mut self.sums[agent][row];
            for (kind, [part, whole]) in counts.into_iter().enumerate() {
                add(&mut sums.counts[kind], [part, whole]);
                sums.ratios[kind].add(part as f64, whole as f64);
            }
        }
    }

    pub fn finish(mut self) -> GameAnalysis {
        self.close_clusters();
        let side = |sums: Sums| {
            let [blunders, conversions] = [0, 1].map(|kind| {
                let [part, whole] = sums.counts[kind];
                Rate::new(part, whole, sums.ratios[kind].estimate())
            });
            SideAnalysis {
                games: sums.games,
                blunders,
                conversions,
            }
        };
        let agents = self.sums.into_iter().zip(self.plies);
        let agents = agents.map(|(sums, plies)| {
            let [first, second] = plies.map(PlyCounter::finish);
            AgentAnalysis {
                sides: sums.map(side),
                plies: [first.0, second.0],
                ply_limits: [first.1, second.1],
                pool_limits: [first.2, second.2],
            }
        });
        GameAnalysis {
            from_ply: self.from_ply,
            agents: agents.collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use pardal_core::{GameHandle, Rng, Value};
    use pardal_leopards::{Hunt, Variant};

    use super::*;

    fn leopards() -> GameHandle {
        GameHandle::new("leopards", Hunt::standard(Variant::Small), None)
    }

    fn decision(is_blunder: bool) -> Verdict {
        let before = Value::win(Side::First, None);
        let after = if is_blunder { Value::DRAW } else { before };
        Verdict {
            ply: 1,
            side: Side::First,
            before,
            after,
            is_decision: true,
        }
    }

    /// The share of 400 simulated runs whose interval holds the true rate of 30%. The chance of a
    /// blunder is drawn once for each cluster, so the decisions within one tend to agree.
    fn coverage(keys: &str, cluster_of: fn(u64, usize) -> u64) -> f64 {
        let text = format!("games = ['leopards']\nagents = ['a', 'b', 'c', 'd']\n{keys}");
        let experiment = Experiment::parse(&text).unwrap();
        let entry = &experiment.games()[0];
        let mut rng = Rng::new(1);
        let covered = (0..400).filter(|_| {
            let mut counter =
                VerdictCounter::new(&experiment, 0, Starts::new(entry, &leopards()), 1);
            let mut chances = BTreeMap::new();
            for (round, game) in (1..=90).flat_map(|round| (0..3).map(move |game| (round, game))) {
                let cluster = cluster_of(round, game);
                let chance = *chances
                    .entry(cluster)
                    .or_insert_with(|| 0.6 * rng.fraction());
                let verdicts: Vec<_> = (0..1 + rng.below(20))
                    .map(|_| decision(rng.fraction() < chance))
                    .collect();
                let mut listed = entry.openings.listed.iter().cycle();
                let opening = listed.nth(cluster as usize).cloned().unwrap_or_default();
                counter.add(
                    Played {
                        row: 0,
                        game: 0,
                        moves: String::new(),
                        from_ply: None,
                        round,
                        agents: [0, 1 + game],
                        winner: None,
                        is_forfeit: false,
                        opening,
                    },
                    &verdicts,
                );
            }
            let found = counter.finish().agents[0].sides[0]
                .blunders
                .estimate()
                .unwrap();
            (found.low..=found.high).contains(&0.3)
        });
        covered.count() as f64 / 400.0
    }

    #[test]
    fn intervals_cover_the_true_rate_when_decisions_agree_within_games_and_openings() {
        let lines = ["b0", "a1", "b1", "c1"].iter().flat_map(|first| {
            let mut board = leopards().board();
            board.play(first).unwrap();
            let replies = board.legal_moves().into_iter();
            replies.map(move |reply| format!("{first} {reply}"))
        });
        let listed = format!("openings = {:?}", Vec::from_iter(lines.take(30)));
        for share in [
            coverage("", |round, game| 3 * round + game as u64),
            coverage("opening-plies = 2", |round, _| round),
            coverage(&listed, |round, _| round % 30),
        ] {
            assert!((0.92..0.99).contains(&share), "{share}");
        }
    }
}
