//! The alpha-beta agent.

mod findings;
mod order;
mod quiescence;
mod root;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use pardal_core::{
    Agent, AgentHandle, Estimate, Findings, Forfeit, Game, MAX_EVALUATION, Manual, Mend,
    OptionManual, Options, Seat, Side, SpecError, Turn,
};
use root::Root;
use search::{Memory, Search};

use crate::Parts;
use crate::budget::{Budget, read_memory};
use crate::judge::{EVAL, Judge, WEIGHTS};

pub(crate) const MANUAL: Manual = Manual::new(
    "alphabeta",
    "Iterative-deepening alpha-beta with a transposition table",
    &[
        OptionManual::new("depth", "3", "plies to look ahead, 1 to 200"),
        OptionManual::new("nodes", "", "or positions to search a move, up to 1e9"),
        Budget::MS,
        EVAL,
        WEIGHTS,
        OptionManual::later(
            "quiescence",
            "false",
            "whether to follow captures beyond the last ply",
        ),
        OptionManual::later(
            "table",
            "exact",
            "exact, or deeper to use values from deeper searches",
        ),
        OptionManual::later(
            "width",
            "all",
            "how many of a position's best-looking moves to search: all, or up to 10000",
        ),
        OptionManual::new(
            "memory",
            "64",
            "the most megabytes for the table, up to 16384",
        ),
    ],
);

const FALSE_LOSS: Mend = Mend {
    release: "0.2.0",
    fault: "it could play a move that it had just proved losing",
};

const MAX_DEPTH: u8 = 200;

/// Some microseconds of search.
const MOST_NODES_BETWEEN_LOOKS: u64 = 1024;

#[derive(Clone, Copy, Debug)]
enum Limit {
    Depth(u8),
    Budget(Budget),
}

/// The options that change what a position is worth at a depth.
#[derive(Clone, Copy, Debug, Default)]
struct Style {
    quiescence: bool,
    uses_deeper: bool,
    width: Option<usize>,
}

impl Style {
    /// Whether no more moves are tried once so many have given this score. A loss needs them all, so that every
    /// result that the search finds is real.
    #[inline(always)]
    fn has_enough(self, tried: usize, score: i32) -> bool {
        self.width
            .is_some_and(|width| tried >= width && score >= -MAX_EVALUATION)
    }

    /// The table's key to a position that is searched to `depth`.
    #[inline(always)]
    fn key<G: Game>(self, game: &G, position: &G::Position, depth: u8) -> u128 {
        let beyond = u32::from(self.quiescence) * quiescence::MAX_PLIES;
        game.key(position, u32::from(depth) + beyond)
    }
}

pub(crate) fn configure<G: Game>(
    game: &G,
    options: &mut Options<'_>,
    parts: &Parts<G>,
) -> Result<AgentHandle, SpecError> {
    let limit = match options.one_of(&["depth", "nodes", "ms"])? {
        "depth" => Limit::Depth(options.integer("depth", 1..=MAX_DEPTH.into())? as u8),
        key => Limit::Budget(Budget::read(options, key)?),
    };
    let judge = Judge::read(game, options, parts)?;
    let style = Style {
        quiescence: options.flag("quiescence")?,
        uses_deeper: options.choice("table", &["exact", "deeper"])? == 1,
        width: (options.integer_or("width", "all", 1..=10_000)?).map(|width| width as usize),
    };
    let memory = read_memory(options)?;
    let handle = AgentHandle::new(&options.identity(), move || {
        AlphaBeta::new(limit, Arc::clone(&judge), style, memory)
    });
    Ok(match limit {
        Limit::Depth(_) => handle,
        Limit::Budget(budget) => handle.with_timed(budget.is_timed()).with_mend(FALSE_LOSS),
    })
}

/// Alpha-beta with so many nodes a move and its default options, for another agent to consult.
pub fn adviser<G: Game>(game: &G, nodes: u32) -> Box<dyn Agent<G>> {
    let (limit, judge) = (
        Limit::Budget(Budget::Count(nodes.into())),
        Judge::new(game, 0),
    );
    Box::new(AlphaBeta::new(
        limit,
        Arc::new(judge),
        Style::default(),
        64 << 20,
    ))
}

struct AlphaBeta<G: Game> {
    limit: Limit,
    judge: Arc<Judge<G>>,
    style: Style,
    memory: Memory<G::Move>,
    /// The root of the last search, and the side on turn there.
    root: Option<Root<G>>,
    side: Side,
    nodes: u64,
}

impl<G: Game> AlphaBeta<G> {
    fn new(limit: Limit, judge: Arc<Judge<G>>, style: Style, bytes: usize) -> Self {
        AlphaBeta {
            limit,
            judge,
            style,
            memory: Memory::new(bytes),
            root: None,
            side: Side::First,
            nodes: 0,
        }
    }
}

impl<G: Game> Agent<G> for AlphaBeta<G> {
    fn begin(&mut self, _game: &G, _seat: Seat, _seed: u64) {
        self.memory.forget();
    }

    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let budget = match self.limit {
            Limit::Depth(_) => Budget::Count(u64::MAX),
            Limit::Budget(budget) => budget,
        };
        let mut search = Search {
            game: self.judge.rules(turn.game),
            judge: &self.judge,
            style: self.style,
            meter: budget.start(MOST_NODES_BETWEEN_LOOKS, turn.stop),
            memory: &mut self.memory,
        };
        self.side = turn.game.turn(turn.position).side();
        let root = self.root.get_or_insert_with(|| Root::new(*turn.position));
        // A spent budget leaves the best move so far in front.
        let _ = root
            .start(&mut search, turn.position, turn.among, turn.rng)
            .and_then(|()| match self.limit {
                Limit::Depth(depth) => root.search_to(&mut search, depth),
                Limit::Budget(_) => root.search_on(&mut search),
            });
        search.memory.shortage.take().map_or(Ok(()), Err)?;
        root.avoid_loss();
        self.nodes += search.meter.spent;
        Ok(root.rivals[0].chosen)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn estimate(&self) -> Option<Estimate> {
        Some(self.estimate_of(self.root.as_ref()?, 0))
    }

    fn findings(&self, game: &G) -> Option<Findings<G::Move>> {
        Some(self.findings_of(self.judge.rules(game), self.root.as_ref()?))
    }
}
