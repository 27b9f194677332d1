//! What a finished search has to say.

use std::cmp::Ordering;

use pardal_core::{Candidate, Estimate, Findings, Game};

use super::Search;
use super::edges::Edge;
use super::tree::ROOT;

/// What a unit of value counts beside the logarithm of the visits. So a move that was found late can
/// beat one that took many visits to refute.
const WORTH_OF_VALUE: f32 = 5.0;

impl<G: Game, J> Search<G, J> {
    /// A proven win comes first and a proven loss last. Else visits and value decide together, and
    /// then the prior.
    fn compare(&self, node: usize, one: &Edge<G::Move>, other: &Edge<G::Move>) -> Ordering {
        let side = self.tree.nodes[node].side;
        let key = |edge: &Edge<_>| {
            let rank = self.tree.proof(edge).map_or(0, |proof| proof.rank(side));
            let merit = libm::logf(edge.visits as f32) + WORTH_OF_VALUE * edge.value.max(-1.0);
            (rank, merit, edge.value, edge.prior)
        };
        key(one).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }

    fn best_of(&self, node: usize) -> Option<Edge<G::Move>> {
        let edges = self.tree.edges(node);
        edges.min_by(|one, other| self.compare(node, other, one))
    }

    fn best(&self) -> Edge<G::Move> {
        self.best_of(ROOT).expect("the root has a move")
    }

    pub(crate) fn best_move(&self) -> G::Move {
        self.best().chosen
    }

    fn estimate_of(&self, edge: &Edge<G::Move>) -> Option<Estimate> {
        match self.tree.proof(edge) {
            Some(proof) => Some(proof.of_move(self.tree.nodes[ROOT].side)),
            None => (edge.visits > 0).then(|| Estimate::new(edge.value)),
        }
    }

    /// That of the best move, or else the network's own of the position. One move's draw proves nothing.
    pub(crate) fn estimate(&self) -> Estimate {
        let root = &self.tree.nodes[ROOT];
        let mut estimate = (self.estimate_of(&self.best())).unwrap_or(Estimate::new(root.value()));
        estimate.proven = estimate.proven.filter(|_| root.proof.is_some());
        estimate
    }

    pub(crate) fn findings(&self) -> Findings<G::Move> {
        let mut edges = Vec::from_iter(self.tree.edges(ROOT));
        pardal_core::sort::by(&mut edges, |one, other| self.compare(ROOT, other, one));
        let moves = edges
            .iter()
            .map(|edge| Candidate::new(edge.chosen, edge.visits.into(), self.estimate_of(edge)));
        let line = std::iter::successors(Some(self.best()), |edge| {
            let child = Some(edge.child as usize).filter(|&child| child != ROOT)?;
            self.best_of(child).filter(|next| next.visits > 0)
        });
        let line = line.map(|edge| edge.chosen).collect();
        Findings::new(self.depth(), line, moves.collect())
    }

    fn depth(&self) -> u32 {
        // A child always comes after its parent.
        let mut depths = vec![0; self.tree.nodes.len()];
        for node in 0..depths.len() {
            for edge in self.tree.edges(node).filter(|edge| edge.visits > 0) {
                depths[edge.child as usize] = depths[node] + 1;
            }
        }
        depths.into_iter().max().unwrap_or(0)
    }
}
