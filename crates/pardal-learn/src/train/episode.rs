//! One episode of self-play: a start, some searched moves, and what to learn from them.

use std::marker::PhantomData;
use std::sync::Arc;

use pardal_core::{Game, GameHandle, Rng, Side};

use crate::Network;
use crate::search::gumbel::EXPLORATION;
use crate::search::{Appraiser, Lens, Search};

/// A longer game is cut off and valued by the search, since its positions would be much alike.
const MOST_PLIES: usize = 56;
/// The games that lead to a start are cut off here.
const MOST_LEADING_PLIES: usize = 2000;
/// The share of those games that is random throughout.
const RANDOM_STARTS: f64 = 0.6;
/// The longer a game is beyond this, the more its early plies are favoured as starts.
const SHORT_GAME: f64 = 16.0;

/// The share of moves that are drawn with noise, and so may not be the best.
const TRIALS: f64 = 0.2;
/// An episode is a draw when a position comes again after so many times. A win never needs that,
/// and the search's values alone would take a fortress for the slow win that it looks like.
const MOST_REPEATS: usize = 2;
/// What a result keeps of its worth for each ply that it is away, so that a winner makes haste.
const DISCOUNT: f32 = 0.99;
/// The λ of TD(λ): how far a position's value follows the rest of the game, and not its own search.
const HINDSIGHT: f32 = 0.9;

/// A position, with what the network should say of it.
pub(super) struct Sample {
    /// The entries of its observation, and then the inputs of its legal actions.
    pub(super) inputs: Box<[u16]>,
    /// For each of those actions, its share of [`u16::MAX`].
    pub(super) policy: Box<[u16]>,
    pub(super) value: f32,
}

impl Sample {
    fn entries(&self) -> &[u16] {
        &self.inputs[..self.inputs.len() - self.policy.len()]
    }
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
        let mut search = Search::new(Appraiser::new(network, self.lens.clone()), EXPLORATION);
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
        search.judge.turn_board(rng);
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
        let plies = line.len() as f64;
        let earliness = (plies / SHORT_GAME).clamp(1.0, 2.0);
        line[(libm::pow(rng.fraction(), earliness) * plies) as usize]
    }

    fn episode(&self, search: &mut Search<G>, rng: &mut Rng) -> Vec<Sample> {
        let game = self.game();
        let (mut position, mut played) = (self.start(search, rng), Vec::<Ply>::new());
        let result = loop {
            if let Some(outcome) = game.outcome(&position) {
                break Some(outcome.sign(Side::First) as f32);
            }
            if played.len() == MOST_PLIES {
                break None;
            }
            let (seat, mut inputs) = (game.turn(&position), Vec::new());
            game.observe(&position, seat, |entry| inputs.push(entry as u16));
            let repeats = played.iter().filter(|ply| ply.sample.entries() == inputs);
            if repeats.count() == MOST_REPEATS {
                break Some(0.0);
            }
            search.judge.turn_board(rng);
            let lesson = search.improve(game, &position, self.simulations, rng);
            let is_trial = rng.fraction() < TRIALS;
            let (chosen, expected) = if is_trial { lesson.drawn } else { lesson.best };
            let policy = lesson.policy.iter().map(|&(chosen, share)| {
                inputs.push((self.lens.first_action + game.action(chosen)) as u16);
                (share * f32::from(u16::MAX)).round() as u16
            });
            played.push(Ply {
                side: seat.side(),
                expected,
                sample: Sample {
                    policy: policy.collect(),
                    inputs: inputs.into(),
                    value: lesson.best.1,
                },
            });
            game.play(&mut position, chosen);
        };
        in_hindsight(played, result)
    }
}

/// A move of an episode.
struct Ply {
    side: Side,
    /// The search's value of the move that was played. The sample has that of the best.
    expected: f32,
    sample: Sample,
}

/// Corrects each value by how much better than expected the game went on. So a trial of a worse
/// move does not count against the position. `result` is for the first side, if the game was not cut
/// off.
fn in_hindsight(mut played: Vec<Ply>, result: Option<f32>) -> Vec<Sample> {
    let mut later = result;
    for ply in played.iter_mut().rev() {
        let sign = if ply.side == Side::First { 1.0 } else { -1.0 };
        let surprise = later.map_or(0.0, |later| sign * later - ply.expected);
        let value = &mut ply.sample.value;
        *value = DISCOUNT * (*value + HINDSIGHT * surprise).clamp(-1.0, 1.0);
        later = Some(sign * *value);
    }
    played.into_iter().map(|ply| ply.sample).collect()
}

#[cfg(test)]
mod tests {
    use pardal_leopards::Hunt;

    use super::*;
    use crate::samples::{hunt, network};

    #[test]
    fn an_episode_does_not_depend_on_the_one_before() {
        let game = hunt(40);
        let self_play = SelfPlay::<Hunt>::new(&game, Lens::of(&game), 4);
        let player = || self_play.player(network(&game, 1));
        let lessons = |player: &mut Player<'_>, seed| {
            let samples = player(&mut Rng::new(seed)).into_iter();
            Vec::from_iter(samples.map(|sample| (sample.inputs, sample.policy, sample.value)))
        };
        let mut used = player();
        for seed in 0..40 {
            assert_eq!(lessons(&mut used, seed), lessons(&mut player(), seed));
        }
    }

    #[test]
    fn a_result_flows_back_but_the_cost_of_a_trial_does_not() {
        let ply = |side, best, expected| Ply {
            side,
            expected,
            sample: Sample {
                inputs: Box::default(),
                policy: Box::default(),
                value: best,
            },
        };
        // The first side tries a move that it takes to lose, and does lose.
        let played = || vec![ply(Side::First, 0.5, -0.9), ply(Side::Second, 0.5, 0.5)];
        for (result, expected) in [
            (Some(-1.0), [0.458_914, 0.9405]),
            (None, [0.855_855, 0.495]),
        ] {
            for (sample, expected) in in_hindsight(played(), result).iter().zip(expected) {
                assert!((sample.value - expected).abs() < 1e-5, "{}", sample.value);
            }
        }
    }
}
