//! The search tree. A node's children lie side by side in random order, and the two numbers that
//! UCT compares have arrays of their own, so choosing among thousands takes vector instructions.

mod evaluated;
mod folded;
mod proofs;
mod reuse;
mod uct;

use std::ops::Range;

use evaluated::{NOTE_BYTES, Note};
use pardal_core::memory::{self, NoMemory};
use pardal_core::{Game, Rng, Side};
use uct::LANES;

use super::playout::Reward;
use super::settings::Settings;
use crate::Proof;

pub(super) const ROOT: usize = 0;

/// Most nodes are visited only a few times. So one with more than [`MANY`] moves draws its first
/// [`SAMPLED`] children at random, and lists all its moves only when it needs another.
/// With AMAF such a node is [folded] instead.
const MANY: u32 = 32;
const SAMPLED: u32 = 8;

/// The arrays of scores grow this far beyond the nodes.
const SCORES_AHEAD: usize = 128 * LANES;

#[derive(Clone, Copy)]
struct Node<M> {
    chosen: M,
    proof: Option<Proof>,
    visits: u32,
    /// Two for each win of the side that moved here, and one for each draw.
    points: u32,
    first_child: u32,
    /// The number of legal moves; 0 in a leaf.
    moves: u32,
    /// How many of the children, from the first, have been visited.
    tried: u32,
}

impl<M> Node<M> {
    fn leaf(chosen: M) -> Self {
        Node {
            chosen,
            proof: None,
            visits: 0,
            points: 0,
            first_child: 0,
            moves: 0,
            tried: 0,
        }
    }

    fn tried(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.tried) as usize
    }
}

pub(super) struct Tree<M> {
    nodes: Vec<Node<M>>,
    /// Each node's mean score for the side that moved there, with what evaluations add to it, or
    /// -1 if it is a proven loss.
    means: Vec<f32>,
    /// Each node's 1 / √visits, or 0 if it is a proven loss.
    spreads: Vec<f32>,
    /// One for each node if evaluations enter the tree or a rule needs variances, and otherwise none.
    notes: Vec<Note>,
    has_notes: bool,
    /// AMAF blends a mean that is rounded once, where UCT saves a division.
    blends: bool,
    exploration: f32,
    minimax: f32,
    bias: f32,
    weights: Vec<f32>,
    /// A node with more moves than this samples its first children.
    many: u32,
    max_nodes: usize,
    /// The nodes whose room is taken by statistics outside the tree.
    charged: usize,
    listed: Vec<M>,
    may_fold: bool,
    /// The moves of the folded nodes.
    waiting: Vec<M>,
    /// How many more nodes the tree would have without folding. Unfolding leaves dead ones, so it may be fewer.
    unstored: isize,
    /// Set when the machine has less memory than the tree may use. The search then gives no move,
    /// since one from a smaller tree would differ.
    pub(super) shortage: Option<NoMemory>,
}

/// How many nodes `bytes` are taken to hold, with `beside` more bytes for each. This decides the
/// games of a tree that fills up, so it is a fixed rule, and does not follow the layout of [`Node`].
fn capacity<M>(bytes: usize, beside: usize) -> usize {
    bytes / ((24 + size_of::<M>()).next_multiple_of(align_of::<M>().max(4)) + 8 + beside)
}

impl<M: Copy + Eq> Tree<M> {
    pub(super) fn new<G: Game<Move = M>>(settings: &Settings<G>) -> Self {
        let evaluates = settings.scores_moves() || settings.cutoff.is_some();
        // The part that is kept for the next move is copied.
        let bytes = settings.memory / (1 + usize::from(settings.reuse));
        Tree {
            nodes: Vec::new(),
            means: Vec::new(),
            spreads: Vec::new(),
            notes: Vec::new(),
            has_notes: evaluates || settings.selection.is_some(),
            blends: settings.amaf.is_some(),
            exploration: settings.exploration,
            minimax: settings.minimax,
            bias: settings.bias,
            weights: Vec::new(),
            many: if settings.lists_moves() {
                u32::MAX
            } else {
                MANY
            },
            max_nodes: capacity::<M>(bytes, usize::from(evaluates) * NOTE_BYTES),
            charged: 0,
            listed: Vec::new(),
            may_fold: settings.blends_quickly() && !settings.reuse,
            waiting: Vec::new(),
            unstored: 0,
            shortage: None,
        }
    }

    /// Starts a new tree, whose root is a leaf. `any` is any move.
    pub(super) fn plant(&mut self, any: M) {
        self.nodes.clear();
        self.notes.clear();
        self.waiting.clear();
        self.nodes.push(Node::leaf(any));
        (self.charged, self.unstored) = (0, 0);
    }

