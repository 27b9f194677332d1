//! The games and agents that an experiment lists.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pardal_core::{AgentHandle, GameHandle, Spec, SpecError};

use super::OpeningPlan;
use crate::error::Place;

/// A game of an experiment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameEntry {
    /// What files call it.
    pub label: String,
    /// Which game it is. In a run's folder every default is filled in.
    pub spec: Spec,
    /// The sweep that it comes from.
    pub sweep: Option<Sweep>,
    /// Where its rounds start.
    pub openings: OpeningPlan,
    /// That of a game from a file, which its spec does not tell.
    pub(crate) identity: Option<String>,
    pub(crate) place: Place,
}

/// An agent of an experiment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AgentEntry {
    /// What files call it.
    pub label: String,
    /// Who moves for it: one for all the seats of its side, or one for each seat of a mixed team.
    pub seats: Vec<Contestant>,
    /// The sweep that it comes from.
    pub sweep: Option<Sweep>,
    /// Whether a clock decides its moves, so that its games cannot be reproduced. Only a run's
    /// folder knows.
    pub timed: bool,
    /// By seat: what makes its agent, if not the catalogue.
    pub(crate) makers: Vec<Option<Maker>>,
    /// By seat: that of an agent from a file.
    pub(crate) identities: Vec<Option<String>>,
    pub(crate) place: Place,
}

impl AgentEntry {
    /// The outside programs among its seats.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.seats.iter().filter_map(|seat| match seat {
            Contestant::Spec(_) => None,
            Contestant::Program(program) => Some(program),
        })
    }

    /// What its seeds come from, in the experiment of a run's folder. Agents with the same identity
    /// play the same games.
    pub fn identity(&self) -> String {
        AgentEntry::team_identity(self.members())
    }

    /// For each of its seats, the name by which runs know who takes it, whatever the label.
    pub(crate) fn members(&self) -> Vec<String> {
        let name = |(seat, of_file): (&Contestant, &Option<String>)| match seat {
            Contestant::Spec(spec) => of_file.clone().unwrap_or_else(|| spec.to_string()),
            Contestant::Program(program) => program.name.clone(),
        };
        self.seats.iter().zip(&self.identities).map(name).collect()
    }

    /// A team of equals is the same as one of them alone.
    pub(crate) fn team_identity(mut members: Vec<String>) -> String {
        if members.iter().all(|member| *member == members[0]) {
            members.truncate(1);
        }
        members.join("\n")
    }

    pub(crate) fn programs_mut(&mut self) -> impl Iterator<Item = &mut Program> {
        self.seats.iter_mut().filter_map(|seat| match seat {
            Contestant::Spec(_) => None,
            Contestant::Program(program) => Some(program),
        })
    }
}

type Make = dyn Fn(&GameHandle) -> Result<AgentHandle, SpecError> + Send + Sync;

/// Gives a ready-made agent for a game. Its wrapper lets an experiment cross `catch_unwind`.
#[derive(Clone)]
pub(crate) struct Maker(Arc<AssertUnwindSafe<Box<Make>>>);

impl Maker {
    pub(super) fn new(
        make: impl Fn(&GameHandle) -> Result<AgentHandle, SpecError> + Send + Sync + 'static,
    ) -> Maker {
        Maker(Arc::new(AssertUnwindSafe(Box::new(make))))
    }

    pub(crate) fn make(&self, game: &GameHandle) -> Result<AgentHandle, SpecError> {
        (self.0.0)(game)
    }
}

impl fmt::Debug for Maker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Maker")
    }
}

/// Who takes a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contestant {
    /// An agent that the catalogue knows.
    Spec(Spec),
    /// An outside program.
    Program(Program),
}

/// An outside program that plays over its standard streams.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// Its name, which is its identity.
    pub name: String,
    /// The program and its arguments; never empty.
    pub command: Vec<String>,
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

    /// Whether it stands for a Python object, which only its own script can start.
    pub fn is_python_object(&self) -> bool {
        self.command == [Program::PYTHON_OBJECT]
    }
}

/// Where an entry stands in a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sweep {
    /// What the entries of one sweep share: its name, or else its spec, as in `mcts:c=1/2`.
    pub family: String,
    /// Each swept option's key, with this entry's value.
    pub values: Vec<(String, String)>,
}
