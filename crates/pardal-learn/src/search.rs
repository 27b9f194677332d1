//! The search that a network guides: PUCT with proofs. Its games are promised to stay as they are.

mod edges;
mod findings;
pub(crate) mod gumbel;
mod judge;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::TryReserveError;

pub(crate) use judge::{Appraiser, Judge, Lens, softmax, to_priors};
use pardal_agents::Proof;
use pardal_core::{Game, plain};
use tree::{Node, ROOT, Tree};

/// A position with no more moves than this is checked for a win in one, before the network is asked.
const MOST_MOVES_CHECKED: usize = 64;

pub(crate) struct Search<G: Game, J = Appraiser<G>> {
    pub(crate) judge: J,
    tree: Tree<G::Move>,
    /// The nodes and edges of the simulation in hand.
    path: Vec<[usize; 2]>,
    exploration: f32,
}

/// With a network at hand, which is asked at once.
impl<G: Game> Search<G> {
    /// Starts a new tree with the network's opinion of an unfinished position.
    pub(crate) fn start(&mut self, game: &G, position: &G::Position) {
        self.clear(game, position);
        let opinion = self.judge.value(game, position);
        self.plant(game, position, opinion);
    }

    /// Takes the memory that one more simulation may need, since a vector that fails to grow by
    /// itself aborts the process.
    pub(crate) fn make_room(&mut self, game: &G) -> Result<(), TryReserveError> {
        self.tree.nodes.try_reserve(1)?;
        self.tree.edges.make_room(game.actions())?;
        self.judge.make_room()
    }

    pub(crate) fn simulate(&mut self, game: &G, root: &G::Position) {
        let edge = self.select();
        self.simulate_from(game, root, edge);
    }

    fn simulate_from(&mut self, game: &G, root: &G::Position, edge: usize) {
        let mut position = *root;
        if self.descend(game, &mut position, edge) {
            let opinion = self.judge.value(game, &position);
            self.settle(game, &position, opinion);
        }
    }
}

/// A position's value for the side on turn, and the number by which its judge gives the policy.
pub(crate) type Opinion = (f32, usize);

impl<G: Game, J: Judge<G>> Search<G, J> {
    pub(crate) fn new(judge: J, exploration: f32) -> Self {
        Search {
            judge,
            tree: Tree::default(),
            path: Vec::new(),
            exploration,
        }
    }

    /// Forgets the tree, and has the judge list the moves of the next root.
    pub(crate) fn clear(&mut self, game: &G, root: &G::Position) {
        self.tree.clear();
        self.judge.clear();
        self.judge.list(game, root);
    }

    /// Begins the tree, once that root is judged.
    pub(crate) fn plant(&mut self, game: &G, root: &G::Position, (value, memory): Opinion) {
        self.tree
            .push(Node::new(game.turn(root).side(), value, memory));
        self.expand(game, root, ROOT);
    }

    /// Proves the root if one of its moves wins at once.
    pub(crate) fn take_any_win(&mut self, game: &G, position: &G::Position) {
        let wins = |&chosen: &G::Move| plain::is_win(game, position, chosen);
        // A new tree has only the root's edges.
        if let Some(place) = self.tree.edges.chosen.iter().position(wins) {
            let edge = self.tree.open(ROOT, place);
            self.descend(game, &mut { *position }, edge);
        }
    }

    /// Whether more simulations would be of no use, or find no room.
    pub(crate) fn is_over(&self) -> bool {
        self.tree.nodes[ROOT].proof.is_some() || self.tree.is_full()
    }

    /// The root's edge that is most worth a simulation.
    pub(crate) fn select(&mut self) -> usize {
        self.tree.select(ROOT, self.exploration)
    }

    /// Takes `position` from the root down one of its edges, to a new or a proven node. It says whether
    /// that needs judging; then its moves are listed, and [`settle`](Search::settle) is due.
    #[inline(always)]
    pub(crate) fn descend(
        &mut self,
        game: &G,
        position: &mut G::Position,
        mut edge: usize,
    ) -> bool {
        let mut node = ROOT;
        self.path.clear();
        loop {
            self.path.push([node, edge]);
            game.play(position, self.tree.edges.chosen[edge]);
            node = self.tree.edges.children[edge] as usize;
            if node == ROOT {
                let Some(proof) = self.prove(game, position) else {
                    return true;
                };
                self.attach(Node::proven(game.turn(position).side(), proof));
                return false;
            }
            if self.tree.nodes[node].proof.is_some() {
                self.tree.back_up(&self.path, node, false);
                return false;
            }
            if self.tree.nodes[node].moves == 0 {
                self.judge.list(game, position);
                self.expand(game, position, node);
            }
            edge = self.tree.select(node, self.exploration);
        }
    }

    pub(crate) fn settle(&mut self, game: &G, position: &G::Position, (value, memory): Opinion) {
        self.attach(Node::new(game.turn(position).side(), value, memory));
    }

    /// Hangs a leaf on the path in hand, and backs its value up.
    fn attach(&mut self, leaf: Node) {
        let ([_, edge], leaf) = (self.path[self.path.len() - 1], self.tree.push(leaf));
        self.tree.edges.children[edge] = leaf as u32;
        self.tree.back_up(&self.path, leaf, true);
    }

    fn prove(&mut self, game: &G, position: &G::Position) -> Option<Proof> {
        let moves = self.judge.list(game, position);
        if moves.is_empty() {
            let outcome = game
                .outcome(position)
                .expect("a game without moves is over");
            return Some(Proof {
                winner: outcome.winner,
                plies: 0,
            });
        }
        let wins = moves.len() <= MOST_MOVES_CHECKED && game.wins_at_once(position, moves);
        wins.then(|| Proof {
            winner: Some(game.turn(position).side()),
            plies: 1,
        })
    }

    /// Gives the node an edge for each of the moves that the judge has listed.
    fn expand(&mut self, game: &G, position: &G::Position, node: usize) {
        let (moves, priors) =
            self.judge
                .policy(game, position, self.tree.nodes[node].memory as usize);
        self.tree.expand(node, moves, priors);
    }
}
