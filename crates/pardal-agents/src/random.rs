//! The agent that plays any legal move.

use pardal_core::{Agent, AgentHandle, Forfeit, Game, Manual, Options, Turn};

pub(crate) const MANUAL: Manual = Manual::new("random", "A uniformly random legal move", &[]);

pub(crate) fn configure<G: Game>(options: &Options<'_>) -> AgentHandle {
    AgentHandle::new::<G, _>(&options.identity(), || Random).instant()
}

struct Random;

impl<G: Game> Agent<G> for Random {
    #[inline]
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Ok(turn.game.random_move(turn.position, turn.rng))
    }
}
