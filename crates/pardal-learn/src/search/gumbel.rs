//! The root of Gumbel AlphaZero (Danihelka and others, 2022), which improves on the network's
//! policy even with few simulations. Only training uses it.

use std::ops::Range;

use pardal_core::{Game, Rng};

use super::Search;
use super::edges::Edge;
use super::judge::{Judge, softmax};
use super::tree::ROOT;

/// The constant of the search below the root.
pub(crate) const EXPLORATION: f32 = 1.0;
/// So many moves are drawn even if that leaves no simulation for the halving, since a move that is
/// never tried is never learnt. More are drawn if there are three simulations for each.
const CONSIDERED: usize = 16;
/// Values are rescaled by their range, but one below this is mostly noise.
const LEAST_RANGE: f32 = 0.5;
/// What the improved policy keeps of the network's logits. With all of them, a small lead grows in
/// each generation until no other move is tried.
const TRUST: f32 = 0.5;
/// What a move's logit adds to its value when the best is chosen, since one visit is a noisy witness.
const SECOND_OPINION: f32 = 0.01;

/// A move with its value for the side that makes it.
pub(crate) type Valued<M> = (M, f32);

/// What a search made of its root.
pub(crate) struct Lesson<M> {
    pub(crate) best: Valued<M>,
    /// The one that the noise and the search chose together.
    pub(crate) drawn: Valued<M>,
    /// Each legal move with its share of the improved policy.
    pub(crate) policy: Vec<(M, f32)>,
}

/// How far the sequential halving at a root has come.
pub(crate) struct Halving {
    own_value: f32,
    /// Each one's edge, and its logit plus its noise.
    survivors: Vec<(usize, f32)>,
    rounds_left: usize,
    /// The simulations of later rounds.
    left: usize,
    /// Those of this round that are still to be made.
    turns: Range<usize>,
}

impl Halving {
    fn share_out(&mut self) {
        let visits = (self.left / (self.rounds_left * self.survivors.len())).max(1);
        self.turns = 0..self.left.min(visits * self.survivors.len());
        self.left -= self.turns.end;
    }
}

fn keep_better_half(survivors: &mut Vec<(usize, f32)>, values: &[f32], gain: f32) {
    let score = |&(edge, noisy): &(usize, f32)| noisy + gain * values[edge];
    survivors.sort_by(|one, other| score(other).total_cmp(&score(one)));
    survivors.truncate(survivors.len().div_ceil(2));
}

impl<G: Game> Search<G> {
    /// A move drawn from the network's own policy.
    pub(crate) fn sample(&mut self, game: &G, position: &G::Position, rng: &mut Rng) -> G::Move {
        self.start(game, position);
        let (edges, mut left) = (&self.tree.edges, rng.fraction() as f32);
        let reaches = |prior: &f32| {
            left -= prior;
            left < 0.0
        };
        edges.chosen[edges.priors.iter().position(reaches).unwrap_or(0)]
    }

    /// Makes no more than `simulations`, of which there are at least 2.
    pub(crate) fn improve(
        &mut self,
        game: &G,
        position: &G::Position,
        simulations: usize,
        rng: &mut Rng,
    ) -> Lesson<G::Move> {
        self.start(game, position);
        let mut halving = self.halve(game, position, simulations, rng);
        while let Some(edge) = self.next_edge(&mut halving) {
            self.simulate_from(game, position, edge);
        }
        self.lesson(&halving)
    }
}

impl<G: Game, J: Judge<G>> Search<G, J> {
    /// Begins the halving in a new tree.
    pub(crate) fn halve(
        &mut self,
        game: &G,
        position: &G::Position,
        simulations: usize,
        rng: &mut Rng,
    ) -> Halving {
        let own_value = self.tree.nodes[ROOT].value();
        self.take_any_win(game, position);
        let considered = simulations.min(CONSIDERED).max(simulations / 3);
        let survivors = self.draw_moves(considered, rng);
        let rounds_left = survivors.len().next_power_of_two().ilog2().max(1) as usize;
        let mut halving = Halving {
            own_value,
            survivors,
            rounds_left,
            left: simulations,
            turns: 0..0,
        };
        halving.share_out();
        halving
    }

