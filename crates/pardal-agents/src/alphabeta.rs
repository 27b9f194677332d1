//! The alpha-beta agent: iterative deepening at the root.

mod search;
mod table;
#[cfg(test)]
mod tests;

use pardal_core::{
    Agent, AgentHandle, Forfeit, Game, MAX_EVALUATION, Manual, OptionManual, Options, Rng, Seat,
    SpecError, Turn,
};

use crate::budget::{Budget, MS, read_memory};
use crate::built_in::EVAL;
use search::{INFINITY, Memory, Search, Spent};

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

/// A few microseconds of search.
const NODES_BETWEEN_CLOCK_READINGS: u64 = 1024;

#[derive(Clone, Copy, Debug)]
struct Settings {
    depth: u8,
    budget: Budget,
    evaluation: usize,
    memory: usize,
}

pub(crate) fn configure<G: Game>(
    game: &G,
    options: &mut Options<'_>,
) -> Result<AgentHandle, SpecError> {
    let (depth, budget) = match options.one_of(&["depth", "nodes", "ms"])? {
        "depth" => (
            options.integer("depth", 1..=MAX_DEPTH.into())? as u8,
            Budget::Count(u64::MAX),
        ),
        key => (MAX_DEPTH, Budget::read(options, key)?),
    };
    let settings = Settings {
        depth,
        budget,
        evaluation: options.choice("eval", game.evaluations())?,
        memory: read_memory(options)?,
    };
    let handle = AgentHandle::new(&options.identity(), move || AlphaBeta::<G>::new(settings));
    Ok(handle.with_timed(budget.is_timed()))
}

struct AlphaBeta<G: Game> {
    settings: Settings,
    memory: Memory<G::Move>,
    nodes: u64,
}

/// A legal move of the position searched.
#[derive(Clone, Copy, Debug)]
struct Candidate<M> {
    chosen: M,
    /// Among moves of equal value the lowest lot is played, in whatever order they are searched.
    lot: usize,
    /// The value of the best move, and an upper bound on that of any other.
    score: i32,
}

impl<G: Game> AlphaBeta<G> {
    fn new(settings: Settings) -> Self {
        AlphaBeta {
            settings,
            memory: Memory::new(settings.memory),
            nodes: 0,
        }
    }

    fn best(&mut self, game: &G, position: &G::Position, rng: &mut Rng) -> Candidate<G::Move> {
        let Settings {
            depth,
            budget,
            evaluation,
            ..
        } = self.settings;
        let mut meter = budget.start(NODES_BETWEEN_CLOCK_READINGS);
        let mut candidates = one_ply_deep(game, position, evaluation, rng);
        meter.spent += candidates.len() as u64;
        let mut search = Search {
            game,
            evaluation,
            meter,
            memory: &mut self.memory,
        };
        for depth in 2..=depth {
            // A deeper search cannot change a result in sight, nor the moves that reach it.
            let settled = candidates.len() == 1 || candidates[0].score.abs() > MAX_EVALUATION;
            if settled || deepen(&mut search, position, &mut candidates, depth).is_err() {
                break;
            }
        }
        self.nodes += search.meter.spent;
        candidates[0]
    }
}

/// The legal moves with their lots and scores, the best first.
fn one_ply_deep<G: Game>(
    game: &G,
    position: &G::Position,
    evaluation: usize,
    rng: &mut Rng,
) -> Vec<Candidate<G::Move>> {
    let (mut moves, mut scores) = (Vec::new(), Vec::new());
    game.moves(position, &mut moves);
    game.scores(position, evaluation, &mut scores);
    let mut lots: Vec<usize> = (0..moves.len()).collect();
    rng.shuffle(&mut lots);
    let mut candidates: Vec<_> = (moves.into_iter().zip(scores).zip(lots))
        .map(|((chosen, score), lot)| Candidate {
            chosen,
            lot,
            score: search::delayed(score, 1),
        })
        .collect();
    candidates.sort_unstable_by_key(|candidate| (-candidate.score, candidate.lot));
    candidates
}

/// Searches every candidate to `depth`. The best so far is always first, so a search that is cut
/// short still gains from the moves that it finished.
fn deepen<G: Game>(
    search: &mut Search<'_, G>,
    position: &G::Position,
    candidates: &mut [Candidate<G::Move>],
    depth: u8,
) -> Result<(), Spent> {
    candidates[0].score = search.root_move(position, candidates[0].chosen, depth, -INFINITY)?;
    for index in 1..candidates.len() {
        let (best, rival) = (candidates[0], &mut candidates[index]);
        let to_beat = best.score - i32::from(rival.lot < best.lot);
        rival.score = search.root_move(position, rival.chosen, depth, to_beat)?;
        if rival.score > to_beat {
            candidates[..=index].rotate_right(1);
        }
    }
    Ok(())
}

impl<G: Game> Agent<G> for AlphaBeta<G> {
    fn begin(&mut self, _game: &G, _seat: Seat, _seed: u64) {
        self.memory.forget();
    }

    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Ok(self.best(turn.game, turn.position, turn.rng).chosen)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
