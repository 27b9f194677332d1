//! The solver: results that are proven, and what follows from them.

use pardal_core::Side;

use super::{ROOT, Tree};
use crate::Proof;
use crate::mcts::playout::Reward;

impl<M: Copy + Eq> Tree<M> {
    #[inline(always)]
    pub(in crate::mcts) fn proof(&self, node: usize) -> Option<Proof> {
        self.nodes[node].proof
    }

    /// The rank of the node's proof for `side`, or 0 if it has none.
    pub(in crate::mcts) fn proven_rank(&self, node: usize, side: Side) -> i32 {
        self.proof(node).map_or(0, |proof| proof.rank(side))
    }

    /// Whether the node is a proven loss for the side that moved there.
    #[inline(always)]
    pub(in crate::mcts) fn is_lost(&self, node: usize) -> bool {
        self.proof(node).is_some() && self.means[node] < 0.0
    }

    /// Records the value of a node that `mover` moved to. A lost one is never chosen again.
    pub(in crate::mcts) fn prove(&mut self, node: usize, mover: Side, proof: Proof) {
        self.nodes[node].proof = Some(proof);
        if proof.rank(mover) < 0 {
            (self.means[node], self.spreads[node]) = (-1.0, 0.0);
        }
        if let Some(note) = self.notes.get_mut(node) {
            note.minimax = Reward::of(proof.winner).for_side(mover);
        }
    }

    /// Proves the path's last node, and those above it that follow: by one winning move, or by
    /// all their moves.
    pub(in crate::mcts) fn back_up(&mut self, path: &[(usize, Side)], mut proof: Proof) {
        for (depth, &(node, mover)) in path.iter().enumerate().rev() {
            self.prove(node, mover, proof);
            if proof.rank(mover) <= 0 {
                let parent = &self.nodes[depth.checked_sub(1).map_or(ROOT, |above| path[above].0)];
                if parent.tried < parent.moves {
                    return;
                }
                for sibling in &self.nodes[parent.tried()] {
                    match sibling.proof {
                        Some(other) if other.rank(mover) > proof.rank(mover) => proof = other,
                        Some(_) => {}
                        None => return,
                    }
                }
            }
            proof.plies = proof.plies.saturating_add(1);
        }
        self.nodes[ROOT].proof = Some(proof);
    }
}
