//! The `perfect` agent, which plays a move that keeps the solved value.
//!
//! Its choice is defined by exact values, the seat's generator and the opening book alone. So neither
//! caches, nor threads, nor a faster solver can change its games.

mod caution;
mod placing;

use std::sync::Arc;

use pardal_core::{
    Agent, AgentHandle, Error, Forfeit, Game, GameHandle, Manual, OptionManual, Options, Oracle,
    Result, Seat, Side, SpecError, Turn, Value, plain,
};
use pardal_leopards::FileHunt;
use pardal_pentomino::Pentomino;

/// The agent's name and options.
pub const MANUAL: Manual = Manual::new(
    "perfect",
    "A move that keeps the solved value; in the hunts the quickest win and the slowest loss",
    &[
        OptionManual::new(
            "epsilon",
            "0",
            "the chance of a random move instead, from 0 to 1",
        ),
        OptionManual::later(
            "nodes",
            "0",
            "if not 0, alpha-beta with so many nodes chooses among those moves",
        ),
    ],
);

/// Makes the search that chooses among the moves which keep the value, from its number of nodes.
pub type Adviser<G> = fn(&G, u32) -> Box<dyn Agent<G>>;

/// The agent for any game with an oracle: a seeded choice among the moves of best value.
pub fn configure<G: Game>(
    handle: &GameHandle,
    options: &mut Options<'_>,
    adviser: Adviser<G>,
) -> Result<AgentHandle, SpecError> {
    match handle.game::<FileHunt>() {
        Some(_) => Perfect::handle(handle, options, best_known_move::<G>, adviser),
        None => Perfect::handle(handle, options, best_move::<G>, adviser),
    }
}

/// The agent for a game whose oracle searches, so that solving every move would take too long.
pub fn configure_searched<G: Game>(
    handle: &GameHandle,
    options: &mut Options<'_>,
    adviser: Adviser<G>,
) -> Result<AgentHandle, SpecError> {
    let (agent, game) = (
        Perfect::handle(handle, options, first_keeping_move::<G>, adviser)?,
        handle.clone(),
    );
    Ok(agent.with_caution(move |_, plies| {
        let reach = game.reach().ok().filter(|reach| plies < reach.bearable)?;
        Some(caution::words(
            game.label(),
            "an early position",
            reach.quick as usize,
        ))
    }))
}

/// The same for the pentomino games, which have a book.
pub fn configure_pentomino(
    handle: &GameHandle,
    game: &Pentomino,
    options: &mut Options<'_>,
    adviser: Adviser<Pentomino>,
) -> Result<AgentHandle, SpecError> {
    let game = game.clone();
    let agent = Perfect::handle(handle, options, placing::winning_move, adviser)?;
    let name = handle.identity().to_owned();
    Ok(agent.with_caution(move |side, plies| caution::caution(&game, &name, side, plies)))
}

