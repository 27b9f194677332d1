//! Networks and their trainers, for whichever type a game has.

use std::sync::Arc;

use pardal_core::{AgentHandle, Game, GameHandle, Options, Spec, SpecError};
use pardal_learn::{MANUAL, Network};
#[cfg(feature = "train")]
use pardal_learn::{Recipe, Trainer};

use crate::catalogue::{Catalogue, GameType};

/// `pardal-learn` as it is compiled for one type of game.
#[derive(Clone, Copy)]
pub(crate) struct Learner {
    pub(crate) game_type: GameType,
    agent: fn(&GameHandle, Arc<Network>, &mut Options<'_>) -> Result<AgentHandle, SpecError>,
    #[cfg(feature = "train")]
    trainer: fn(&GameHandle, &Recipe) -> Result<Trainer, pardal_learn::Error>,
}

impl Learner {
    pub(crate) fn of<G: Game>() -> Learner {
        Learner {
            game_type: GameType::of::<G>(),
            agent: pardal_learn::configure::<G>,
            #[cfg(feature = "train")]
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
        found.ok_or_else(|| SpecError::new(format!("`{}` is not of this catalogue", game.label())))
    }

    /// The agent of a spec whose name is the path of a network.
    pub(crate) fn network(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        let mut options = Options::new(spec, MANUAL)?;
        let bytes = pardal_tournament::spec_bytes(spec);
        let bytes = bytes.map_err(|error| SpecError::new(error.to_string()))?;
        let network = Network::from_bytes(&bytes, game)
            .map_err(|error| SpecError::new(format!("cannot play {}: {error}", spec.name())))?;
        (self.learner(game)?.agent)(game, Arc::new(network), &mut options)
    }

    /// A trainer for `game`, with a network that has learned nothing yet.
    #[cfg(feature = "train")]
    pub fn trainer(&self, game: &GameHandle, recipe: &Recipe) -> Result<Trainer, SpecError> {
        let trainer = (self.learner(game)?.trainer)(game, recipe);
        trainer.map_err(|error| SpecError::new(error.to_string()))
    }
}
