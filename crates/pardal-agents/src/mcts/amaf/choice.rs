//! UCT's choice among children whose values lean on their tallies.

use std::hint::select_unpredictable;

use crate::mcts::playout::Tally;
use crate::mcts::tree::Tree;

/// How many children are scored at a time, with vector instructions.
const LANES: usize = 32;

/// (1 − β) Q + β AMAF, for a move with this `mean` over its own `visits`.
#[inline(always)]
pub(in crate::mcts) fn blend(mean: f32, visits: u32, tally: Tally, bias: f32) -> f32 {
    match visits {
        0 => tally.mean,
        _ => blend_tried(mean, visits, tally, bias),
    }
}

#[inline(always)]
fn blend_tried(mean: f32, visits: u32, tally: Tally, bias: f32) -> f32 {
    let (m, n) = (tally.games as f32, visits as f32);
    let beta = m / (m + n + bias * m * n);
    (1.0 - beta) * mean + beta * tally.mean
}

/// The first child with the highest score so far.
struct Best {
    child: usize,
    score: f32,
}

impl Best {
    #[inline(always)]
    fn consider(&mut self, child: usize, score: f32) {
        self.child = select_unpredictable(score > self.score, child, self.child);
        self.score = if score > self.score {
            score
        } else {
            self.score
        };
    }
}

/// The child to visit, unless all are lost.
#[inline(always)]
pub(in crate::mcts) fn best_child<M: Copy + Eq>(
    tree: &Tree<M>,
    node: usize,
    tally_of: impl Fn(M) -> Tally,
    bias: f32,
) -> Option<usize> {
    let (weight, mut tried) = (tree.weight(node), tree.tried(node));
    let mut best = Best {
        child: 0,
        score: -1.0,
    };
    while tried.len() >= LANES {
        let (mut visits, mut games) = ([0; LANES], [0; LANES]);
        let [mut tallied, mut scores] = [[0.0; LANES]; 2];
        let children = tried.start..tried.start + LANES;
        for (lane, (chosen, own)) in tree.moves_and_visits(children.clone()).enumerate() {
            let tally = tally_of(chosen);
            (visits[lane], games[lane], tallied[lane]) = (own, tally.games, tally.mean);
        }
        let mut is_better = false;
        for (lane, (mean, spread)) in tree.scores(children.clone()).enumerate() {
            let tally = Tally {
                games: games[lane],
                mean: tallied[lane],
            };
            let score = blend_tried(mean, visits[lane], tally, bias) + weight * spread;
            scores[lane] = select_unpredictable(mean < 0.0, mean, score);
            is_better |= scores[lane] > best.score;
        }
        if is_better {
            (children.zip(scores)).for_each(|(child, score)| best.consider(child, score));
        }
        tried.start += LANES;
    }
    let rest = tree
        .moves_and_visits(tried.clone())
        .zip(tree.scores(tried.clone()));
    for (child, ((chosen, visits), (mean, spread))) in tried.clone().zip(rest) {
        if mean >= 0.0 {
            let value = blend_tried(mean, visits, tally_of(chosen), bias);
            best.consider(child, value + weight * spread);
        }
    }
    let untried = tried.end..tree.children(node).end;
    let mut consider = |(child, chosen)| {
        let mean = tally_of(chosen).mean;
        best.consider(child, mean + weight);
        // No later child can have more.
        mean >= Tally::UNTRIED.mean
    };
    match tree.waiting(node) {
        Some(moves) => untried.zip(moves.iter().copied()).any(&mut consider),
        None => (untried.clone())
            .zip(tree.moves_and_visits(untried).map(|(chosen, _)| chosen))
            .any(&mut consider),
    };
    (best.score >= 0.0).then_some(best.child)
}
