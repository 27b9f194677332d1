//! A network as an agent.

use std::sync::Arc;

use pardal_agents::Budget;
use pardal_core::{
    Agent, AgentHandle, Estimate, Findings, Forfeit, Game, GameHandle, Manual, OptionManual,
    Options, SpecError, Turn,
};

use crate::Network;
use crate::search::{Appraiser, Lens, Search};

/// The options that may follow the path of a network's file.
pub const MANUAL: Manual = Manual::new(
    "PATH.safetensors",
    "A network from `pardal train`, with a search that it guides",
    &[
        OptionManual::new(
            "simulations",
            "100",
            "positions a move, until the tree is full at 500,000 or fewer; 0 for the bare policy",
        ),
        Budget::MS,
        OptionManual::new("c", "1.5", "the exploration constant, 0 to 100"),
    ],
);

const MOST_SIMULATIONS_BETWEEN_LOOKS: u64 = 16;

/// The agent that plays `game` with `network`, which was read for it, and these options.
pub fn configure<G: Game>(
    game: &GameHandle,
    network: Arc<Network>,
    options: &mut Options<'_>,
) -> Result<AgentHandle, SpecError> {
    let budget = match options.one_of(&["simulations", "ms"])? {
        "ms" => Budget::read(options, "ms")?,
        count => Budget::Count(options.integer(count, 0..=1_000_000_000)?.into()),
    };
    let exploration = options.real("c", 0.0..=100.0)? as f32;
    let identity = options
        .identity()
        .replacen(MANUAL.name, &network.identity(), 1);
    let lens = Lens::of(game);
    let handle = AgentHandle::new(&identity, move || Learned::<G> {
        search: Search::new(
            Appraiser::new(Arc::clone(&network), lens.clone()),
            exploration,
        ),
        budget,
        has_searched: false,
        simulations: 0,
    });
    Ok(handle.with_timed(budget.is_timed()))
}

struct Learned<G: Game> {
    search: Search<G>,
    budget: Budget,
    has_searched: bool,
    simulations: u64,
}

impl<G: Game> Agent<G> for Learned<G> {
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let (game, position, search) = (turn.game, turn.position, &mut self.search);
        let mut meter = self.budget.start(MOST_SIMULATIONS_BETWEEN_LOOKS, turn.stop);
        search.judge.turn_board(turn.rng);
        search.start(game, position);
        self.has_searched = true;
        if self.budget != Budget::Count(0) && game.count_moves(position) > 1 {
            search.take_any_win(game, position);
            while !search.is_over() && !meter.is_spent() {
                search.make_room(game).map_err(|_| {
                    Forfeit::by_machine(format!(
                        "the memory ran out after {} simulations",
                        meter.spent
                    ))
                })?;
                search.simulate(game, position);
                meter.spent += 1;
            }
        }
        self.simulations += meter.spent;
        Ok(search.best_move())
    }

    fn nodes(&self) -> u64 {
        self.simulations
    }

    fn estimate(&self) -> Option<Estimate> {
        self.has_searched.then(|| self.search.estimate())
    }

    fn findings(&self, _game: &G) -> Option<Findings<G::Move>> {
        self.has_searched.then(|| self.search.findings())
    }
}
