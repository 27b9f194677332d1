//! The `perfect` agent, which plays a move that keeps the solved value.
//!
//! Its choice is defined by exact values, the seat's generator and the opening book alone. So neither
//! caches, nor threads, nor a faster solver can change its games.

mod caution;
mod placing;

use std::sync::Arc;

use pardal_core::{
    Agent, AgentHandle, Forfeit, Game, GameHandle, Manual, OptionManual, Options, Oracle, Result,
    Side, SpecError, Turn, Value, plain,
};
use pardal_leopards::FileHunt;
use pardal_pentomino::Pentomino;

/// The agent's name and options.
pub const MANUAL: Manual = Manual::new(
    "perfect",
    "A move that keeps the solved value; in the hunts the quickest win and the slowest loss",
    &[OptionManual::new(
        "epsilon",
        "0",
        "the chance of a random move instead, from 0 to 1",
    )],
);

/// The agent for any game with an oracle: a seeded choice among the moves of best value.
pub fn configure<G: Game>(
    handle: &GameHandle,
    _game: &G,
    options: &mut Options<'_>,
) -> Result<AgentHandle, SpecError> {
    match handle.game::<FileHunt>() {
        Some(_) => Perfect::handle(handle, options, best_known_move::<G>),
        None => Perfect::handle(handle, options, best_move::<G>),
    }
}

/// The agent for the placement games, where solving every move would take too long.
pub fn configure_pentomino(
    handle: &GameHandle,
    game: &Pentomino,
    options: &mut Options<'_>,
) -> Result<AgentHandle, SpecError> {
    let game = game.clone();
    let agent = Perfect::handle(handle, options, placing::winning_move)?;
    let name = handle.identity().to_owned();
    Ok(agent.with_caution(move |side, plies| caution::caution(&game, &name, side, plies)))
}

type Strategy<G> = fn(&dyn Oracle<G>, Turn<'_, G>) -> Result<<G as Game>::Move>;

struct Perfect<G: Game> {
    oracle: Arc<dyn Oracle<G>>,
    epsilon: f64,
    strategy: Strategy<G>,
}

impl<G: Game> Perfect<G> {
    fn handle(
        game: &GameHandle,
        options: &mut Options<'_>,
        strategy: Strategy<G>,
    ) -> Result<AgentHandle, SpecError> {
        let epsilon = options.real("epsilon", 0.0..=1.0)?;
        let unsolved = || options.error(&format!("`{}` has no solver", game.label()));
        let oracle = game.oracle::<G>().ok_or_else(unsolved)?;
        let make = move || Perfect {
            oracle: Arc::clone(&oracle),
            epsilon,
            strategy,
        };
        Ok(AgentHandle::new(&options.identity(), make).with_oracle())
    }
}

impl<G: Game> Agent<G> for Perfect<G> {
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        if turn.rng.fraction() < self.epsilon {
            return Ok(turn.game.random_move(turn.position, turn.rng));
        }
        (self.strategy)(&*self.oracle, turn).map_err(|error| Forfeit::by_machine(error.to_string()))
    }
}

fn best_move<G: Game>(oracle: &dyn Oracle<G>, turn: Turn<'_, G>) -> Result<G::Move> {
    best_by(oracle, turn, Value::rank)
}

/// Where a position has no distance, any move that keeps its winner will do: also the last drop of
/// a large hunt, after which there are distances.
fn best_known_move<G: Game>(oracle: &dyn Oracle<G>, turn: Turn<'_, G>) -> Result<G::Move> {
    match oracle.value(turn.position, turn.control)?.plies {
        Some(_) => best_move(oracle, turn),
        None => best_by(oracle, turn, |value, side| value.sign(side).into()),
    }
}

fn best_by<G: Game>(
    oracle: &dyn Oracle<G>,
    turn: Turn<'_, G>,
    rank: fn(Value, Side) -> i64,
) -> Result<G::Move> {
    let Turn {
        game,
        position,
        rng,
        control,
        ..
    } = turn;
    let side = game.turn(position).side();
    let ranks = oracle
        .each_move(game, position, control)?
        .into_iter()
        .map(|value| rank(value, side));
    let mut ranked = Vec::from_iter(ranks.zip(plain::moves(game, position)));
    let best = ranked.iter().map(|&(rank, _)| rank).max();
    ranked.retain(|&(rank, _)| Some(rank) == best);
    Ok(ranked[rng.below(ranked.len())].1)
}
