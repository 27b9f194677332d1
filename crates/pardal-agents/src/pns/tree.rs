//! Proof-number search (Allis, van der Meulen and van den Herik, 1994).
//!
//! Each position has two numbers: how many leaves must yet go one side's way to prove that it
//! reaches its goal, and how many must go the other way to disprove that. A new leaf counts its
//! moves against the side that is not on turn, so the move that leaves the fewest replies is tried
//! first.

use std::cmp::Ordering;
use std::ops::Range;

use pardal_core::memory::{self, NoMemory};
use pardal_core::{Game, Rng, Side, plain};

use crate::budget::Meter;

pub(super) const ROOT: usize = 0;

/// What a node is taken to cost, whatever its layout.
const NODE_BYTES: usize = 40;

const INFINITE: u32 = u32::MAX;

/// Where a node keeps each of its numbers.
const PROOF: usize = 0;
const DISPROOF: usize = 1;

/// What is to be proven.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) side: Side,
    pub(super) accepts_draw: bool,
}

impl Goal {
    fn numbers_of(self, winner: Option<Side>) -> [u32; 2] {
        match winner.map_or(self.accepts_draw, |winner| winner == self.side) {
            true => [0, INFINITE],
            false => [INFINITE, 0],
        }
    }

    /// The number that `side` wants to bring to 0.
    fn number_of(self, side: Side) -> usize {
        if side == self.side { PROOF } else { DISPROOF }
    }
}

struct Node<M> {
    chosen: M,
    first_child: u32,
    children: u32,
    /// The child with the least of the number that the side on turn here wants.
    best: u32,
    /// The positions searched below it.
    work: u32,
}

pub(super) struct Tree<G: Game> {
    nodes: Vec<Node<G::Move>>,
    numbers: Vec<[u32; 2]>,
    /// The nodes above the leaf being searched, each with the number that its side wants.
    path: Vec<(usize, usize)>,
    moves: Vec<G::Move>,
    max_nodes: usize,
    uses_endgames: bool,
    depth: usize,
}

impl<G: Game> Tree<G> {
    pub(super) fn new(bytes: usize, uses_endgames: bool) -> Self {
        Tree {
            nodes: Vec::new(),
            numbers: Vec::new(),
            path: Vec::new(),
            moves: Vec::new(),
            max_nodes: bytes / NODE_BYTES,
            uses_endgames,
            depth: 0,
        }
    }

    /// Grows a new tree until the goal is settled, or the budget or the memory is used up.
    pub(super) fn search(
        &mut self,
        game: &G,
        root: &G::Position,
        goal: Goal,
        meter: &mut Meter<'_>,
        rng: &mut Rng,
    ) -> Result<(), NoMemory> {
        self.nodes.clear();
        self.numbers.clear();
        self.moves = plain::moves(game, root);
        self.add(self.moves[0], [1, 1]);
        rng.shuffle(&mut self.moves);
        meter.spent += self.expand(ROOT, game, root, goal)?;
        self.depth = 1;
        while self.reaches_goal(ROOT).is_none()
            && self.nodes.len() < self.max_nodes
            && !meter.is_spent()
        {
            meter.spent += self.iterate(game, root, goal)?;
        }
        Ok(())
    }

    /// Settles or expands the leaf that matters most to both proof and disproof, and gives the work.
    fn iterate(&mut self, game: &G, root: &G::Position, goal: Goal) -> Result<u64, NoMemory> {
        let (mut node, mut position) = (ROOT, *root);
        self.path.clear();
        while self.nodes[node].children > 0 {
            self.path
                .push((node, goal.number_of(game.turn(&position).side())));
            node = self.nodes[node].best as usize;
            game.play(&mut position, self.nodes[node].chosen);
        }
        self.depth = self.depth.max(self.path.len() + 1);
        let work = match self
            .uses_endgames
            .then(|| game.endgame(&position))
            .flatten()
        {
            Some(endgame) => {
                self.numbers[node] = goal.numbers_of(endgame.winner);
                endgame.nodes
            }
            None => {
                self.moves.clear();
                game.moves(&position, &mut self.moves);
                self.expand(node, game, &position, goal)?
            }
        };
        self.nodes[node].work = work as u32;
        while let Some((above, wanted)) = self.path.pop() {
            self.nodes[above].work = self.nodes[above].work.saturating_add(work as u32);
            self.update(above, wanted);
        }
        Ok(work)
    }