    /// The root's edge for the next simulation, until the halving is done.
    pub(crate) fn next_edge(&self, halving: &mut Halving) -> Option<usize> {
        while halving.rounds_left > 0 {
            let survivors = &mut halving.survivors;
            if let Some(turn) = halving.turns.next().filter(|_| !self.is_over()) {
                return Some(survivors[turn % survivors.len()].0);
            }
            let (values, gain) = self.completed(halving.own_value);
            keep_better_half(survivors, &values, gain);
            halving.rounds_left -= 1;
            if halving.rounds_left > 0 {
                halving.share_out();
            }
        }
        None
    }

    pub(crate) fn lesson(&self, halving: &Halving) -> Lesson<G::Move> {
        let (own_value, survivors) = (halving.own_value, &halving.survivors);
        let edges = Vec::from_iter(self.tree.edges(ROOT));
        let (values, gain) = self.completed(own_value);
        let logit = |(edge, value): (&Edge<_>, &f32)| TRUST * libm::logf(edge.prior) + gain * value;
        let mut shares: Vec<f32> = edges.iter().zip(&values).map(logit).collect();
        softmax(&mut shares);
        let merit = |&index: &usize| values[index] + SECOND_OPINION * libm::logf(shares[index]);
        let tried = (0..edges.len()).filter(|&index| edges[index].visits > 0);
        let best = tried.max_by(|one, other| merit(one).total_cmp(&merit(other)));
        let root = &self.tree.nodes[ROOT];
        let [best, drawn] = match root.proof {
            Some(_) => [(self.best_move(), root.value()); 2],
            None => [best.expect("the search has tried a move"), survivors[0].0]
                .map(|index| (edges[index].chosen, values[index])),
        };
        Lesson {
            best,
            drawn,
            policy: edges.iter().map(|edge| edge.chosen).zip(shares).collect(),
        }
    }

    /// Opens `count` moves, drawn from the policy without replacement, and gives each one's edge
    /// with its logit plus its noise. In a root that is proven already it gives the proof's edge.
    fn draw_moves(&mut self, count: usize, rng: &mut Rng) -> Vec<(usize, f32)> {
        if self.is_over() {
            return vec![(0, 0.0)];
        }
        // The root's edges are the tree's first, so their indices and their places agree.
        let edges = self.tree.edges(ROOT);
        let noisy = |edge: Edge<_>| {
            let waiting = -libm::logf(rng.fraction().clamp(1e-9, 0.999_999) as f32);
            (edge.chosen, libm::logf(edge.prior / waiting))
        };
        let mut drawn: Vec<_> = edges.map(noisy).collect();
        if count < drawn.len() {
            drawn.select_nth_unstable_by(count, |one, other| other.1.total_cmp(&one.1));
            drawn.truncate(count);
        }
        let open = |(chosen, noisy)| {
            let place = self.tree.edges.chosen.iter().position(|&one| one == chosen);
            (
                self.tree.open(ROOT, place.expect("it was drawn from them")),
                noisy,
            )
        };
        drawn.into_iter().map(open).collect()
    }

    /// The value of each of the root's moves, with a guess for those that were not tried; and what
    /// a unit of value adds to a logit.
    fn completed(&self, own_value: f32) -> (Vec<f32>, f32) {
        let edges = self.tree.edges(ROOT);
        let known = |edge: Edge<_>| (edge.visits > 0).then(|| edge.value.max(-1.0));
        let (mut weighed, mut priors, mut visits, mut most_visits) =
            (0.0, f32::MIN_POSITIVE, 0.0, 0);
        for (edge, value) in edges.clone().filter_map(|edge| Some((edge, known(edge)?))) {
            (weighed, priors) = (weighed + edge.prior * value, priors + edge.prior);
            (visits, most_visits) = (visits + edge.visits as f32, most_visits.max(edge.visits));
        }
        let guess = match self.tree.nodes[ROOT].proof {
            // The others are not known to be worse, but only this one is known to win.
            Some(_) => own_value.min(0.0),
            None => (own_value + visits * weighed / priors) / (1.0 + visits),
        };
        let values: Vec<f32> = edges.map(|edge| known(edge).unwrap_or(guess)).collect();
        let (least, most) = (values.iter()).fold((1f32, -1f32), |(least, most), &one| {
            (least.min(one), most.max(one))
        });
        let range = (most - least).max(LEAST_RANGE);
        (values, (50 + most_visits) as f32 * 0.1 / range)
    }
}
