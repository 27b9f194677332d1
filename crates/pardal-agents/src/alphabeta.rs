//! The alpha-beta agent.

mod order;
mod root;
mod search;
mod table;
#[cfg(test)]
mod tests;

use pardal_core::{
    Agent, AgentHandle, Forfeit, Game, Manual, OptionManual, Options, Rng, Seat, SpecError, Turn,
};

use crate::budget::{Budget, MS, read_memory};
use crate::built_in::EVAL;
use root::Root;
use search::{Memory, Search};

pub(crate) const MANUAL: Manual = Manual::new(
    "alphabeta",
    "Iterative-deepening alpha-beta with a transposition table",
    &[
        OptionManual::new("depth", "3", "plies to look ahead, 1 to 200"),
        OptionManual::new("nodes", "", "or positions to search a move, up to 1e9"),
        MS,
        EVAL,
        OptionManual::new(
            "memory",
            "64",
            "the most megabytes for the table, up to 16384",
        ),
    ],
);

const MAX_DEPTH: u8 = 200;

/// Some microseconds of search.
const NODES_BETWEEN_CLOCK_READINGS: u64 = 1024;

#[derive(Clone, Copy, Debug)]
enum Limit {
    Depth(u8),
    Budget(Budget),
}

pub(crate) fn configure<G: Game>(
    game: &G,
    options: &mut Options<'_>,
) -> Result<AgentHandle, SpecError> {
    let limit = match options.one_of(&["depth", "nodes", "ms"])? {
        "depth" => Limit::Depth(options.integer("depth", 1..=MAX_DEPTH.into())? as u8),
        key => Limit::Budget(Budget::read(options, key)?),
    };
    let evaluation = options.choice("eval", game.evaluations())?;
    let memory = read_memory(options)?;
    let handle = AgentHandle::new(&options.identity(), move || {
        AlphaBeta::<G>::new(limit, evaluation, memory)
    });
    Ok(handle.with_timed(matches!(limit, Limit::Budget(Budget::Time(_)))))
}

struct AlphaBeta<G: Game> {
    limit: Limit,
    evaluation: usize,
    memory: Memory<G::Move>,
    nodes: u64,
}

impl<G: Game> AlphaBeta<G> {
    fn new(limit: Limit, evaluation: usize, bytes: usize) -> Self {
        AlphaBeta {
            limit,
            evaluation,
            memory: Memory::new(bytes),
            nodes: 0,
        }
    }

    /// The best move, and its value as [`plain::minimax`](pardal_core::plain::minimax) gives it.
    fn best(&mut self, game: &G, position: &G::Position, rng: &mut Rng) -> (G::Move, i32) {
        let budget = match self.limit {
            Limit::Depth(_) => Budget::Count(u64::MAX),
            Limit::Budget(budget) => budget,
        };
        let meter = budget.start(NODES_BETWEEN_CLOCK_READINGS);
        let mut search = Search {
            game,
            evaluation: self.evaluation,
            meter,
            memory: &mut self.memory,
        };
        let mut root = Root::new(&mut search, position, rng);
        // A spent budget leaves the best move so far in front.
        let _ = match self.limit {
            Limit::Depth(depth) => root.search_to(&mut search, depth),
            Limit::Budget(_) => root.search_on(&mut search),
        };
        self.nodes += search.meter.spent;
        root.best()
    }
}

impl<G: Game> Agent<G> for AlphaBeta<G> {
    fn begin(&mut self, _game: &G, _seat: Seat, _seed: u64) {
        self.memory.forget();
    }

    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Ok(self.best(turn.game, turn.position, turn.rng).0)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
