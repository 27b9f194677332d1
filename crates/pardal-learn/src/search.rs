//! The search that a network guides: PUCT with proofs. Its games are promised to stay as they are.

mod edges;
mod findings;
pub(crate) mod gumbel;
mod judge;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::TryReserveError;

pub(crate) use judge::{Appraiser, Lens, softmax};
use pardal_agents::Proof;
use pardal_core::{Game, Side, plain};
use tree::{Node, ROOT, Tree};

/// A position with no more moves than this is checked for a win in one, before the network is asked.
const MOST_MOVES_CHECKED: usize = 64;

pub(crate) struct Search<G: Game> {
    pub(crate) judge: Appraiser<G>,
    tree: Tree<G::Move>,
    /// The nodes and edges of the simulation in hand.
    path: Vec<[usize; 2]>,
    exploration: f32,
}

impl<G: Game> Search<G> {
    pub(crate) fn new(judge: Appraiser<G>, exploration: f32) -> Self {
        Search {
            judge,
            tree: Tree::default(),
            path: Vec::new(),
            exploration,
        }
    }

    /// Starts a new tree with the network's opinion of an unfinished position.
    pub(crate) fn start(&mut self, game: &G, position: &G::Position) {
        self.tree.clear();
        self.judge.clear();
        self.judge.list(game, position);
        let (value, memory) = self.judge.value(game, position);
        self.tree
            .push(Node::new(game.turn(position).side(), value, memory));
        self.expand(game, position, ROOT);
    }

    /// Proves the root if one of its moves wins at once.
    pub(crate) fn take_any_win(&mut self, game: &G, position: &G::Position) {
        let wins = |&chosen: &G::Move| plain::is_win(game, position, chosen);
        // A new tree has only the root's edges.
        if let Some(place) = self.tree.edges.chosen.iter().position(wins) {
            let edge = self.tree.open(ROOT, place);
            self.simulate_from(game, position, edge);
        }
    }

    /// Whether more simulations would be of no use, or find no room.
    pub(crate) fn is_over(&self) -> bool {
        self.tree.nodes[ROOT].proof.is_some() || self.tree.is_full()
    }

    /// Takes the memory that one more simulation may need, since a vector that fails to grow by
    /// itself aborts the process.
    pub(crate) fn make_room(&mut self, game: &G) -> Result<(), TryReserveError> {
        self.tree.nodes.try_reserve(1)?;
        self.tree.edges.make_room(game.actions())?;
        self.judge.make_room()
    }

    pub(crate) fn simulate(&mut self, game: &G, root: &G::Position) {
        let edge = self.tree.select(ROOT, self.exploration);
        self.simulate_from(game, root, edge);
    }

    /// Goes down from one of the root's edges to a new or a proven node, and backs its value up.
    fn simulate_from(&mut self, game: &G, root: &G::Position, mut edge: usize) {
        let (mut node, mut position) = (ROOT, *root);
        self.path.clear();
        let (leaf, is_new) = loop {
            self.path.push([node, edge]);
            game.play(&mut position, self.tree.edges.chosen[edge]);
            node = self.tree.edges.children[edge] as usize;
            if node == ROOT {
                let leaf = self.leaf(game, &position);
                self.tree.edges.children[edge] = self.tree.nodes.len() as u32;
                break (self.tree.push(leaf), true);
            }
            if self.tree.nodes[node].proof.is_some() {
                break (node, false);
            }
            if self.tree.nodes[node].moves == 0 {
                self.judge.list(game, &position);
                self.expand(game, &position, node);
            }
            edge = self.tree.select(node, self.exploration);
        };
        self.tree.back_up(&self.path, leaf, is_new);
    }

    fn leaf(&mut self, game: &G, position: &G::Position) -> Node {
        let side = game.turn(position).side();
        let proven = |winner: Option<Side>, plies| Node::proven(side, Proof { winner, plies });
        let moves = self.judge.list(game, position);
        if moves.is_empty() {
            let outcome = game
                .outcome(position)
                .expect("a game without moves is over");
            return proven(outcome.winner, 0);
        }
        if moves.len() <= MOST_MOVES_CHECKED && game.wins_at_once(position, moves) {
            return proven(Some(side), 1);
        }
        let (value, memory) = self.judge.value(game, position);
        Node::new(side, value, memory)
    }

    /// Gives the node an edge for each of the moves that the judge has listed.
    fn expand(&mut self, game: &G, position: &G::Position, node: usize) {
        let (moves, priors) =
            self.judge
                .policy(game, position, self.tree.nodes[node].memory as usize);
        self.tree.expand(node, moves, priors);
    }
}
