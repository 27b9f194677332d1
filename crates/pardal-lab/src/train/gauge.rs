//! Measures a network: against fixed agents, and against perfect play.

use pardal_catalogue::Catalogue;
use pardal_core::{AgentHandle, Control, GameHandle, Result, Seat, Seed, Side, Spec};
use pardal_files::USUAL_NETWORK;
use pardal_report::accuracy::{Exam, Sheet};
use pardal_report::learning::{GRADED, MATCH_SIMULATIONS, OPENINGS, OPPONENTS, Strength};
use pardal_stats::ClusteredRatio;

use crate::candidate::Candidate;
use crate::from_ply::from_ply;
use crate::moves::play_out;
use crate::{parallel, questions};

const OPENING_PLIES: usize = 4;
const POSITIONS: usize = 1000;
/// Not `grade`'s usual seed, whose positions so stay fresh for a final test.
const SEED: u64 = 0;

/// The same games and positions for every network of one game.
pub(super) struct Gauge {
    game: GameHandle,
    exam: Option<Exam>,
}

impl Gauge {
    /// If it `grades`, the positions are drawn now. A game that cannot be graded gets a warning.
    pub(super) fn new(game: &GameHandle, grades: bool, control: &Control) -> Result<Gauge> {
        let draw = || {
            questions::draw(
                game.label(),
                game,
                POSITIONS,
                SEED,
                from_ply(game.label(), game, &[], control)?,
                None,
                control,
            )
        };
        let exam = match grades.then(draw).transpose() {
            Err(refusal) if refusal.is_bad_input() => {
                control.warn(refusal);
                None
            }
            exam => exam?,
        };
        Ok(Gauge {
            game: game.clone(),
            exam,
        })
    }

    /// Measures the network in this file's content.
    pub(super) fn measure(
        &mut self,
        network: &[u8],
        catalogue: &Catalogue,
        control: &Control,
    ) -> Result<Strength> {
        let agent = |text: &str| {
            catalogue.agent(&self.game, &Spec::parse(text)?.with_content(network.into()))
        };
        let learner = |simulations| agent(&format!("{USUAL_NETWORK}:simulations={simulations}"));
        let (mut strength, own) = (Strength::default(), learner(MATCH_SIMULATIONS)?);
        for (score, (opponent, _)) in strength.scores.iter_mut().zip(OPPONENTS) {
            *score = play_match(&self.game, [&own, &agent(opponent)?], control)?;
        }
        if let Some(exam) = &mut self.exam {
            for (rate, (simulations, _)) in strength.blunders.iter_mut().zip(GRADED) {
                let answers = Candidate::new(exam, "network", &learner(simulations)?).answers(
                    0..exam.questions.len(),
                    None,
                    control,
                )?;
                exam.sheets = vec![Sheet {
                    answers,
                    ..Sheet::default()
                }];
                *rate = exam.grades().pop().map(|both_sides| both_sides.blunders);
            }
        }
        Ok(strength)
    }
}

/// The first agent's score, with the ends of its interval.
fn play_match(
    game: &GameHandle,
    agents: [&AgentHandle; 2],
    control: &Control,
) -> Result<Option<[f64; 3]>> {
    let seeds = Seed::new(SEED, &["gauge", game.identity()]);
    let points = |opening: usize, own: Side| {
        let (mut board, mut rng) = (game.board(), seeds.rng(opening as u64));
        while board.plies() < OPENING_PLIES && board.play_random(&mut rng) {}
        while board.outcome().is_some() && board.plies() > 0 {
            board.rewind(board.plies() - 1);
        }
        let player =
            |seat| agents[usize::from(Seat::new(seat).side() != own)].player_under(control);
        let mut players = Vec::from_iter((0..game.seats()).map(player));
        let outcome = play_out(&mut board, &mut players, &mut rng, control);
        outcome.map(|outcome| 0.5 + 0.5 * f64::from(outcome.sign(own)))
    };
    let pairs = parallel(OPENINGS as usize, control, &|opening, _| {
        Ok(points(opening, Side::First)? + points(opening, Side::Second)?)
    })?;
    let mut score = ClusteredRatio::default();
    pairs.into_iter().for_each(|points| score.add(points, 2.0));
    Ok(score
        .estimate()
        .map(|found| [found.value, found.low, found.high]))
}
