//! One episode of self-play: a start, some searched moves, and what to learn from them.

use std::marker::PhantomData;
use std::sync::Arc;

use pardal_core::{Game, GameHandle, Rng, Side};

use crate::Network;
use crate::search::{Judge, Lens, Search};

/// A longer game is cut off and valued by the search, since its positions would be much alike.
const MOST_PLIES: usize = 16;
/// The games that lead to a start are cut off here.
const MOST_LEADING_PLIES: usize = 2000;
/// The share of those games that is random throughout.
const RANDOM_STARTS: f64 = 0.3;
const EXPLORATION: f32 = 1.5;
/// What a result keeps of its worth for each ply that it is away, so that a winner makes haste.
const DISCOUNT: f32 = 0.99;
/// The λ of TD(λ): how far a position's value follows the rest of the game, and not its own search.
const HINDSIGHT: f32 = 0.5;

/// A position, with what the network should say of it.
pub(super) struct Sample {
    /// The entries of its observation, and then the inputs of its legal actions.
    pub(super) inputs: Box<[u16]>,
    /// For each of those actions, its share of [`u16::MAX`].
    pub(super) policy: Box<[u16]>,
    pub(super) value: f32,
}

/// About the most that an episode's samples hold, in a game with this mean number of moves.
pub(super) fn most_bytes(game: &GameHandle, moves: f32) -> u64 {
    (MOST_PLIES * (2 * size_of::<Sample>() + game.observation_size() + 4 * moves as usize)) as u64
}

type Player<'a> = Box<dyn FnMut(&mut Rng) -> Vec<Sample> + 'a>;

/// Self-play in a game of any type.
pub(super) trait AnySelfPlay: Send + Sync {
    /// The mean number of legal moves in random games.
    fn mean_moves(&self, rng: &mut Rng) -> f32;

    /// Something that plays an episode each time it is called.
    fn player(&self, network: Arc<Network>) -> Player<'_>;
}

pub(super) struct SelfPlay<G> {
    handle: GameHandle,
    lens: Lens,
    simulations: usize,
    game: PhantomData<fn(G)>,
}

impl<G: Game> AnySelfPlay for SelfPlay<G> {
    fn mean_moves(&self, rng: &mut Rng) -> f32 {
        let game = self.game();
        let games = (0..32).map(|_| self.line(|position| game.random_move(position, rng)));
        let counts: Vec<_> = games.flatten().map(|one| game.count_moves(&one)).collect();
        counts.iter().sum::<usize>() as f32 / counts.len() as f32
    }

    fn player(&self, network: Arc<Network>) -> Player<'_> {
        let mut search = Search::new(Judge::new(network, self.lens.clone()), EXPLORATION);
        Box::new(move |rng| self.episode(&mut search, rng))
    }
}

impl<G: Game> SelfPlay<G> {
    pub(super) fn new(handle: &GameHandle, lens: Lens, simulations: u32) -> Self {
        SelfPlay {
            handle: handle.clone(),
            lens,
            simulations: simulations as usize,
            game: PhantomData,
        }
    }

    fn game(&self) -> &G {
        self.handle
            .game()
            .expect("the trainer has checked its type")
    }

    /// The unfinished positions of a game with these moves.
    fn line(&self, mut choose: impl FnMut(&G::Position) -> G::Move) -> Vec<G::Position> {
        let (game, mut line) = (self.game(), Vec::new());
        let mut position = game.start();
        while game.outcome(&position).is_none() && line.len() < MOST_LEADING_PLIES {
            line.push(position);
            let chosen = choose(&position);
            game.play(&mut position, chosen);
        }
        line
    }

    /// A position of a quick game, in which each side makes its own share of random moves and takes
    /// the others from the policy. So the network meets bad play as well as good.
    fn start(&self, search: &mut Search<G>, rng: &mut Rng) -> G::Position {
        let game = self.game();
        let is_random = rng.fraction() < RANDOM_STARTS;
        let noise = Side::BOTH.map(|_| {
            if is_random {
                1.0
            } else {
                rng.fraction().powi(2)
            }
        });
        let line = self.line(|position| {
            match rng.fraction() < noise[game.turn(position).side().index()] {
                true => game.random_move(position, rng),
                false => search.sample(game, position, rng),
            }
        });
        // Early plies more often, since a long game ends in moves to and fro.
        line[(rng.fraction().powi(2) * line.len() as f64) as usize]
    }

    fn episode(&self, search: &mut Search<G>, rng: &mut Rng) -> Vec<Sample> {
        let game = self.game();
        let (mut position, mut played) = (self.start(search, rng), Vec::new());
        while game.outcome(&position).is_none() && played.len() < MOST_PLIES {
            search.judge.turn_board(rng);
            let lesson = search.improve(game, &position, self.simulations, rng);
            let (seat, mut inputs) = (game.turn(&position), Vec::new());
            game.observe(&position, seat, |entry| inputs.push(entry as u16));
            let policy = lesson.policy.iter().map(|&(chosen, share)| {
                inputs.push((self.lens.first_action + game.action(chosen)) as u16);
                (share * f32::from(u16::MAX)).round() as u16
            });
            let sample = Sample {
                policy: policy.collect(),
                inputs: inputs.into(),
                value: lesson.value,
            };
            played.push((seat.side(), sample));
            game.play(&mut position, lesson.chosen);
        }
        let outcome = game.outcome(&position);
        let mut later = outcome.map(|outcome| (Side::First, outcome.sign(Side::First) as f32));
        for (side, sample) in played.iter_mut().rev() {
            if let Some((other, value)) = later {
                let value = if other == *side { value } else { -value };
                sample.value += HINDSIGHT * (value - sample.value);
            }
            sample.value *= DISCOUNT;
            later = Some((*side, sample.value));
        }
        played.into_iter().map(|(_, sample)| sample).collect()
    }
}
