//! Training by self-play, in generations.
//!
//! Each generation plays a set of episodes, and then fits the network to them alone. So no buffer of
//! old games and no state of the optimiser outlives it, and a checkpoint needs only weights. To keep
//! every thread at work, the next generation's episodes are played during the fitting, by the network
//! as it was before. Nothing depends on which thread does what.

mod checkpoint;
mod episode;
mod fit;
mod model;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use episode::{AnySelfPlay, Sample, SelfPlay};
use fit::Fitter;
use pardal_core::{Control, Error, Game, GameHandle, Result, Rng, Seed, memory};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::search::Lens;
use crate::{Layer, Network, network, refuse};

/// Early generations are small, so that the network improves often. Later ones have this share of
/// all episodes so far, so that noise averages out.
const GROWTH: u64 = 40;
const LEAST_EPISODES: u64 = 256;
/// What the samples of one generation may hold; two generations are held at a time.
const MOST_BYTES: u64 = 200 << 20;
/// How often the weights are held at once: by the trainer, the optimiser, the players and a checkpoint.
const COPIES: usize = 12;
const MAX_SIMULATIONS: u32 = 10_000;

/// What decides a training, beside its game and its length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// The source of all randomness.
    pub seed: u64,
    /// The width of each hidden layer.
    pub layers: Vec<usize>,
    /// The simulations of each move in self-play, from 2 to 10,000.
    pub simulations: u32,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe {
            seed: 1,
            layers: vec![128, 64, 64],
            simulations: 16,
        }
    }
}

/// Where a training stands after a generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// Its number, from 1.
    pub number: u64,
    /// The episodes that have been learned from so far.
    pub episodes: u64,
    /// The positions of those episodes.
    pub positions: u64,
    /// The cross-entropy between the search's policy and the network's, on positions new to it.
    pub policy_loss: f32,
    /// The mean squared error of its values on those positions.
    pub value_loss: f32,
}

/// Trains a network for one game, from its rules alone.
pub struct Trainer {
    game: GameHandle,
    recipe: Recipe,
    self_play: Box<dyn AnySelfPlay>,
    fitter: Fitter,
    /// About the most that an episode's samples hold.
    episode_bytes: u64,
    last: Generation,
    weights: Vec<Layer>,
    /// The weights before the last generation, which play the next one's episodes.
    players: Vec<Layer>,
    /// Those episodes' numbers and samples, once they are played.
    waiting: Option<(Range<u64>, Vec<Sample>)>,
}

impl Trainer {
    /// A trainer with an untrained network, for a game that is a `G`.
    pub fn new<G: Game>(game: &GameHandle, recipe: &Recipe) -> Result<Trainer> {
        if game.game::<G>().is_none() {
            return refuse(format!("`{}` is of another type of game", game.label()));
        }
        Trainer::with(game, recipe, |lens| {
            Box::new(SelfPlay::<G>::new(game, lens, recipe.simulations))
        })
    }

    /// Apart from `new`, so that it is compiled once and not for each game.
    fn with(
        game: &GameHandle,
        recipe: &Recipe,
        self_play: impl FnOnce(Lens) -> Box<dyn AnySelfPlay>,
    ) -> Result<Trainer> {
        if !(2..=MAX_SIMULATIONS).contains(&recipe.simulations) {
            let range =
                format!("`simulations` must be from 2 to {MAX_SIMULATIONS} a move in self-play");
            return Err(Error::input(range).field("simulations"));
        }
        if game.board().outcome().is_some() {
            return refuse(format!("`{}` is over before its first move", game.label()));
        }
        let shapes = network::shapes(game, &recipe.layers)?;
        let numbers: usize = shapes
            .iter()
            .map(|[outputs, inputs]| outputs * inputs)
            .sum();
        drop(memory::claim(COPIES * numbers * size_of::<f32>())?);
        let (lens, mut rng) = (Lens::of(game), stream(game, recipe, "start").rng(0));
        let self_play = self_play(lens.clone());
        let moves = self_play.mean_moves(&mut rng);
        let fitter = Fitter::new(lens, moves);
        let weights = fitter.first_weights(&shapes, &mut rng);
        Ok(Trainer {
            game: game.clone(),
            recipe: recipe.clone(),
            self_play,
            fitter,
            episode_bytes: episode::most_bytes(game, moves),
            last: Generation::default(),
            players: weights.clone(),
            weights,
            waiting: None,
        })
    }

    /// The last generation; all zeros before the first.
    pub fn last(&self) -> Generation {
        self.last
    }

    /// The network as it is now.
    pub fn network(&self) -> Result<Network> {
        self.rounded(&self.weights)
    }

    fn rounded(&self, weights: &[Layer]) -> Result<Network> {
        Network::from_floats(&self.game, &self.fitter.for_play(weights))
    }

    /// The episodes of the generation that starts with this one, in a training of `limit`.
    fn episodes_from(&self, first: u64, limit: u64) -> Range<u64> {
        let count = (first / GROWTH)
            .min(MOST_BYTES / self.episode_bytes)
            .max(LEAST_EPISODES);
        // A small generation would undo some of what a large one has averaged out.
        let is_last = limit.saturating_sub(first) < count + count / 2;
        first..if is_last {
            limit.max(first)
        } else {
            first + count
        }
    }

    fn play(
        &self,
        weights: &[Layer],
        episodes: Range<u64>,
        control: &Control,
    ) -> Result<Vec<Sample>> {
        let network = Arc::new(self.rounded(weights)?);
        let seeds = stream(&self.game, &self.recipe, "episodes");
        let episodes = episodes.into_par_iter().filter(|_| !control.is_stopped());
        let player = || self.self_play.player(Arc::clone(&network));
        let played = episodes.map_init(player, |player, number| player(&mut seeds.rng(number)));
        Ok(played.flatten_iter().collect())
    }

    /// Trains one more generation on the threads of the current `rayon` pool, and goes no further
    /// than `limit` episodes in all. If it is stopped, it soon gives `None`, and
    /// leaves the training as it was.
    pub fn step(&mut self, limit: u64, control: &Control) -> Result<Option<Generation>> {
        let episodes = self.episodes_from(self.last.episodes, limit);
        drop(memory::claim(
            ((episodes.end - episodes.start) * self.episode_bytes) as usize,
        )?);
        let mut samples = match self.waiting.take() {
            Some((played, samples)) if played == episodes => samples,
            _ => self.play(&self.players, episodes.clone(), control)?,
        };
        let next = self.episodes_from(episodes.end, limit);
        let mut rng: Rng = stream(&self.game, &self.recipe, "batches").rng(self.last.number);
        let fit = || {
            self.fitter
                .fit(&self.weights, &mut samples, self.last, &mut rng, control)
        };
        let ((mut weights, [policy_loss, value_loss]), played) =
            rayon::join(fit, || self.play(&self.weights, next.clone(), control));
        let played = played?;
        if episodes.is_empty() || control.is_stopped() {
            return Ok(None);
        }
        network::restrain(&mut weights);
        self.players = std::mem::replace(&mut self.weights, weights);
        self.waiting = Some((next, played));
        self.last = Generation {
            number: self.last.number + 1,
            episodes: episodes.end,
            positions: self.last.positions + samples.len() as u64,
            policy_loss,
            value_loss,
        };
        Ok(Some(self.last))
    }
}

fn stream(game: &GameHandle, recipe: &Recipe, purpose: &str) -> Seed {
    Seed::new(recipe.seed, &["train", game.identity(), purpose])
}
