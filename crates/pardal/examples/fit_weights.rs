//! Fits the weights of a hunt's `positional` evaluation to solved positions, by logistic regression,
//! and prints them as options:
//!
//! ```text
//! cargo run --release --example fit_weights -- leopards-large 0.55 40
//! ```
//!
//! The positions come from seeded games of up to so many plies, in which that share of the moves
//! is random, and the others keep the solved value.

use std::error::Error;

use pardal::Catalogue;
use pardal::pardal_core::{Game, GameHandle, Oracle, Rng, Seed, Side, Spec, plain};
use pardal::pardal_leopards::{FileHunt, Hunt};

const SAMPLES: usize = 60_000;

/// A search evaluates no position this early.
const FIRST_PLY: u32 = 6;

/// Keeps weights small where the counts depend on each other.
const RIDGE: f64 = 3.0;
const NEWTON_STEPS: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let [game, noise, plies] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give a hunt, the share of random moves, and the plies of a game".into());
    };
    let handle = Catalogue::standard().game(&Spec::parse(game)?)?;
    handle.board().prepare()?;
    let (noise, plies) = (noise.parse()?, plies.parse::<u32>()?.max(FIRST_PLY + 1));
    let options =
        fit::<Hunt>(&handle, noise, plies).or_else(|| fit::<FileHunt>(&handle, noise, plies));
    println!("{}", options.ok_or("this is no hunt with a solver")?);
    Ok(())
}

fn fit<G: Game>(handle: &GameHandle, noise: f64, plies: u32) -> Option<String> {
    let (game, oracle) = (handle.game::<G>()?, handle.oracle::<G>()?);
    let evaluation = game
        .evaluations()
        .iter()
        .position(|&name| name == "positional")?;
    let names = game.weights(evaluation);
    // The evaluation is a weighted sum, so a lone weight of 1 gives what it counts.
    let alone = |index| {
        let weights: Vec<i32> = (0..names.len())
            .map(|other| i32::from(other == index))
            .collect();
        game.with_weights(evaluation, &weights)
    };
    let counters: Vec<G> = (0..names.len()).map(alone).collect::<Option<_>>()?;
    let sample = |position: &G::Position| {
        let counts = counters
            .iter()
            .map(|counter| f64::from(counter.evaluate(position, evaluation)));
        let result = oracle.value(position).sign(game.turn(position).side());
        (counts.collect(), 0.5 + 0.5 * f64::from(result))
    };
    let samples: Vec<_> = positions(game, &*oracle, noise, plies)
        .iter()
        .map(sample)
        .collect();
    // At its scale an evaluation means odds of three to one.
    let unit = f64::from(game.scale(evaluation)) / 3f64.ln();
    let weights = names.iter().zip(regress(&samples));
    let options =
        weights.map(|((name, _), weight)| format!("w-{name}={}", (weight * unit).round() as i32));
    Some(options.collect::<Vec<_>>().join(","))
}

/// Some of the games' positions, and of those one random move away, as a search meets both.
fn positions<G: Game>(
    game: &G,
    oracle: &dyn Oracle<G>,
    noise: f64,
    plies: u32,
) -> Vec<G::Position> {
    let (mut positions, mut rng) = (Vec::new(), Seed::new(1, &["fit_weights"]).rng(0));
    for _ in 0..SAMPLES {
        let mut position = game.start();
        for ply in 0..plies {
            if game.outcome(&position).is_some() {
                break;
            }
            let aside = plain::after(game, &position, game.random_move(&position, &mut rng));
            let is_taken = |met: &G::Position| {
                ply >= FIRST_PLY && game.outcome(met).is_none() && rng.below(4) == 0
            };
            positions.extend([position, aside].into_iter().filter(is_taken));
            position = match rng.fraction() < noise {
                true => aside,
                false => sound_step(game, oracle, &position, &mut rng),
            };
        }
        if positions.len() >= SAMPLES {
            break;
        }
    }
    positions
}

/// The position after a random one of the moves that keep the value. A side that is lost, and
/// half of the time any other, also gives nothing away by the `standard` evaluation.
fn sound_step<G: Game>(
    game: &G,
    oracle: &dyn Oracle<G>,
    position: &G::Position,
    rng: &mut Rng,
) -> G::Position {
    let side: Side = game.turn(position).side();
    let value = oracle.value(position).sign(side);
    let moves = plain::moves(game, position).into_iter();
    let mut next: Vec<_> = moves
        .map(|chosen| plain::after(game, position, chosen))
        .collect();
    next.retain(|next| oracle.value(next).sign(side) == value);
    if value < 0 || rng.below(2) == 0 {
        let score = |next: &G::Position| plain::minimax(game, next, 0, side, 1);
        let best = next.iter().map(score).max().unwrap_or(0);
        next.retain(|next| score(next) > best - game.scale(0) / 2);
    }
    next[rng.below(next.len())]
}

/// The weights with which the logistic function of the counts best predicts the results.
fn regress(samples: &[(Vec<f64>, f64)]) -> Vec<f64> {
    let size = samples.first().map_or(0, |(counts, _)| counts.len());
    let mut weights = vec![0.0; size];
    for _ in 0..NEWTON_STEPS {
        // The curvature of the loss, with its slope as a last column.
        let mut rows = vec![vec![0.0; size + 1]; size];
        for (index, row) in rows.iter_mut().enumerate() {
            (row[index], row[size]) = (RIDGE, -RIDGE * weights[index]);
        }
        for (counts, result) in samples {
            let sum: f64 = counts
                .iter()
                .zip(&weights)
                .map(|(count, weight)| count * weight)
                .sum();
            let chance = 1.0 / (1.0 + (-sum).exp());
            for (row, count) in rows.iter_mut().zip(counts) {
                for (cell, other) in row.iter_mut().zip(counts) {
                    *cell += chance * (1.0 - chance) * count * other;
                }
                row[size] += (result - chance) * count;
            }
        }
        for pivot in 0..size {
            let lead: Vec<f64> = rows[pivot]
                .iter()
                .map(|cell| cell / rows[pivot][pivot])
                .collect();
            for row in &mut rows {
                let factor = row[pivot];
                row.iter_mut()
                    .zip(&lead)
                    .for_each(|(cell, lead)| *cell -= factor * lead);
            }
            rows[pivot] = lead;
        }
        weights
            .iter_mut()
            .zip(rows)
            .for_each(|(weight, row)| *weight += row[size]);
    }
    weights
}
