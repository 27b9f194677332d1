//! The search tree. A node's children lie side by side in random order, and the two numbers that
//! UCT compares have arrays of their own, so choosing among thousands takes vector instructions.

use pardal_core::{Game, Rng, Side};

pub(super) const ROOT: usize = 0;

/// How many children are compared at a time. The arrays have this many spare places at the end.
const LANES: usize = 8;

/// Most nodes are visited only a few times. So one with more than [`MANY`] moves draws its first
/// [`SAMPLED`] children at random, and lists all its moves only when it needs another.
const MANY: u32 = 32;
const SAMPLED: u32 = 8;

/// Counts of visits below this get their logarithms in a table, as the root reaches them.
const TABULATED: usize = 1 << 16;

/// A position's value under best play, and the plies to the end by the line that proved it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub(super) winner: Option<Side>,
    pub(super) plies: u16,
}

impl Proof {
    /// Higher the better it is for `side`; above 0 in a win and below in a loss.
    fn rank(self, side: Side) -> i32 {
        let speed = (1 << 16) - i32::from(self.plies);
        self.winner
            .map_or(0, |winner| if winner == side { speed } else { -speed })
    }
}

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

    fn tried(&self) -> std::ops::Range<usize> {
        self.first_child as usize..(self.first_child + self.tried) as usize
    }
}

pub(super) struct Tree<M> {
    nodes: Vec<Node<M>>,
    /// Each node's mean score for the side that moved there, or -1 if it is a proven loss.
    means: Vec<f32>,
    /// Each node's 1 / √visits, or 0 if it is a proven loss.
    spreads: Vec<f32>,
    exploration: f32,
    weights: Vec<f32>,
    max_nodes: usize,
    listed: Vec<M>,
}

/// c √(ln visits). `libm` gives the same bits on every platform.
fn weight(exploration: f32, visits: u32) -> f32 {
    exploration * libm::logf(visits.max(1) as f32).sqrt()
}

/// How many nodes `bytes` are taken to hold. This decides the games of a tree that fills up, so it
/// is a fixed rule, and does not follow the layout of [`Node`].
fn capacity<M>(bytes: usize) -> usize {
    bytes / ((24 + size_of::<M>()).next_multiple_of(align_of::<M>().max(4)) + 8)
}

impl<M: Copy + Eq> Tree<M> {
    pub(super) fn new(exploration: f32, bytes: usize) -> Self {
        Tree {
            nodes: Vec::new(),
            means: Vec::new(),
            spreads: Vec::new(),
            exploration,
            weights: Vec::new(),
            max_nodes: capacity::<M>(bytes),
            listed: Vec::new(),
        }
    }

    /// Starts a new tree from a position with these legal moves.
    pub(super) fn plant(&mut self, moves: Vec<M>, rng: &mut Rng) {
        self.nodes.clear();
        self.nodes.push(Node {
            moves: moves.len() as u32,
            ..Node::leaf(moves[0])
        });
        self.listed = moves;
        self.adopt_listed(ROOT, rng);
    }

    /// The root's moves, in their random order.
    pub(super) fn root_moves(&self) -> impl Iterator<Item = M> {
        self.nodes[1..=self.nodes[ROOT].moves as usize]
            .iter()
            .map(|node| node.chosen)
    }

    #[inline(always)]
    pub(super) fn move_to(&self, node: usize) -> M {
        self.nodes[node].chosen
    }

    #[inline(always)]
    pub(super) fn proof(&self, node: usize) -> Option<Proof> {
        self.nodes[node].proof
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
        let samples = moves > MANY && node != ROOT;
        let lists = if samples {
            tried == SAMPLED
        } else {
            self.is_leaf(node)
        };
        if lists || self.is_leaf(node) {
            let room = if lists { moves } else { SAMPLED };
            if moves == 0 || self.nodes.len() + room as usize > self.max_nodes {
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
            self.means.copy_within(sampled.clone(), first);
            self.spreads.copy_within(sampled, first);
        }
    }

    /// Scores left from an earlier tree do no harm: a node's are set on its first visit.
    #[inline(always)]
    fn make_room_for_scores(&mut self) {
        if self.means.len() < self.nodes.len() + LANES {
            let size = self.nodes.len() + 128 * LANES;
            self.means.resize(size, 0.0);
            self.spreads.resize(size, 0.0);
        }
    }

    /// The first child with the highest UCT score.
    #[inline(always)]
    fn select(&self, node: usize) -> usize {
        let Node {
            first_child,
            moves,
            visits,
            ..
        } = self.nodes[node];
        let weight = match self.weights.get(visits as usize) {
            Some(&weight) => weight,
            None => weight(self.exploration, visits),
        };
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

    /// Adds one game's result to each node of the path.
    #[inline(always)]
    pub(super) fn credit(&mut self, path: &[(usize, Side)], winner: Option<Side>) {
        let points =
            Side::BOTH.map(|side| winner.map_or(1, |winner| 2 * u32::from(winner == side)));
        let visits = self.nodes[ROOT].visits.saturating_add(1);
        self.nodes[ROOT].visits = visits;
        while self.weights.len() <= (visits as usize).min(TABULATED - 1) {
            self.weights
                .push(weight(self.exploration, self.weights.len() as u32));
        }
        for &(index, mover) in path {
            let node = &mut self.nodes[index];
            node.visits = node.visits.saturating_add(1);
            node.points = node.points.saturating_add(points[mover.index()]);
            let share = 1.0 / node.visits as f32;
            self.means[index] = 0.5 * node.points as f32 * share;
            self.spreads[index] = share.sqrt();
        }
    }

    /// Records the value of a node that `mover` moved to. A lost one is never chosen again.
    pub(super) fn prove(&mut self, node: usize, mover: Side, proof: Proof) {
        self.nodes[node].proof = Some(proof);
        if proof.rank(mover) < 0 {
            (self.means[node], self.spreads[node]) = (-1.0, 0.0);
        }
    }

    /// Proves the path's last node, and those above it that follow: by one winning move, or by
    /// all their moves.
    pub(super) fn back_up(&mut self, path: &[(usize, Side)], mut proof: Proof) {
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

    /// The root's child to play: a proven win, else the most visited that is not a proven loss,
    /// else the slowest loss.
    pub(super) fn favourite(&self, side: Side) -> usize {
        let merit = |&child: &usize| {
            let node = &self.nodes[child];
            (
                node.proof.map_or(0, |proof| proof.rank(side)),
                node.visits,
                node.points,
            )
        };
        (1..=self.nodes[ROOT].moves as usize)
            .rev()
            .max_by_key(merit)
            .expect("the root has moves")
    }
}

#[cfg(test)]
mod tests {
    use super::capacity;

    #[test]
    fn a_megabyte_holds_the_same_nodes_for_good() {
        assert_eq!(capacity::<pardal_leopards::Move>(1 << 20), 26_214);
        assert_eq!(capacity::<pardal_pentomino::Move>(1 << 20), 29_127);
    }
}
