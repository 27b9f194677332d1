//! Asks an agent for single moves.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use pardal_core::{AgentHandle, Board, Forfeit, GameHandle, Player, Seed};
use pardal_tournament::catch_panic;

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
        catch_panic(|| {
            let (mut player, mut board) = (agent.player(), board.clone());
            if let Some(stop) = &self.stop {
                player.stop_when(Arc::clone(stop));
            }
            player.begin(&board, board.turn(), seed);
            player.play(&mut board)?;
            Ok((board.last_move().unwrap_or_default(), player))
        })
    }
}
