//! The tree of a search, which needs no game.

use std::ops::Range;

use pardal_agents::Proof;
use pardal_core::Side;

use super::edges::{Edge, Edges};

/// It is nobody's child, so as a child it stands for none.
pub(super) const ROOT: usize = 0;

/// These keep a tree within about 100 MB.
const MAX_NODES: usize = 1 << 19;
const MAX_EDGES: usize = 1 << 22;
/// Visits to a proven draw add no node, so under a budget of time only this bounds their count.
const MAX_VISITS: u32 = i32::MAX as u32;

/// A move that was never tried is taken to be this much worse than its position.
const UNTRIED_HANDICAP: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) side: Side,
    pub(super) proof: Option<Proof>,
    /// Of the values for `side`, the network's own among them.
    pub(super) sum: f32,
    pub(super) visits: u32,
    /// What the network needs to give its policy.
    pub(super) memory: u32,
    first_edge: u32,
    /// 0 until it is expanded.
    pub(super) moves: u16,
    /// So many of its first edges compete in a selection, and the one after them is next in prior.
    opened: u16,
    proven_moves: u16,
}

impl Node {
    pub(super) fn new(side: Side, value: f32, memory: usize) -> Node {
        Node {
            side,
            proof: None,
            sum: value,
            visits: 1,
            memory: memory as u32,
            first_edge: 0,
            moves: 0,
            opened: 0,
            proven_moves: 0,
        }
    }

    pub(super) fn proven(side: Side, proof: Proof) -> Node {
        Node {
            proof: Some(proof),
            ..Node::new(side, 0.0, 0)
        }
    }

    /// For the side on turn.
    #[inline]
    pub(super) fn value(&self) -> f32 {
        (self.proof).map_or(self.sum / self.visits as f32, |proof| {
            proof.rank(self.side).signum() as f32
        })
    }

    #[inline]
    pub(super) fn edges(&self) -> Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.moves)
    }

    /// The places of the edges that are not open.
    #[inline]
    fn waiting(&self) -> Range<usize> {
        self.edges().start + usize::from(self.opened)..self.edges().end
    }
}

pub(super) struct Tree<M> {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Edges<M>,
}

impl<M> Default for Tree<M> {
    fn default() -> Self {
        Tree {
            nodes: Vec::new(),
            edges: Edges::default(),
        }
    }
}

impl<M: Copy> Tree<M> {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
    }

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES
            || self.edges.len() >= MAX_EDGES
            || self.nodes[ROOT].visits >= MAX_VISITS
    }

    pub(super) fn push(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(super) fn edges(&self, node: usize) -> impl Iterator<Item = Edge<M>> + Clone {
        self.nodes[node].edges().map(|place| self.edges.get(place))
    }

    pub(super) fn proof(&self, edge: &Edge<M>) -> Option<Proof> {
        let child = Some(edge.child as usize).filter(|&child| child != ROOT)?;
        self.nodes[child].proof
    }

    pub(super) fn expand(&mut self, node: usize, moves: &[M], priors: &[f32]) {
        self.nodes[node].first_edge = self.edges.len() as u32;
        self.nodes[node].moves = moves.len() as u16;
        self.edges.extend(moves, priors);
        self.line_up(node);
    }

    /// Puts the likeliest of the edges that are not open first among them. Most are never opened,
    /// so sorting them all would be wasted.
    fn line_up(&mut self, node: usize) {
        let waiting = self.nodes[node].waiting();
        if waiting.len() > 1 {
            self.edges
                .swap(waiting.start, self.edges.likeliest(waiting));
        }
    }

    /// Opens the edge at this place, and gives its new one.
    pub(super) fn open(&mut self, node: usize, edge: usize) -> usize {
        let place = self.nodes[node].waiting().start;
        self.nodes[node].opened += 1;
        self.edges.swap(edge, place);
        self.line_up(node);
        place
    }

    /// The edge with the highest Q + c P √N / (1 + n).
    pub(super) fn select(&mut self, node: usize, exploration: f32) -> usize {
        let own = &self.nodes[node];
        let (waiting, urge) = (own.waiting(), exploration * (own.visits as f32).sqrt());
        let (best, most) = self
            .edges
            .most_urgent(own.edges().start..waiting.start, urge);
        let untried = own.value() - UNTRIED_HANDICAP;
        match !waiting.is_empty() && untried + urge * self.edges.priors[waiting.start] > most {
            true => self.open(node, waiting.start),
            false => best,
        }
    }

    /// Adds the leaf's value to each node and edge of the path. A new proof goes up as far as one
    /// winning move, or all of a node's moves, carry it.
    pub(super) fn back_up(&mut self, path: &[[usize; 2]], leaf: usize, is_new: bool) {
        let leaf = self.nodes[leaf];
        let (value, mut fresh) = (leaf.value(), leaf.proof.filter(|_| is_new));
        for &[index, edge] in path.iter().rev() {
            let node = &mut self.nodes[index];
            let (visits, mean) = (&mut self.edges.visits[edge], &mut self.edges.values[edge]);
            let value = if node.side == leaf.side {
                value
            } else {
                -value
            };
            (node.sum, node.visits) = (node.sum + value, node.visits + 1);
            *visits += 1;
            if mean.is_finite() {
                *mean += (value - *mean) / *visits as f32;
            }
            let Some(proof) = fresh else { continue };
            let (side, result) = (node.side, proof.rank(node.side).signum() as f32);
            *mean = if result < 0.0 {
                f32::NEG_INFINITY
            } else {
                result
            };
            node.proven_moves += 1;
            fresh = None;
            if result > 0.0 || node.proven_moves == node.moves {
                let proofs = self.edges(index).filter_map(|edge| self.proof(&edge));
                fresh = proofs
                    .max_by_key(|proof| proof.rank(side))
                    .map(|best| Proof {
                        plies: best.plies.saturating_add(1),
                        ..best
                    });
                self.nodes[index].proof = fresh;
            }
        }
    }
}
