//! Fits an evaluation's weights to the results of matches, and prints them as options. Each weight is given with
//! its start and its step:
//!
//! ```text
//! cargo run --release --example tune_weights -- domineering alphabeta:depth=2 500 move=10~5 row=60~20
//! ```
//!
//! It is Spall's simultaneous perturbation: in each round every weight takes a step up or down, the agent plays
//! its opposite from both sides of one opening, and the weights move a little towards the winner.

use std::error::Error;

use pardal::Catalogue;
use pardal::pardal_core::{GameHandle, Player, Rng, Side, Spec};

/// The share of a step that a point of score is worth, in the first round and in the last.
const RATES: [f64; 2] = [0.04, 0.006];

const OPENING_PLIES: usize = 2;

struct Weight {
    name: String,
    value: f64,
    step: f64,
}

fn weight(text: &str) -> Option<Weight> {
    let (name, rest) = text.split_once('=')?;
    let (value, step) = rest.split_once('~')?;
    Some(Weight {
        name: name.to_owned(),
        value: value.parse().ok()?,
        step: step.parse().ok()?,
    })
}

/// The weights as options, each moved by so many of its steps.
fn options(weights: &[Weight], steps: impl Iterator<Item = f64>) -> String {
    let option = |(own, steps): (&Weight, f64)| {
        format!(
            "w-{}={}",
            own.name,
            (own.value + steps * own.step).round() as i32
        )
    };
    Vec::from_iter(weights.iter().zip(steps).map(option)).join(",")
}

/// The wins of the first player less its losses.
fn lead(game: &GameHandle, mut players: [Player; 2], seed: u64) -> Result<i32, Box<dyn Error>> {
    let mut lead = 0;
    for side in Side::BOTH {
        let (mut board, mut rng) = (game.board(), Rng::new(seed));
        players[0].begin(&board, side.into(), seed);
        players[1].begin(&board, side.other().into(), seed);
        while board.plies() < OPENING_PLIES && board.play_random(&mut rng) {}
        while board.outcome().is_none() {
            players[usize::from(board.turn().side() != side)].play(&mut board)?;
        }
        lead += board.outcome().map_or(0, |outcome| outcome.sign(side));
    }
    Ok(lead)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (catalogue, arguments) = (
        Catalogue::standard(),
        Vec::from_iter(std::env::args().skip(1)),
    );
    let [game, agent, rounds, weights @ ..] = &arguments[..] else {
        return Err("give a game, an agent, the rounds and the weights".into());
    };
    let (game, rounds, mut rng) = (
        catalogue.game(&Spec::parse(game)?)?,
        rounds.parse::<u64>()?,
        Rng::new(5),
    );
    let mut weights: Vec<Weight> = weights
        .iter()
        .map(|text| weight(text))
        .collect::<Option<_>>()
        .ok_or("a weight is NAME=START~STEP")?;
    let separator = if agent.contains(':') { ',' } else { ':' };
    for round in 0..rounds {
        let signs = Vec::from_iter(weights.iter().map(|_| [-1.0, 1.0][rng.below(2)]));
        let player = |way: f64| {
            let spec = format!(
                "{agent}{separator}{}",
                options(&weights, signs.iter().map(|sign| way * sign))
            );
            Ok::<_, Box<dyn Error>>(catalogue.agent(&game, &Spec::parse(&spec)?)?.player())
        };
        let lead = lead(&game, [player(1.0)?, player(-1.0)?], round)?;
        let rate = RATES[0] + (RATES[1] - RATES[0]) * round as f64 / rounds as f64;
        for (own, sign) in weights.iter_mut().zip(signs) {
            own.value += rate * f64::from(lead) * sign * own.step;
        }
    }
    println!("{}", options(&weights, std::iter::repeat(0.0)));
    Ok(())
}
