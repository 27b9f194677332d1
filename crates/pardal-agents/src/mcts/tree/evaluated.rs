//! What the tree keeps once evaluations enter it: fractions of a win, implicit minimax (Lanctot,
//! Winands, Pepels and Sturtevant, 2014) and progressive bias.

use std::cmp::Reverse;

use pardal_core::{Game, Rng, Side};

use super::{Node, Tree};
use crate::judge::Judge;
use crate::mcts::playout::Reward;
use crate::scored::Scored;

/// What a [`Note`] is taken to cost, whatever its layout.
pub(super) const NOTE_BYTES: usize = 16;

/// Beside a node. All are for the side that moved there, with 1 for a win.
#[derive(Clone, Copy, Default)]
pub(super) struct Note {
    pub(super) total: f64,
    squares: f64,
    pub(super) evaluation: f32,
    /// The evaluation, backed up by minimax from the nodes below.
    pub(super) minimax: f32,
}

/// The indices of the scores, with ties in random order.
fn best_first(scores: &[i32], rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    rng.shuffle(&mut order);
    order.sort_by_key(|&index| Reverse(scores[index]));
    order
}

impl<M: Copy + Eq> Tree<M> {
    /// Gives a node all its moves, the best by their scores first.
    pub(in crate::mcts) fn adopt_scored<G: Game<Move = M>>(
        &mut self,
        node: usize,
        scored: &Scored<M>,
        judge: &Judge<G>,
        rng: &mut Rng,
    ) {
        let order = best_first(&scored.scores, rng);
        let first = self.nodes.len();
        (self.nodes[node].first_child, self.nodes[node].moves) = (first as u32, order.len() as u32);
        self.nodes
            .extend(order.iter().map(|&index| Node::leaf(scored.moves[index])));
        self.make_room_for_scores();
        for (note, index) in self.notes[first..].iter_mut().zip(order) {
            note.evaluation = 0.5 + 0.5 * judge.value(scored.scores[index]);
            note.minimax = note.evaluation;
        }
    }

    /// As [`credit`](Tree::credit), in a tree with notes.
    pub(super) fn credit_notes(&mut self, path: &[(usize, Side)], reward: Reward) {
        for (depth, &(node, mover)) in path.iter().enumerate().rev() {
            if let Some(&(_, replier)) = path.get(depth + 1).filter(|_| self.minimax > 0.0) {
                let replies = self.notes[self.children(node)].iter();
                let best = replies.fold(0.0, |best, note| note.minimax.max(best));
                self.notes[node].minimax = if replier == mover { best } else { 1.0 - best };
            }
            self.nodes[node].visits = self.nodes[node].visits.saturating_add(1);
            let score = f64::from(reward.for_side(mover));
            self.notes[node].total += score;
            self.notes[node].squares += score * score;
            self.means[node] = self.backed_up_mean(node) + self.bonus(node);
            self.spreads[node] = (1.0 / self.nodes[node].visits as f32).sqrt();
        }
    }

    /// The mean reward of a node that has been visited.
    #[inline(always)]
    pub(in crate::mcts) fn mean(&self, node: usize) -> f32 {
        let total = match self.notes.get(node) {
            Some(note) => note.total,
            None => 0.5 * f64::from(self.nodes[node].points),
        };
        (total / f64::from(self.nodes[node].visits)) as f32
    }

    /// The variance of a node's rewards, in a tree with notes.
    pub(in crate::mcts) fn variance(&self, node: usize) -> f32 {
        let (note, visits) = (self.notes[node], f64::from(self.nodes[node].visits.max(1)));
        ((note.squares - note.total * note.total / visits) / visits).max(0.0) as f32
    }

    /// (1 − α) Q + α v
    #[inline(always)]
    fn backed_up_mean(&self, node: usize) -> f32 {
        let minimax = self.notes.get(node).map_or(0.0, |note| note.minimax);
        (1.0 - self.minimax) * self.mean(node) + self.minimax * minimax
    }

    /// A node's mean with its share of implicit minimax, if it has been visited.
    #[inline(always)]
    pub(in crate::mcts) fn value(&self, node: usize) -> Option<f32> {
        (self.nodes[node].visits > 0).then(|| self.backed_up_mean(node))
    }

    /// Progressive bias: W H / n.
    #[inline(always)]
    pub(in crate::mcts) fn bonus(&self, node: usize) -> f32 {
        let evaluation = self.notes.get(node).map_or(0.0, |note| note.evaluation);
        self.bias * evaluation / self.nodes[node].visits.max(1) as f32
    }
}
