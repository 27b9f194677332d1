//! Asks a network about positions, through one of the board's symmetries.

use std::collections::TryReserveError;
use std::sync::Arc;

use pardal_core::{Game, GameHandle, Rng};

use crate::Network;
use crate::network::Thinker;

/// The share of the policy that is spread evenly, so that the search can find what the network
/// overlooks.
const DOUBT: f32 = 0.2;

/// The blocks of hidden units that are remembered: 64 MB. Later positions are worked out again.
const ROOM: usize = 1 << 19;

/// For each of the board's symmetries, the image of each input of a network.
#[derive(Clone)]
pub(crate) struct Lens {
    pub(crate) images: Arc<[Box<[u16]>]>,
    /// The input of action 0.
    pub(crate) first_action: usize,
}

impl Lens {
    pub(crate) fn of(game: &GameHandle) -> Lens {
        let first_action = game.observation_size();
        let images = game.symmetries().into_iter().map(|symmetry| {
            let actions = symmetry.actions.iter().map(|action| first_action + action);
            let inputs = symmetry.entries.iter().copied().chain(actions);
            inputs.map(|input| input as u16).collect()
        });
        Lens {
            images: images.collect(),
            first_action,
        }
    }
}

/// What a search needs for growing its tree.
pub(crate) trait Judge<G: Game> {
    /// Forgets all positions.
    fn clear(&mut self);

    /// Lists the legal moves of the position that is judged or expanded next.
    fn list(&mut self, game: &G, position: &G::Position) -> &[G::Move];

    /// Those moves, and the prior of each.
    fn policy(&mut self, game: &G, position: &G::Position, memory: usize) -> (&[G::Move], &[f32]);
}

pub(crate) struct Appraiser<G: Game> {
    network: Arc<Network>,
    lens: Lens,
    symmetry: usize,
    thinker: Thinker,
    pub(super) room: usize,
    moves: Vec<G::Move>,
    numbers: Vec<u16>,
    shares: Vec<f32>,
}

impl<G: Game> Appraiser<G> {
    pub(crate) fn new(network: Arc<Network>, lens: Lens) -> Self {
        Appraiser {
            network,
            lens,
            symmetry: 0,
            thinker: Thinker::default(),
            room: ROOM,
            moves: Vec::new(),
            numbers: Vec::new(),
            shares: Vec::new(),
        }
    }

    /// Draws the symmetry through which the next positions are seen, if the network knows them all.
    pub(crate) fn turn_board(&mut self, rng: &mut Rng) {
        if self.network.is_symmetric {
            self.symmetry = rng.below(self.lens.images.len());
        }
    }

    pub(super) fn make_room(&mut self) -> Result<(), TryReserveError> {
        self.thinker.make_room(&self.network)
    }

    /// The value for the side on turn, and the number by which to ask for the policy.
    pub(super) fn value(&mut self, game: &G, position: &G::Position) -> (f32, usize) {
        let (value, memory) = self.think(game, position);
        if memory >= self.room {
            self.thinker.forget(memory);
        }
        (value, memory)
    }

    #[inline(always)]
    fn think(&mut self, game: &G, position: &G::Position) -> (f32, usize) {
        let (images, inputs) = (&self.lens.images[self.symmetry], &mut self.numbers);
        inputs.clear();
        game.observe(position, game.turn(position), |entry| {
            inputs.push(images[entry])
        });
        let images = &images[self.lens.first_action..];
        inputs.extend(self.moves.iter().map(|&chosen| images[game.action(chosen)]));
        self.thinker.value(&self.network, inputs)
    }
}

impl<G: Game> Judge<G> for Appraiser<G> {
    fn clear(&mut self) {
        self.thinker.clear();
    }

    #[inline(always)]
    fn list(&mut self, game: &G, position: &G::Position) -> &[G::Move] {
        self.moves.clear();
        game.moves(position, &mut self.moves);
        &self.moves
    }

    fn policy(&mut self, game: &G, position: &G::Position, memory: usize) -> (&[G::Move], &[f32]) {
        let is_forgotten = memory >= self.room;
        if is_forgotten {
            self.think(game, position);
        }
        let first = self.lens.first_action;
        let images = &self.lens.images[self.symmetry][first..];
        let action = |&chosen| images[game.action(chosen)] - first as u16;
        self.numbers.clear();
        self.numbers.extend(self.moves.iter().map(action));
        self.shares.clear();
        (self.thinker).logits(&self.network, memory, &self.numbers, &mut self.shares);
        if is_forgotten {
            self.thinker.forget(memory);
        }
        to_priors(&mut self.shares);
        (&self.moves, &self.shares)
    }
}

/// Turns the logits of a position's moves into their priors.
#[inline]
pub(crate) fn to_priors(numbers: &mut [f32]) {
    softmax(numbers);
    let least = DOUBT / numbers.len() as f32;
    for share in numbers {
        *share = (1.0 - DOUBT) * *share + least;
    }
}

/// Turns logits into probabilities, none of which is 0.
pub(crate) fn softmax(numbers: &mut [f32]) {
    let most = numbers.iter().fold(f32::MIN, |most, &one| most.max(one));
    numbers.iter_mut().for_each(|one| *one = exp(*one - most));
    let scale = 1.0 / numbers.iter().sum::<f32>();
    numbers.iter_mut().for_each(|one| *one *= scale);
}

/// e to a power of 0 or less, within a thousandth. It takes only operations that every processor
/// rounds alike, and no branch, so several are worked out at once.
#[inline(always)]
fn exp(power: f32) -> f32 {
    // Adding this leaves a whole number in the last bits.
    const ROUNDER: f32 = 12_582_912.0;
    let twos = power.max(-60.0) * std::f32::consts::LOG2_E;
    let shifted = twos + ROUNDER;
    let rest = (twos - (shifted - ROUNDER)) * std::f32::consts::LN_2;
    let near_one = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0)));
    f32::from_bits(near_one.to_bits().wrapping_add(shifted.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_exponential_is_within_a_thousandth() {
        for step in 0..6000 {
            let power = step as f32 / -100.0;
            assert!((exp(power) / power.exp() - 1.0).abs() < 1e-3, "{power}");
        }
        assert_eq!(exp(0.0), 1.0);
        assert!(exp(-4000.0) > 0.0);
    }
}
