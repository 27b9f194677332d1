//! Measures a network: against fixed agents, and against perfect play.

use pardal_core::{AgentHandle, GameHandle, Seat, Seed, Side, Spec};
use pardal_stats::ClusteredRatio;
use pardal_tournament::AnyCatalogue;
use pardal_tournament::internal::play_out;
use rayon::prelude::*;

use super::folder::NETWORK;
use super::{GRADED, MATCH_SIMULATIONS, OPPONENTS, Strength};
use crate::Error;
use crate::accuracy::Exam;

/// Each is played from both sides.
pub(super) const OPENINGS: u64 = 50;
const OPENING_PLIES: usize = 4;
const POSITIONS: usize = 1000;
/// Not `grade`'s usual seed, whose positions so stay fresh for a final test.
const SEED: u64 = 0;

/// The same games and positions for every network of one game.
pub struct Gauge {
    game: GameHandle,
    exam: Option<Exam>,
}

impl Gauge {
    /// With `from_ply`, networks are graded too, on solved positions from that ply on. Those are
    /// drawn now, on the threads of the current `rayon` pool.
    /// `warn` is told if the game has too few.
    pub fn new(game: &GameHandle, from_ply: Option<u32>, warn: impl FnOnce(String)) -> Gauge {
        let exam = |ply| {
            let exam = Exam::new(game.label(), game, POSITIONS, SEED, ply, |_| {});
            let shortfall = exam.shortfall();
            let is_usable = shortfall.is_ok();
            if let Some(warning) = shortfall.unwrap_or_else(|error| Some(error.to_string())) {
                warn(warning);
            }
            is_usable.then_some(exam)
        };
        Gauge {
            game: game.clone(),
            exam: from_ply.and_then(exam),
        }
    }

    /// Measures the network in this file's content, on the threads of the current `rayon` pool.
    pub fn measure(
        &mut self,
        catalogue: &dyn AnyCatalogue,
        network: &[u8],
    ) -> Result<Strength, Error> {
        let agent = |text: &str| {
            let spec = Spec::parse(text).map(|spec| spec.with_content(network.into()));
            let agent = spec.and_then(|spec| catalogue.agent(&self.game, &spec));
            agent.map_err(|error| Error::Refused(error.to_string()))
        };
        let learner = |simulations| agent(&format!("{NETWORK}:simulations={simulations}"));
        let (mut strength, own) = (Strength::default(), learner(MATCH_SIMULATIONS)?);
        for (score, (opponent, _)) in strength.scores.iter_mut().zip(OPPONENTS) {
            *score = play_match(&self.game, [&own, &agent(opponent)?]);
        }
        if let Some(exam) = &mut self.exam {
            for (rate, (simulations, _)) in strength.blunders.iter_mut().zip(GRADED) {
                exam.grade("network", &learner(simulations)?, |_| {})?;
                *rate = exam.grades().pop().map(|both_sides| both_sides.blunders);
            }
        }
        Ok(strength)
    }
}

/// The first agent's score, with the ends of its interval.
fn play_match(game: &GameHandle, agents: [&AgentHandle; 2]) -> Option<[f64; 3]> {
    let seeds = Seed::new(SEED, &["gauge", game.identity()]);
    let points = |opening: u64, own: Side| {
        let (mut board, mut rng) = (game.board(), seeds.rng(opening));
        while board.plies() < OPENING_PLIES && board.play_random(&mut rng) {}
        while board.outcome().is_some() && board.plies() > 0 {
            board.rewind(board.plies() - 1);
        }
        let player = |seat| agents[usize::from(Seat::new(seat).side() != own)].player();
        let mut players = Vec::from_iter((0..game.seats()).map(player));
        let outcome = play_out(&mut board, &mut players, &mut rng, |_| {}).ok()?;
        Some(0.5 + 0.5 * f64::from(outcome.sign(own)))
    };
    let pair = |opening| Some(points(opening, Side::First)? + points(opening, Side::Second)?);
    let pairs: Option<Vec<f64>> = (0..OPENINGS).into_par_iter().map(pair).collect();
    let mut score = ClusteredRatio::default();
    pairs?.into_iter().for_each(|points| score.add(points, 2.0));
    score
        .estimate()
        .map(|found| [found.value, found.low, found.high])
}
