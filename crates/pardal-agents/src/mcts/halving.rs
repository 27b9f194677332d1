//! Sequential halving: the root's moves get equal visits in rounds, and each round drops half.

use std::cmp::Reverse;

use pardal_core::Side;

use super::tree::{ROOT, Tree};
use crate::budget::{Budget, Meter};

pub(super) struct Halving {
    /// The root's children: the survivors, and then the others from the last dropped on.
    ranking: Vec<usize>,
    side: Side,
    budget: Budget,
    survivors: usize,
    /// How many of the survivors have had their visit in this lap.
    visited: usize,
    laps: u64,
    round: u32,
    rounds: u32,
}

impl Halving {
    pub(super) fn new<M: Copy + Eq>(tree: &Tree<M>, side: Side, budget: Budget) -> Halving {
        let ranking: Vec<usize> = tree.children(ROOT).collect();
        Halving {
            side,
            budget,
            survivors: ranking.len(),
            visited: 0,
            laps: 0,
            round: 0,
            rounds: ranking.len().next_power_of_two().ilog2(),
            ranking,
        }
    }

    /// The child to visit next, where not all are proven losses.
    pub(super) fn next<M: Copy + Eq>(&mut self, tree: &Tree<M>, meter: &Meter<'_>) -> usize {
        loop {
            if self.visited == self.survivors {
                (self.visited, self.laps) = (0, self.laps + 1);
                let survivors = &self.ranking[..self.survivors];
                if self.is_round_over(meter) || survivors.iter().all(|&child| tree.is_lost(child)) {
                    self.rank(tree);
                    // What is left of the budget goes to the last two.
                    self.survivors = (self.survivors / 2).max(2);
                    (self.laps, self.round) = (0, self.round + 1);
                }
            }
            self.visited += 1;
            if !tree.is_lost(self.ranking[self.visited - 1]) {
                return self.ranking[self.visited - 1];
            }
        }
    }

    fn is_round_over(&self, meter: &Meter<'_>) -> bool {
        match self.budget {
            Budget::Count(count) => {
                self.laps >= count / (u64::from(self.rounds) * self.survivors as u64)
            }
            Budget::Time(_) => {
                meter.share_of_time() * f64::from(self.rounds) > f64::from(self.round + 1)
            }
        }
    }

    /// Sorts the survivors by their values. A move that was dropped comes back if they are lost.
    fn rank<M: Copy + Eq>(&mut self, tree: &Tree<M>) {
        let value = |child: usize| tree.value(child).map(f32::to_bits);
        self.ranking[..self.survivors].sort_by_cached_key(|&child| Reverse(value(child)));
        self.ranking
            .sort_by_cached_key(|&child| Reverse(tree.proven_rank(child, self.side)));
    }

    /// The root's child to play.
    pub(super) fn favourite<M: Copy + Eq>(&mut self, tree: &Tree<M>) -> usize {
        self.rank(tree);
        self.ranking[0]
    }
}
