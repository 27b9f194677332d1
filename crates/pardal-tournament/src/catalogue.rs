//! Where games and agents come from.

use pardal_core::{AgentHandle, GameHandle, Spec, SpecError};

use crate::Program;

/// Turns an experiment's specs into games and agents. `pardal::Catalogue` is one.
pub trait AnyCatalogue {
    /// The game that `spec` names.
    fn game(&self, spec: &Spec) -> Result<GameHandle, SpecError>;

    /// The agent that `spec` names, for playing `game`.
    fn agent(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError>;

    /// Makes sure that an outside program starts, and gives its agent for each of `games`. It is
    /// called only when games are about to be played.
    fn program(
        &self,
        program: &Program,
        _games: &[GameHandle],
    ) -> Result<Vec<AgentHandle>, SpecError> {
        Err(SpecError::new(format!(
            "`{}` is an outside program, and this catalogue starts none",
            program.name
        )))
    }
}
