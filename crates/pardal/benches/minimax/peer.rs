//! The `minimax` crate's searches, wrapped around our own rules and evaluation. That crate assumes
//! that the sides alternate, so it cannot play the games with picks.

use std::marker::PhantomData;
use std::time::Duration;

use minimax::{
    IterativeOptions, IterativeSearch, MCTSOptions, MonteCarloTreeSearch, Strategy, Winner,
};
use pardal_core::{Game, plain};

/// A game, and what its evaluation is divided by to fit the peer's 16 bits.
pub struct Rules<G> {
    pub game: G,
    pub divisor: i32,
}

pub struct State<G: Game> {
    pub rules: &'static Rules<G>,
    pub position: G::Position,
}

impl<G: Game> Clone for State<G> {
    fn clone(&self) -> Self {
        State { ..*self }
    }
}

pub struct Wrapped<G>(PhantomData<fn(G)>);

impl<G: Game> minimax::Game for Wrapped<G> {
    type S = State<G>;
    type M = G::Move;

    fn generate_moves(state: &State<G>, moves: &mut Vec<G::Move>) -> Option<Winner> {
        state.rules.game.moves(&state.position, moves);
        if moves.is_empty() {
            Self::get_winner(state)
        } else {
            None
        }
    }

    fn apply(state: &mut State<G>, chosen: G::Move) -> Option<State<G>> {
        let position = plain::after(&state.rules.game, &state.position, chosen);
        Some(State { position, ..*state })
    }

    fn get_winner(state: &State<G>) -> Option<Winner> {
        let game = &state.rules.game;
        Some(
            match game
                .outcome(&state.position)?
                .sign(game.turn(&state.position).side())
            {
                0 => Winner::Draw,
                1 => Winner::PlayerToMove,
                _ => Winner::PlayerJustMoved,
            },
        )
    }

    fn zobrist_hash(state: &State<G>) -> u64 {
        let key = state.rules.game.key(&state.position, 0);
        pardal_core::Rng::new(key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9))
            .word()
    }
}

impl<G: Game> minimax::Evaluator for Wrapped<G> {
    type G = Wrapped<G>;

    fn evaluate(&self, state: &State<G>) -> i16 {
        (state.rules.game.evaluate(&state.position, 0) / state.rules.divisor) as i16
    }
}

/// How long the peer searches.
#[derive(Clone, Copy)]
pub enum Limit {
    /// Plies for alpha-beta, iterations for MCTS.
    Count(u32),
    Time(Duration),
}

/// Its iterative deepening, with the default options but for the size of the table.
pub fn alphabeta<G: Game>(limit: Limit, megabytes: usize) -> IterativeSearch<Wrapped<G>> {
    let options = IterativeOptions::new().with_table_byte_size(megabytes << 20);
    let mut search = IterativeSearch::new(Wrapped(PhantomData), options);
    match limit {
        Limit::Count(depth) => search.set_max_depth(depth as u8),
        Limit::Time(time) => search.set_timeout(time),
    }
    search
}

/// Its MCTS on one thread, with playouts that go on to the end of the game as ours do.
pub fn mcts<G: Game>(limit: Limit) -> MonteCarloTreeSearch<Wrapped<G>> {
    let options = MCTSOptions::default()
        .with_num_threads(1)
        .with_max_rollout_depth(u32::MAX);
    let mut search = MonteCarloTreeSearch::new(options);
    match limit {
        Limit::Count(iterations) => search.set_max_rollouts(iterations),
        Limit::Time(time) => search.set_timeout(time),
    }
    search
}
