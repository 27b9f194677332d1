//! Where games and agents come from.

use std::path::PathBuf;
use std::time::Duration;

use crate::{AgentHandle, GameHandle, Spec, SpecError};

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

/// An outside program that plays over its standard streams.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// Its name, which is its identity.
    pub name: String,
    /// The program and its arguments; never empty.
    pub command: Vec<String>,
    /// What takes the place of [`BUDGET`](Program::BUDGET) in those.
    pub budget: Option<u64>,
    /// The folder in which it starts.
    pub directory: PathBuf,
    /// How long it may take over a move.
    pub move_limit: Duration,
    /// How long it may take to start.
    pub start_limit: Duration,
}

impl Program {
    /// The command under which a run's folder lists a Python object.
    pub const PYTHON_OBJECT: &str = "<a Python object>";

    /// Where a command takes its budget.
    pub const BUDGET: &str = "{budget}";

    /// Whether its command has a place for a budget.
    pub fn takes_budget(&self) -> bool {
        (self.command.iter()).any(|word| word.contains(Program::BUDGET))
    }

    /// Whether it stands for a Python object, which only its own script can start.
    pub fn is_python_object(&self) -> bool {
        self.command == [Program::PYTHON_OBJECT]
    }
}
