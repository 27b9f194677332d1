//! UCT's choice among a node's children.

use super::{Node, Tree};

/// How many children are compared at a time. The arrays have this many spare places at the end.
pub(super) const LANES: usize = 8;

/// Counts of visits below this get their logarithms in a table, as the root reaches them.
const TABULATED: usize = 1 << 16;

/// c √(ln visits). `libm` gives the same bits on every platform.
fn weight(exploration: f32, visits: u32) -> f32 {
    exploration * libm::logf(visits.max(1) as f32).sqrt()
}

impl<M: Copy + Eq> Tree<M> {
    #[inline(always)]
    pub(super) fn tabulate_up_to(&mut self, visits: u32) {
        while self.weights.len() <= (visits as usize).min(TABULATED - 1) {
            self.weights
                .push(weight(self.exploration, self.weights.len() as u32));
        }
    }

    /// What the node's children's 1 / √visits are multiplied by.
    #[inline(always)]
    pub(in crate::mcts) fn weight(&self, node: usize) -> f32 {
        let visits = self.nodes[node].visits;
        match self.weights.get(visits as usize) {
            Some(&weight) => weight,
            None => weight(self.exploration, visits),
        }
    }

    /// The first child with the highest UCT score.
    #[inline(always)]
    pub(super) fn select(&self, node: usize) -> usize {
        let Node {
            first_child, moves, ..
        } = self.nodes[node];
        let weight = self.weight(node);
        let padded =
            first_child as usize..first_child as usize + (moves as usize).next_multiple_of(LANES);
        let (means, spreads) = (
            self.means[padded.clone()].as_chunks::<LANES>().0,
            self.spreads[padded].as_chunks::<LANES>().0,
        );
        // A float's bits order as a signed integer does, but for negatives among themselves. With
        // the index below them, one integer maximum finds the child, and no branch depends on it.
        let mut best = [i64::MIN; LANES];
        let mut indices: [u32; LANES] = std::array::from_fn(|lane| lane as u32);
        for (means, spreads) in means.iter().zip(spreads) {
            for lane in 0..LANES {
                let score = (means[lane] + weight * spreads[lane]).to_bits() as i32;
                let score = if indices[lane] < moves {
                    score
                } else {
                    i32::MIN
                };
                best[lane] = best[lane].max(i64::from(score) << 32 | i64::from(!indices[lane]));
                indices[lane] += LANES as u32;
            }
        }
        first_child as usize + !(best.into_iter().fold(i64::MIN, i64::max) as u32) as usize
    }
}
