//! The games and agents that an experiment lists.

use std::fmt;
use std::sync::Arc;

use pardal_core::{AgentHandle, AnyCatalogue, GameHandle, Program, Spec, SpecError};
use pardal_files::Place;

use super::OpeningPlan;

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
    /// The processor time of a move that its budgets are for, in milliseconds.
    pub cpu_ms: Option<f64>,
    /// Who plays for it in single games, by their labels.
    pub(crate) by_game: Vec<(String, AgentEntry)>,
    /// Whether those are from a file, which may have more games than the experiment.
    pub(crate) has_spare_games: bool,
    /// By seat: what makes its agent, if not the catalogue.
    pub(crate) makers: Vec<Option<Maker>>,
    /// By seat: that of an agent from a file.
    pub(crate) identities: Vec<Option<String>>,
    /// Its identity, where its spec says more than that.
    pub(crate) plays_as: Option<String>,
    pub(crate) place: Place,
}

impl AgentEntry {
    /// The agent as it plays the game with this label.
    pub fn in_game(&self, label: &str) -> &AgentEntry {
        let own = self.by_game.iter().find(|(game, _)| game == label);
        own.map_or(self, |(_, entry)| entry)
    }

    /// Has `entry` play for it in the game with this label.
    pub(crate) fn set_in_game(&mut self, label: &str, entry: AgentEntry) {
        self.by_game.retain(|(game, _)| game != label);
        self.by_game.push((label.to_owned(), entry));
    }

    /// Itself, and who plays for it in single games.
    pub(crate) fn forms(&self) -> impl Iterator<Item = &AgentEntry> {
        std::iter::once(self).chain(self.by_game.iter().map(|(_, entry)| entry))
    }

    /// The outside programs among its seats, in any game.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.forms()
            .flat_map(|form| &form.seats)
            .filter_map(|seat| match seat {
                Contestant::Spec(_) => None,
                Contestant::Program(program) => Some(program),
            })
    }

    /// Who takes this one of its [`seats`](AgentEntry::seats) in each of `games`. A program is started.
    pub fn handles(
        &self,
        seat: usize,
        games: &[GameHandle],
        catalogue: &dyn AnyCatalogue,
    ) -> Result<Vec<AgentHandle>, SpecError> {
        match (&self.makers[seat], &self.seats[seat]) {
            (Some(maker), contestant) => {
                let budget = match contestant {
                    Contestant::Program(program) => program.budget,
                    Contestant::Spec(_) => None,
                };
                games
                    .iter()
                    .map(|game| (maker.make)(game, budget))
                    .collect()
            }
            (None, Contestant::Spec(spec)) => games
                .iter()
                .map(|game| catalogue.agent(game, spec))
                .collect(),
            (None, Contestant::Program(own)) if own.is_python_object() => {
                Err(SpecError::new(format!(
                    "`{}` is a Python object, so its own script must give it among the agents",
                    own.name
                )))
            }
            (None, Contestant::Program(program)) => catalogue.program(program, games),
        }
    }

    /// What its seeds come from, in the experiment of a run's folder. Agents with the same identity
    /// play the same games.
    pub fn identity(&self) -> String {
        self.plays_as
            .clone()
            .unwrap_or_else(|| AgentEntry::team_identity(self.members()))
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
        let others = self.by_game.iter_mut().flat_map(|(_, own)| &mut own.seats);
        self.seats
            .iter_mut()
            .chain(others)
            .filter_map(|seat| match seat {
                Contestant::Spec(_) => None,
                Contestant::Program(program) => Some(program),
            })
    }
}

type Make = dyn Fn(&GameHandle, Option<u64>) -> Result<AgentHandle, SpecError> + Send + Sync;

/// Gives a ready-made agent for a game, and for a budget if it takes one.
#[derive(Clone)]
pub(crate) struct Maker {
    pub(crate) make: Arc<Make>,
    pub(crate) takes_budget: bool,
}

impl fmt::Debug for Maker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Maker")
    }
}

/// Who takes a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contestant {
    /// An agent that the catalogue knows.
    Spec(Spec),
    /// An outside program.
    Program(Program),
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
