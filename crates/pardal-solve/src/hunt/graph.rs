//! Every reachable position of a hunt game, with the moves between them reversed.
//!
//! The moves come from the game itself, so no second copy of the rules has to run backwards.

use pardal_core::{Game, plain};
use pardal_leopards::{Hunt, Position};

use super::slots::Slots;

/// Nodes are numbered in the order in which a breadth-first search meets them.
pub(super) struct Graph {
    positions: Vec<Position>,
    move_counts: Vec<u8>,
    /// Where each node's parents begin in `parents`, and where the last node's end.
    bounds: Vec<u32>,
    parents: Vec<u32>,
}

impl Graph {
    pub(super) fn explore(game: &Hunt, slots: &Slots) -> Graph {
        const UNSEEN: u32 = u32::MAX;
        let mut nodes = vec![UNSEEN; slots.len()];
        let mut positions = vec![game.start()];
        nodes[slots.of(&positions[0])] = 0;
        let (mut moves, mut move_counts, mut bounds) = (Vec::new(), Vec::new(), vec![0]);
        while let Some(&position) = positions.get(move_counts.len()) {
            for child in children(game, position, &mut moves) {
                let node = &mut nodes[slots.of(&child)];
                if *node == UNSEEN {
                    *node = positions.len() as u32;
                    positions.push(child);
                    bounds.push(0);
                }
                bounds[*node as usize] += 1;
            }
            move_counts.push(moves.len() as u8);
        }

        // Each count becomes the end of its node's parents, and moves to their start as they arrive.
        let mut edges = 0;
        for bound in &mut bounds {
            edges += *bound;
            *bound = edges;
        }
        bounds.push(edges);
        let mut parents = vec![0; edges as usize];
        for (parent, &position) in (0..).zip(&positions) {
            for child in children(game, position, &mut moves) {
                let bound = &mut bounds[nodes[slots.of(&child)] as usize];
                *bound -= 1;
                parents[*bound as usize] = parent;
            }
        }
        Graph {
            positions,
            move_counts,
            bounds,
            parents,
        }
    }

    pub(super) fn position(&self, node: usize) -> &Position {
        &self.positions[node]
    }

    /// Each node's number of legal moves.
    pub(super) fn move_counts(&self) -> &[u8] {
        &self.move_counts
    }

    /// The node before each move that leads to `node`.
    pub(super) fn parents(&self, node: usize) -> impl Iterator<Item = usize> {
        let range = self.bounds[node] as usize..self.bounds[node + 1] as usize;
        self.parents[range].iter().map(|&parent| parent as usize)
    }
}

fn children(
    game: &Hunt,
    position: Position,
    moves: &mut Vec<<Hunt as Game>::Move>,
) -> impl Iterator<Item = Position> {
    moves.clear();
    game.moves(&position, moves);
    moves
        .iter()
        .map(move |&chosen| plain::after(game, &position, chosen))
}