    fn add(&mut self, chosen: G::Move, numbers: [u32; 2]) {
        self.numbers.push(numbers);
        self.nodes.push(Node {
            chosen,
            first_child: 0,
            children: 0,
            best: 0,
            work: 1,
        });
    }

    /// Gives the node a child for each listed move, and says how many those are.
    fn expand(
        &mut self,
        node: usize,
        game: &G,
        position: &G::Position,
        goal: Goal,
    ) -> Result<u64, NoMemory> {
        let length = self.nodes.len() + self.moves.len();
        memory::reserve(&mut self.nodes, length, self.max_nodes)?;
        memory::reserve(&mut self.numbers, length, self.max_nodes)?;
        self.nodes[node].first_child = self.nodes.len() as u32;
        self.nodes[node].children = self.moves.len() as u32;
        for index in 0..self.moves.len() {
            let next = plain::after(game, position, self.moves[index]);
            let numbers = match game.count_moves(&next) as u32 {
                0 => goal.numbers_of(game.outcome(&next).and_then(|outcome| outcome.winner)),
                replies if game.turn(&next).side() == goal.side => [1, replies],
                replies => [replies, 1],
            };
            self.add(self.moves[index], numbers);
        }
        self.update(node, goal.number_of(game.turn(position).side()));
        Ok(self.moves.len() as u64)
    }

    /// The side on turn needs one child to go its way, and the other side needs them all.
    fn update(&mut self, node: usize, wanted: usize) {
        let children = self.children(node);
        let (mut least, mut sum, mut is_hopeless) = (u64::MAX, 0, false);
        for (child, numbers) in children.clone().zip(&self.numbers[children]) {
            least = least.min(u64::from(numbers[wanted]) << 32 | child as u64);
            sum += u64::from(numbers[1 - wanted]);
            is_hopeless |= numbers[1 - wanted] == INFINITE;
        }
        self.nodes[node].best = least as u32;
        self.numbers[node][wanted] = (least >> 32) as u32;
        self.numbers[node][1 - wanted] = match is_hopeless {
            true => INFINITE,
            false => sum.min(u64::from(INFINITE - 1)) as u32,
        };
    }

    fn children(&self, node: usize) -> Range<usize> {
        let first = self.nodes[node].first_child as usize;
        first..first + self.nodes[node].children as usize
    }

    /// Whether the node reaches the goal, if that is settled.
    pub(super) fn reaches_goal(&self, node: usize) -> Option<bool> {
        let numbers = self.numbers[node];
        numbers.contains(&0).then_some(numbers[PROOF] == 0)
    }

    pub(super) fn move_to(&self, node: usize) -> G::Move {
        self.nodes[node].chosen
    }

    pub(super) fn work(&self, node: usize) -> u64 {
        self.nodes[node].work.into()
    }

    pub(super) fn depth(&self) -> u32 {
        self.depth as u32
    }

    /// The better of two moves has the lower ratio of proof to disproof; of two that are disproved,
    /// the one that took more work.
    fn compare(&self, one: usize, other: usize) -> Ordering {
        let cross = |proved: usize, disproved: usize| {
            u64::from(self.numbers[proved][PROOF]) * u64::from(self.numbers[disproved][DISPROOF])
        };
        (cross(one, other).cmp(&cross(other, one))).then(self.work(other).cmp(&self.work(one)))
    }

    /// The root's child to play.
    pub(super) fn favourite(&self) -> usize {
        let best = self
            .children(ROOT)
            .min_by(|&one, &other| self.compare(one, other));
        best.expect("the root has moves")
    }

    /// The root's children, the favourite first.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let mut children: Vec<usize> = self.children(ROOT).collect();
        pardal_core::sort::by(&mut children, |&one, &other| self.compare(one, other));
        children
    }

    /// The favourite, and then the moves that each side has most hope in.
    pub(super) fn line(&self) -> Vec<G::Move> {
        let below = |&node: &usize| {
            (self.nodes[node].children > 0).then_some(self.nodes[node].best as usize)
        };
        let nodes = std::iter::successors(Some(self.favourite()), below);
        nodes.map(|node| self.move_to(node)).collect()
    }
}
