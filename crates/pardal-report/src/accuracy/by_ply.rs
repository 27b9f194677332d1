//! One agent's blunders on one side at each ply, with intervals that are clustered as its others are.
//!
//! A chart pools neighbouring plies, and one game has decisions at several plies of a pool. So a
//! pool needs an interval of its own, for which its plies must be known as the clusters go by.

use std::collections::BTreeMap;

use pardal_stats::ClusteredRatio;

/// A pool takes in plies until it holds this many decisions.
const LEAST_POOLED: u64 = 100;

/// The pools are chosen once this many counts wait for them, so that memory does not grow with the log.
const MOST_WAITING: usize = 100_000;

/// The blunders and decisions at each ply that had a decision.
pub(super) type PlyCounts = BTreeMap<u32, [u64; 2]>;

/// The ends of an interval, for each ply or for the first ply of each pool.
pub(super) type Limits = BTreeMap<u32, [f64; 2]>;

#[derive(Clone, Default)]
pub(super) struct PlyCounter {
    counts: PlyCounts,
    plies: BTreeMap<u32, ClusteredRatio>,
    /// By first ply; empty until they are chosen.
    pools: BTreeMap<u32, ClusteredRatio>,
    /// The clusters that came before that.
    waiting: Vec<Vec<(u32, [u64; 2])>>,
    counts_waiting: usize,
}

impl PlyCounter {
    pub fn add_cluster(&mut self, cluster: PlyCounts) {
        for (&ply, &[blunders, decisions]) in &cluster {
            add(self.counts.entry(ply).or_default(), [blunders, decisions]);
            (self.plies.entry(ply).or_default()).add(blunders as f64, decisions as f64);
        }
        self.counts_waiting += cluster.len();
        self.waiting.push(Vec::from_iter(cluster));
        if !self.pools.is_empty() || self.counts_waiting >= MOST_WAITING {
            self.fill_pools();
        }
    }

    fn fill_pools(&mut self) {
        if self.pools.is_empty() {
            let empty = |start| (start, ClusteredRatio::default());
            self.pools = pool_starts(&self.counts).into_iter().map(empty).collect();
        }
        for cluster in std::mem::take(&mut self.waiting) {
            let mut sums = PlyCounts::new();
            for (ply, counts) in cluster {
                let start = self.pools.range(..=ply).next_back();
                let start = start.map_or(0, |(&start, _)| start);
                add(sums.entry(start).or_default(), counts);
            }
            for (start, [blunders, decisions]) in sums {
                (self.pools.entry(start).or_default()).add(blunders as f64, decisions as f64);
            }
        }
    }

    /// The counts, the intervals of the plies and those of the pools.
    pub fn finish(mut self) -> (PlyCounts, Limits, Limits) {
        self.fill_pools();
        // The decimals of a CSV file, which JSON keeps exactly.
        let short = |limit: f64| (limit * 1e10).round() / 1e10;
        let [plies, pools] = [self.plies, self.pools].map(|ratios| {
            let limits = |(ply, ratio): (u32, ClusteredRatio)| {
                let found = ratio.estimate()?;
                Some((ply, [found.low, found.high].map(short)))
            };
            ratios.into_iter().filter_map(limits).collect()
        });
        (self.counts, plies, pools)
    }
}

pub(super) fn add(sum: &mut [u64; 2], more: [u64; 2]) {
    *sum = [sum[0] + more[0], sum[1] + more[1]];
}

/// The first ply of each pool, from 0. A small run gets smaller pools, so that it still shows a line.
pub(super) fn pool_starts(plies: &PlyCounts) -> Vec<u32> {
    let mut left: u64 = plies.values().map(|[_, decisions]| decisions).sum();
    let least = LEAST_POOLED.min(left / 10).max(10);
    let (mut starts, mut held) = (vec![0], 0);
    for (&ply, &[_, decisions]) in plies {
        if held >= least && left >= least {
            starts.push(ply);
            held = 0;
        }
        held += decisions;
        left -= decisions;
    }
    starts
}

#[cfg(test)]
mod tests {
    use pardal_stats::wilson;

    use super::*;

    #[test]
    fn thin_plies_are_pooled_and_a_thin_tail_joins_the_last_pool() {
        let plies = [(1, [9, 900]), (3, [1, 60]), (5, [2, 60]), (7, [3, 5])];
        assert_eq!(pool_starts(&plies.into()), [0, 3]);
    }

    /// Each game blunders at all of its plies or at none, so it is worth one decision.
    #[test]
    fn the_decisions_of_one_game_count_once_in_a_pool() {
        for games in [20, 2 * MOST_WAITING as u64 / 400] {
            let mut counter = PlyCounter::default();
            for game in 0..games {
                let decision = [u64::from(game % 4 == 0), 1];
                counter.add_cluster((1..=400).map(|ply| (ply, decision)).collect());
                assert!(counter.waiting.len() * 400 < MOST_WAITING);
            }
            let (counts, plies, pools) = counter.finish();
            assert_eq!(counts[&7], [games / 4, games]);
            assert_eq!(pools.len(), if games == 20 { 80 } else { 400 });
            let expected = wilson(games / 4, games).unwrap();
            for [low, high] in plies.into_values().chain(pools.into_values()) {
                assert!((low - expected.low).abs() + (high - expected.high).abs() < 1e-9);
            }
        }
    }
}
