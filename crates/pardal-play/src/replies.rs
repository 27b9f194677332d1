//! Asks an agent for single moves.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use pardal_core::{AgentHandle, Board, Forfeit, GameHandle, Player, Seed};
use pardal_tournament::internal::one_move;

/// The moves of agents in one person's game. Each ply has its own seed, so that an undo or a hint
/// changes no later choice.
pub struct Replies {
    pub(crate) game: GameHandle,
    seed: u64,
    stop: Option<Arc<AtomicBool>>,
}

impl Replies {
    /// The replies that `seed` gives in `game`.
    pub fn new(game: &GameHandle, seed: u64) -> Replies {
        Replies {
            game: game.clone(),
            seed,
            stop: None,
        }
    }

    /// See [`Player::stop_when`].
    #[must_use]
    pub fn with_stop(self, flag: Arc<AtomicBool>) -> Replies {
        let stop = Some(flag);
        Replies { stop, ..self }
    }

    /// The move of a new instance of a [prepared](AgentHandle::prepare) agent on an unfinished board,
    /// and that instance.
    pub fn ask(&self, agent: &AgentHandle, board: &Board) -> Result<(String, Player), Forfeit> {
        let streams = Seed::new(self.seed, &["play", self.game.identity(), agent.identity()]);
        let [seed] = streams.words(board.plies() as u64);
        let (player, after) = one_move(agent, board, seed, self.stop.as_ref())?;
        Ok((after.last_move().unwrap_or_default(), player))
    }
}
