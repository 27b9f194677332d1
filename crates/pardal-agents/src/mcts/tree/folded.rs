//! AMAF needs all of a node's moves from its second visit on, though most nodes never try many. So
//! a node with many moves is *folded*: it has places for [`SAMPLED`] children, and its moves wait in
//! a plain list. It chooses the same children, and counts as much towards `memory`.

use pardal_core::memory::{self, NoMemory};
use pardal_core::{Game, Rng};

use super::{MANY, Node, ROOT, SAMPLED, Tree};

/// The last of these places is no child: its `first_child` says where the moves wait.
const PLACES: usize = SAMPLED as usize + 1;

impl<M: Copy + Eq> Tree<M> {
    #[inline(always)]
    pub(in crate::mcts) fn folds(&self, node: usize, moves: usize) -> bool {
        self.may_fold && node != ROOT && moves > MANY as usize
    }

    /// Where in `waiting` the node's moves start, if it is folded.
    #[inline(always)]
    fn fold(&self, node: usize) -> Option<usize> {
        let own = &self.nodes[node];
        (self.folds(node, own.moves as usize) && own.tried <= SAMPLED)
            .then(|| self.nodes[own.first_child as usize + PLACES - 1].first_child as usize)
    }

    /// The moves that a folded node has not tried, in the order of its children.
    #[inline(always)]
    pub(in crate::mcts) fn waiting(&self, node: usize) -> Option<&[M]> {
        let (own, start) = (&self.nodes[node], self.fold(node)?);
        Some(&self.waiting[start + own.tried as usize..start + own.moves as usize])
    }

    /// As [`adopt_all`](Tree::adopt_all), for a leaf with so many moves that it [`folds`](Tree::folds).
    pub(in crate::mcts) fn adopt_folded<G: Game<Move = M>>(
        &mut self,
        node: usize,
        moves: usize,
        game: &G,
        position: &G::Position,
        rng: &mut Rng,
    ) -> Result<(), NoMemory> {
        let (first, start) = (self.nodes.len(), self.waiting.len());
        self.reserve(first + PLACES)?;
        memory::reserve(&mut self.waiting, start + moves, self.max_nodes)?;
        game.moves(position, &mut self.waiting);
        // The list counts, should a game's own code disagree with itself.
        let moves = self.waiting.len() - start;
        if !self.folds(node, moves) {
            self.waiting.truncate(start);
            self.adopt_all(node, game, position, rng);
            return Ok(());
        }
        rng.shuffle(&mut self.waiting[start..]);
        let place = Node {
            first_child: start as u32,
            ..Node::leaf(self.waiting[start])
        };
        self.nodes.extend([place; PLACES]);
        self.make_room_for_scores();
        (self.nodes[node].first_child, self.nodes[node].moves) = (first as u32, moves as u32);
        self.unstored += moves as isize - PLACES as isize;
        Ok(())
    }

    /// Gives a place to the child of a node that may be folded, and says which, for
    /// [`enter`](Tree::enter) to visit next. A node that has no place left is unfolded, and `moved` is
    /// told the old and the new place of each child.
    pub(in crate::mcts) fn place(
        &mut self,
        node: usize,
        child: usize,
        mut moved: impl FnMut(usize, usize) -> Result<(), NoMemory>,
    ) -> Result<usize, NoMemory> {
        let (tried, moves) = (self.tried(node), self.nodes[node].moves as usize);
        let Some(start) = self.fold(node).filter(|_| child >= tried.end) else {
            return Ok(child);
        };
        let (next, chosen) = (start + tried.len(), child - tried.start);
        if tried.len() < SAMPLED as usize {
            self.waiting.swap(next, start + chosen);
            self.nodes[tried.end] = Node::leaf(self.waiting[next]);
            return Ok(tried.end);
        }
        let first = self.nodes.len();
        self.reserve(first + moves)?;
        self.nodes.extend_from_within(tried.clone());
        let untried = self.waiting[next..start + moves].iter();
        self.nodes.extend(untried.map(|&own| Node::leaf(own)));
        self.make_room_for_scores();
        self.copy_scores(tried.clone(), first);
        self.nodes[node].first_child = first as u32;
        self.unstored -= moves as isize;
        tried
            .zip(first..)
            .try_for_each(|(old, new)| moved(old, new))?;
        Ok(first + chosen)
    }
}
