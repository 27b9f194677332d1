//! The catalogue as a tournament's source of games and agents.

use pardal_agents::External;
use pardal_core::{AgentHandle, GameHandle, Spec, SpecError};
use pardal_tournament::{AnyCatalogue, Program};

use crate::Catalogue;

impl AnyCatalogue for Catalogue {
    fn game(&self, spec: &Spec) -> Result<GameHandle, SpecError> {
        Catalogue::game(self, spec)
    }

    fn agent(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        Catalogue::agent(self, game, spec)
    }

    fn program(
        &self,
        program: &Program,
        games: &[GameHandle],
    ) -> Result<Vec<AgentHandle>, SpecError> {
        let external = External::new(
            program.name.clone(),
            program.command.clone(),
            program.directory.clone(),
            [program.move_limit, program.start_limit],
        );
        external.start(games).map_err(SpecError::new)
    }
}
