//! Every way in which the picks of the team game can go on after the first, and the cheapest proof
//! among them.

use std::collections::HashMap;

use pardal_core::Side;
use pardal_pentomino::Piece;

use crate::deal::Deal;

/// How often a proof is chosen again, with each deal's cost shared among the lines that reach it.
const REFINEMENTS: usize = 4;

/// The positions of one ply.
struct Layer {
    mover: Side,
    choices: usize,
    /// For each position in turn, the places in the next layer to which its picks lead.
    children: Vec<u32>,
}

pub struct Picks {
    layers: Vec<Layer>,
    pub deals: Vec<Deal<4>>,
}

/// The deals that a side has to win, to win by one strategy of picks.
pub struct Proof {
    /// By their places in [`Picks::deals`].
    pub deals: Vec<usize>,
    pub cost: f32,
    /// The place in the pool of the cheapest reply to the first pick.
    pub reply: usize,
}

impl Picks {
    pub fn after(first: Piece) -> Picks {
        let (mut layers, mut deals) = (Vec::new(), vec![Deal::NOTHING.with(first)]);
        for ply in 1..Piece::ALL.len() {
            let (mut places, mut next, mut children) = (HashMap::new(), Vec::new(), Vec::new());
            for deal in deals {
                for after in deal.pool().map(|piece| deal.with(piece)) {
                    children.push(*places.entry(after).or_insert_with(|| {
                        next.push(after);
                        next.len() as u32 - 1
                    }));
                }
            }
            deals = next;
            layers.push(Layer {
                mover: Side::BOTH[ply % 2],
                choices: Piece::ALL.len() - ply,
                children,
            });
        }
        Picks { layers, deals }
    }

    /// A cheap proof that `side` wins, given the cost of showing that it wins each deal.
    pub fn proof(&self, side: Side, costs: &[f32]) -> Proof {
        let (mut shared, mut proofs) = (costs.to_vec(), Vec::new());
        for _ in 0..REFINEMENTS {
            let (lines, reply) = self.strategy(side, shared.clone());
            let deals = Vec::from_iter((0..costs.len()).filter(|&deal| lines[deal] > 0.0));
            for &deal in &deals {
                shared[deal] = costs[deal] / lines[deal];
            }
            let cost = deals.iter().map(|&deal| costs[deal]).sum();
            proofs.push(Proof { deals, cost, reply });
        }
        let cheapest = (proofs.into_iter()).min_by(|one, other| one.cost.total_cmp(&other.cost));
        cheapest.expect("there is a refinement")
    }

    /// How many lines reach each deal if `side` keeps the sum of their costs least; and the reply.
    fn strategy(&self, side: Side, costs: Vec<f32>) -> (Vec<f32>, usize) {
        let mut totals = vec![costs];
        for layer in self.layers.iter().rev() {
            let below = totals.last().expect("it starts with the deals");
            let total = |children: &[u32]| {
                let costs = children.iter().map(|&child| below[child as usize]);
                match layer.mover == side {
                    true => costs.fold(f32::INFINITY, f32::min),
                    false => costs.sum(),
                }
            };
            totals.push(layer.children.chunks(layer.choices).map(total).collect());
        }
        totals.pop();
        let cheapest = |children: &[u32], below: &[f32]| {
            let cost = |index: &usize| below[children[*index] as usize];
            let found = (0..children.len()).min_by(|one, other| cost(one).total_cmp(&cost(other)));
            found.expect("a piece is left")
        };
        let reply = cheapest(&self.layers[0].children, &totals[totals.len() - 1]);
        let mut lines = vec![1.0];
        for (layer, below) in self.layers.iter().zip(totals.iter().rev()) {
            let mut next = vec![0.0; below.len()];
            let positions = layer.children.chunks(layer.choices).zip(lines);
            for (mut children, lines) in positions.filter(|&(_, lines)| lines > 0.0) {
                if layer.mover == side {
                    children = &children[cheapest(children, below)..][..1];
                }
                for &child in children {
                    next[child as usize] += lines;
                }
            }
            lines = next;
        }
        (lines, reply)
    }
}