    /// How many more nodes the memory holds.
    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        let taken = (self.nodes.len() + self.charged).wrapping_add_signed(self.unstored);
        self.max_nodes.saturating_sub(taken)
    }

    /// Whether so many more nodes fit, and have their memory.
    #[inline(always)]
    pub(super) fn make_room(&mut self, nodes: usize) -> bool {
        nodes <= self.room() && {
            let reserved = self.reserve(self.nodes.len() + nodes);
            self.unless_short(reserved).is_some()
        }
    }

    /// Notes a lack of memory as the tree's `shortage`.
    #[inline(always)]
    pub(super) fn unless_short<T>(&mut self, result: Result<T, NoMemory>) -> Option<T> {
        result
            .inspect_err(|&error| self.shortage = Some(error))
            .ok()
    }

    #[inline(always)]
    fn reserve(&mut self, nodes: usize) -> Result<(), NoMemory> {
        let most = self.max_nodes;
        memory::reserve(&mut self.nodes, nodes, most)?;
        memory::reserve(&mut self.means, nodes + SCORES_AHEAD, most + SCORES_AHEAD)?;
        memory::reserve(&mut self.spreads, nodes + SCORES_AHEAD, most + SCORES_AHEAD)?;
        memory::reserve(&mut self.notes, usize::from(self.has_notes) * nodes, most)
    }

    /// Gives up the room of so many nodes.
    pub(super) fn charge(&mut self, nodes: usize) {
        self.charged += nodes;
    }

    /// The children of a node that has listed all its moves. Of a folded one, only those tried can be read.
    #[inline(always)]
    pub(super) fn children(&self, node: usize) -> Range<usize> {
        let Node {
            first_child, moves, ..
        } = self.nodes[node];
        first_child as usize..(first_child + moves) as usize
    }

    /// The children that have been visited.
    #[inline(always)]
    pub(super) fn tried(&self, node: usize) -> Range<usize> {
        self.nodes[node].tried()
    }

    #[inline(always)]
    pub(super) fn visits(&self, node: usize) -> u32 {
        self.nodes[node].visits
    }

    #[inline(always)]
    pub(super) fn move_to(&self, node: usize) -> M {
        self.nodes[node].chosen
    }

    #[inline(always)]
    pub(super) fn moves_and_visits(&self, nodes: Range<usize>) -> impl Iterator<Item = (M, u32)> {
        self.nodes[nodes]
            .iter()
            .map(|node| (node.chosen, node.visits))
    }

    /// The mean and spread of nodes that have been visited.
    #[inline(always)]
    pub(super) fn scores(&self, nodes: Range<usize>) -> impl Iterator<Item = (f32, f32)> {
        let spreads = self.spreads[nodes.clone()].iter().copied();
        self.means[nodes].iter().copied().zip(spreads)
    }

    #[inline(always)]
    pub(super) fn is_leaf(&self, node: usize) -> bool {
        self.nodes[node].moves == 0
    }

    /// The child to visit and whether this is its first visit; none if the game is over, or if a
    /// new child is due and the memory is used up.
    #[inline(always)]
    pub(super) fn descend<G: Game<Move = M>>(
        &mut self,
        node: usize,
        game: &G,
        position: &G::Position,
        rng: &mut Rng,
    ) -> Option<(usize, bool)> {
        let Node { moves, tried, .. } = self.nodes[node];
        if moves > 0 && tried == moves {
            return Some((self.select(node), false));
        }
        let moves = if moves == 0 {
            game.count_moves(position) as u32
        } else {
            moves
        };
        let samples = moves > self.many && node != ROOT;
        let lists = if samples {
            tried == SAMPLED
        } else {
            self.is_leaf(node)
        };
        if lists || self.is_leaf(node) {
            let room = if lists { moves } else { SAMPLED };
            if moves == 0 || !self.make_room(room as usize) {
                return None;
            }
            self.nodes[node].moves = moves;
            self.listed.clear();
            if lists {
                game.moves(position, &mut self.listed);
                self.adopt_listed(node, rng);
            } else {
                self.nodes[node].first_child = self.nodes.len() as u32;
                self.nodes
                    .extend([Node::leaf(self.move_to(node)); SAMPLED as usize]);
                self.make_room_for_scores();
            }
        }
        let child = self.nodes[node].tried().end;
        if samples && tried < SAMPLED {
            self.nodes[child].chosen = loop {
                let drawn = game.random_move(position, rng);
                if self.nodes[node]
                    .tried()
                    .all(|sibling| self.move_to(sibling) != drawn)
                {
                    break drawn;
                }
            };
        }
        self.nodes[node].tried += 1;
        Some((child, true))
    }

    /// Visits a child of a node that has all its moves, as [`descend`](Tree::descend) does. One that
    /// is new changes places with the first that is untried.
    pub(super) fn enter(&mut self, node: usize, child: usize) -> (usize, bool) {
        let untried = self.tried(node).end;
        if child < untried {
            return (child, false);
        }
        self.nodes.swap(untried, child);
        if self.has_notes {
            self.notes.swap(untried, child);
        }
        self.nodes[node].tried += 1;
        (untried, true)
    }

    /// Gives a leaf all its moves, in random order.
    pub(super) fn adopt_all<G: Game<Move = M>>(
        &mut self,
        node: usize,
        game: &G,
        position: &G::Position,
        rng: &mut Rng,
    ) {
        self.listed.clear();
        game.moves(position, &mut self.listed);
        self.nodes[node].moves = self.listed.len() as u32;
        self.adopt_listed(node, rng);
    }

    /// Gives the node a child for each listed move, with those that it has sampled first.
    #[inline(always)]
    fn adopt_listed(&mut self, node: usize, rng: &mut Rng) {
        let (sampled, first) = (self.nodes[node].tried(), self.nodes.len());
        self.nodes[node].first_child = first as u32;
        if !sampled.is_empty() {
            let tried = &self.nodes[sampled.clone()];
            self.listed
                .retain(|&chosen| tried.iter().all(|child| child.chosen != chosen));
            self.nodes.extend_from_within(sampled.clone());
        }
        rng.shuffle(&mut self.listed);
        self.nodes
            .extend(self.listed.iter().map(|&chosen| Node::leaf(chosen)));
        self.make_room_for_scores();
        if !sampled.is_empty() {
            self.copy_scores(sampled, first);
        }
    }

    fn copy_scores(&mut self, nodes: Range<usize>, to: usize) {
        self.means.copy_within(nodes.clone(), to);
        self.spreads.copy_within(nodes.clone(), to);
        if self.has_notes {
            self.notes.copy_within(nodes, to);
        }
    }

    /// Scores left from an earlier tree do no harm: a node's are set on its first visit.
    #[inline(always)]
    fn make_room_for_scores(&mut self) {
        if self.means.len() < self.nodes.len() + LANES {
            let size = self.nodes.len() + SCORES_AHEAD;
            self.means.resize(size, 0.0);
            self.spreads.resize(size, 0.0);
        }
        if self.has_notes {
            self.notes.resize(self.nodes.len(), Note::default());
        }
    }

    /// Adds one game's reward to each node of the path.
    #[inline(always)]
    pub(super) fn credit(&mut self, path: &[(usize, Side)], reward: Reward) {
        let visits = self.nodes[ROOT].visits.saturating_add(1);
        self.nodes[ROOT].visits = visits;
        self.tabulate_up_to(visits);
        if self.has_notes {
            return self.credit_notes(path, reward);
        }
        let points = Side::BOTH.map(|side| (2.0 * reward.for_side(side)) as u32);
        for &(index, mover) in path {
            let node = &mut self.nodes[index];
            node.visits = node.visits.saturating_add(1);
            node.points = node.points.saturating_add(points[mover.index()]);
            let share = 1.0 / node.visits as f32;
            self.means[index] = match self.blends {
                false => 0.5 * node.points as f32 * share,
                true => self.mean(index),
            };
            self.spreads[index] = share.sqrt();
        }
    }

    /// How good a move is for `side` to play: a proven win first, then by visits, and a proven loss
    /// last, the slowest before the others.
    pub(super) fn merit(&self, child: usize, side: Side) -> (i32, u32, u32) {
        let points = match self.has_notes {
            true => self.value(child).map_or(0, f32::to_bits),
            false => self.nodes[child].points,
        };
        (self.proven_rank(child, side), self.visits(child), points)
    }

    /// The first of these children with the most merit.
    pub(super) fn best_of(&self, children: Range<usize>, side: Side) -> Option<usize> {
        children.rev().max_by_key(|&child| self.merit(child, side))
    }
}

#[cfg(test)]
mod tests {
    use super::capacity;

    #[test]
    fn a_megabyte_holds_the_same_nodes_for_good() {
        assert_eq!(capacity::<pardal_leopards::Move>(1 << 20, 0), 26_214);
        assert_eq!(capacity::<pardal_pentomino::Move>(1 << 20, 0), 29_127);
    }
}