type Strategy<G> = fn(&dyn Oracle<G>, Turn<'_, G>) -> Result<<G as Game>::Move>;

struct Perfect<G: Game> {
    oracle: Arc<dyn Oracle<G>>,
    epsilon: f64,
    strategy: Strategy<G>,
    adviser: Option<Box<dyn Agent<G>>>,
}

impl<G: Game> Perfect<G> {
    fn handle(
        game: &GameHandle,
        options: &mut Options<'_>,
        strategy: Strategy<G>,
        adviser: Adviser<G>,
    ) -> Result<AgentHandle, SpecError> {
        let epsilon = options.real("epsilon", 0.0..=1.0)?;
        let (nodes, handle) = (options.integer("nodes", 0..=1_000_000_000)?, game.clone());
        let unsolved = || options.error(&format!("`{}` has no solver", game.label()));
        let oracle = game.oracle::<G>().ok_or_else(unsolved)?;
        let make = move || Perfect {
            oracle: Arc::clone(&oracle),
            epsilon,
            strategy,
            adviser: handle
                .game()
                .filter(|_| nodes > 0)
                .map(|rules| adviser(rules, nodes)),
        };
        Ok(AgentHandle::new(&options.identity(), make).with_oracle())
    }
}

impl<G: Game> Agent<G> for Perfect<G> {
    fn begin(&mut self, game: &G, seat: Seat, seed: u64) {
        (self.adviser.iter_mut()).for_each(|adviser| adviser.begin(game, seat, seed));
    }

    fn nodes(&self) -> u64 {
        self.adviser.as_ref().map_or(0, |adviser| adviser.nodes())
    }

    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        if turn.rng.fraction() < self.epsilon {
            return Ok(turn.game.random_move(turn.position, turn.rng));
        }
        let failure = |error: Error| Forfeit::by_machine(error.to_string());
        // Earlier, the value of every move would take too long.
        let is_cheap = || turn.depth() >= self.oracle.reach().cheap as usize;
        let Some(adviser) = self.adviser.as_mut().filter(|_| is_cheap()) else {
            return (self.strategy)(&*self.oracle, turn).map_err(failure);
        };
        let keeping = best_moves(&*self.oracle, &turn, by_winner).map_err(failure)?;
        let mut turn = turn;
        turn.among = &keeping;
        adviser.choose(turn)
    }
}

fn best_move<G: Game>(oracle: &dyn Oracle<G>, turn: Turn<'_, G>) -> Result<G::Move> {
    best_by(oracle, turn, Value::rank)
}

/// The first move in a seeded order that keeps the value; early in the game, the oracle's own.
fn first_keeping_move<G: Game>(oracle: &dyn Oracle<G>, turn: Turn<'_, G>) -> Result<G::Move> {
    let (game, position, control) = (turn.game, turn.position, turn.control);
    let (winner, mut moves) = (
        oracle.value(position, control)?.winner,
        plain::moves(game, position),
    );
    turn.rng.shuffle(&mut moves);
    if winner == Some(game.turn(position).side().other()) {
        return Ok(moves[0]);
    }
    if turn.depth() < oracle.reach().quick as usize {
        return Ok(oracle.best(game, position, control)?.1);
    }
    for chosen in moves {
        if oracle
            .value(&plain::after(game, position, chosen), control)?
            .winner
            == winner
        {
            return Ok(chosen);
        }
    }
    unreachable!("some move keeps the value")
}

/// Where a position has no distance, any move that keeps its winner will do: also the last drop of
/// a large hunt, after which there are distances.
fn best_known_move<G: Game>(oracle: &dyn Oracle<G>, turn: Turn<'_, G>) -> Result<G::Move> {
    match oracle.value(turn.position, turn.control)?.plies {
        Some(_) => best_move(oracle, turn),
        None => best_by(oracle, turn, by_winner),
    }
}

fn by_winner(value: Value, side: Side) -> i64 {
    value.sign(side).into()
}

type Rank = fn(Value, Side) -> i64;

fn best_by<G: Game>(oracle: &dyn Oracle<G>, turn: Turn<'_, G>, rank: Rank) -> Result<G::Move> {
    let best = best_moves(oracle, &turn, rank)?;
    Ok(best[turn.rng.below(best.len())])
}

fn best_moves<G: Game>(
    oracle: &dyn Oracle<G>,
    turn: &Turn<'_, G>,
    rank: Rank,
) -> Result<Vec<G::Move>> {
    let (game, position) = (turn.game, turn.position);
    let values = oracle.each_move(game, position, turn.control)?.into_iter();
    let ranks = Vec::from_iter(values.map(|value| rank(value, game.turn(position).side())));
    let (best, moves) = (ranks.iter().max(), plain::moves(game, position).into_iter());
    let kept = moves.zip(&ranks).filter(|&(_, rank)| Some(rank) == best);
    Ok(kept.map(|(chosen, _)| chosen).collect())
}
