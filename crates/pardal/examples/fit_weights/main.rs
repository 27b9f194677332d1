//! Fits the weights of a hunt's `positional` evaluation by logistic regression, and prints them as
//! options. The results come from the solver, or else from the games of an agent:
//!
//! ```text
//! cargo run --release --example fit_weights -- leopards-large
//! cargo run --release --example fit_weights -- bagh-chal alphabeta:nodes=1500
//! ```

mod regression;
mod samples;

use std::error::Error;

use pardal::Catalogue;
use pardal::pardal_core::{AgentHandle, Control, Game, GameHandle, Spec};
use pardal::pardal_leopards::{FileHunt, Hunt};

fn main() -> Result<(), Box<dyn Error>> {
    let (catalogue, mut arguments) = (Catalogue::standard(), std::env::args().skip(1));
    let game = arguments
        .next()
        .ok_or("give a hunt, and an agent if it is to play")?;
    let game = catalogue.game(&Spec::parse(&game)?)?;
    let agent = match arguments.next() {
        Some(agent) => Some(catalogue.agent(&game, &Spec::parse(&agent)?)?),
        None => game.board().prepare(&Control::default()).map(|()| None)?,
    };
    let options =
        fit::<Hunt>(&game, agent.as_ref()).or_else(|| fit::<FileHunt>(&game, agent.as_ref()));
    println!("{}", options.ok_or("this is no hunt")?);
    Ok(())
}

fn fit<G: Game>(handle: &GameHandle, agent: Option<&AgentHandle>) -> Option<String> {
    let game = handle.game::<G>()?;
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
    let samples = match agent {
        Some(agent) => samples::played(handle, game, agent)?,
        None => samples::solved(game, &*handle.oracle::<G>()?),
    };
    let rows = samples.iter().map(|(position, result)| {
        let counts = counters
            .iter()
            .map(|counter| f64::from(counter.evaluate(position, evaluation)));
        (counts.collect(), 0.5 + 0.5 * f64::from(*result))
    });
    // At its scale an evaluation means odds of three to one.
    let unit = f64::from(game.scale(evaluation)) / 3f64.ln();
    let weights = names
        .iter()
        .zip(regression::regress(&rows.collect::<Vec<_>>()));
    let options =
        weights.map(|((name, _), weight)| format!("w-{name}={}", (weight * unit).round() as i32));
    Some(options.collect::<Vec<_>>().join(","))
}
