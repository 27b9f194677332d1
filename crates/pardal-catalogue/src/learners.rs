//! Networks and their trainers, for whichever type a game has.

use std::sync::Arc;

use pardal_core::{AgentHandle, Game, GameHandle, Options, Result, Spec, SpecError};
use pardal_learn::{MANUAL, Network, Recipe, Trainer};

use crate::catalogue::{Catalogue, GameType};

/// `pardal-learn` as it is compiled for one type of game.
#[derive(Clone, Copy)]
pub(crate) struct Learner {
    pub(crate) game_type: GameType,
    agent: fn(&GameHandle, Arc<Network>, &mut Options<'_>) -> Result<AgentHandle, SpecError>,
    trainer: fn(&GameHandle, &Recipe) -> Result<Trainer>,
}

impl Learner {
    pub(crate) fn of<G: Game>() -> Learner {
        Learner {
            game_type: GameType::of::<G>(),
            agent: pardal_learn::configure::<G>,
            trainer: Trainer::new::<G>,
        }
    }
}

impl Catalogue {
    fn learner(&self, game: &GameHandle) -> Result<&Learner, SpecError> {
        let found = self
            .learners
            .iter()
            .find(|learner| (learner.game_type.holds)(game));
        found.ok_or_else(|| {
            SpecError::new(format!(
                "networks are for the games of Pardal and those in Rust, and `{}` is neither",
                game.label()
            ))
        })
    }

    /// The agent of a spec whose name is the path of a network.
    pub(crate) fn network(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        let mut options = Options::new(spec, MANUAL)?;
        let loaded = pardal_files::load_spec(spec)?;
        let network = Network::from_bytes(loaded.content().map_or(&[], |bytes| bytes), game)
            .map_err(|error| SpecError::new(format!("cannot play {}: {error}", spec.name())))?;
        (self.learner(game)?.agent)(game, Arc::new(network), &mut options)
    }

    /// A trainer for `game`, with a network that has learned nothing yet.
    pub fn trainer(&self, game: &GameHandle, recipe: &Recipe) -> Result<Trainer> {
        (self.learner(game)?.trainer)(game, recipe)
    }
}
