//! The games and agents that code enters in an experiment.

use std::path::{Path, PathBuf};

use pardal_core::{AgentHandle, GameHandle, SpecError};

use super::checks::{self, GameDraft};
use super::entry::Maker;
use super::opening_keys::GivenOpenings;
use super::{AgentEntry, OpeningValue, Program, Sweep, sweeps};
use crate::error::{Error, Place, Result};

/// An item of an experiment's `games`. A spec converts to one.
#[derive(Clone, Debug)]
#[must_use]
pub struct GameItem {
    spec: String,
    name: Option<String>,
    openings: GivenOpenings,
}

impl GameItem {
    /// A game or a sweep, such as `leopards:leopards=5/6`. A game file is read when the
    /// experiment is built.
    pub fn spec(spec: impl Into<String>) -> GameItem {
        GameItem {
            spec: spec.into(),
            name: None,
            openings: GivenOpenings::default(),
        }
    }

    /// Sets the label that files and charts show.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Starts each round from this many random plies.
    pub fn opening_plies(mut self, plies: u64) -> Self {
        self.openings.plies = Some(plies);
        self
    }

    /// Keeps only openings of a solved value.
    pub fn opening_value(mut self, value: OpeningValue) -> Self {
        self.openings.value = Some(value);
        self
    }

    /// Starts rounds from these positions in turn, each given as its moves.
    pub fn openings(mut self, positions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.openings.listed = Some(positions.into_iter().map(Into::into).collect());
        self
    }

    pub(super) fn entries(&self) -> Result<Vec<GameDraft>> {
        let points = checks::points(&self.spec, checked(&self.name)?, Path::new("."), None)?;
        let keys = self.openings.keys()?;
        Ok(checks::games(points, &keys, &Place::default()))
    }
}

impl From<&str> for GameItem {
    fn from(spec: &str) -> GameItem {
        GameItem::spec(spec)
    }
}

/// An item of an experiment's `agents`, `first` or `second`. A spec converts to one.
#[derive(Clone, Debug)]
#[must_use]
pub struct AgentItem {
    kind: Kind,
    name: Option<String>,
    directory: Option<PathBuf>,
    move_seconds: Option<f64>,
    start_seconds: Option<f64>,
    sweep: Option<Sweep>,
}

#[derive(Clone, Debug)]
enum Kind {
    Spec(String, Option<Maker>),
    Command(Vec<String>),
    Team(Vec<AgentItem>),
}

impl AgentItem {
    /// An agent of the catalogue, or a sweep such as `mcts:iterations=10/100`.
    pub fn spec(spec: impl Into<String>) -> AgentItem {
        AgentItem::new(Kind::Spec(spec.into(), None))
    }

    /// An agent that no catalogue has: `make` gives it for each game. A run's folder knows it as
    /// `spec`, so only a catalogue with that spec can verify the run.
    pub fn ready(
        spec: impl Into<String>,
        make: impl Fn(&GameHandle) -> Result<AgentHandle, SpecError> + Send + Sync + 'static,
    ) -> AgentItem {
        AgentItem::new(Kind::Spec(spec.into(), Some(Maker::new(make))))
    }

    /// An outside program, with its arguments.
    pub fn command(
        name: impl Into<String>,
        command: impl IntoIterator<Item = impl Into<String>>,
    ) -> AgentItem {
        let words = command.into_iter().map(Into::into);
        AgentItem::new(Kind::Command(words.collect())).named(name)
    }

    /// A mixed team, with an agent for each seat.
    pub fn team(seats: impl IntoIterator<Item = impl Into<AgentItem>>) -> AgentItem {
        AgentItem::new(Kind::Team(seats.into_iter().map(Into::into).collect()))
    }

    /// Sets the label that files and charts show.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Sets the folder in which a command starts. The default is the current one.
    pub fn directory(mut self, directory: impl Into<PathBuf>) -> Self {
        self.directory = Some(directory.into());
        self
    }

    /// Sets how long a command may take over a move.
    pub fn move_seconds(mut self, seconds: f64) -> Self {
        self.move_seconds = Some(seconds);
        self
    }

    /// Sets how long a command may take to start.
    pub fn start_seconds(mut self, seconds: f64) -> Self {
        self.start_seconds = Some(seconds);
        self
    }

    /// Makes it the point of the sweep `family` that has these keys and values.
    pub fn swept(mut self, family: &str, values: &[(&str, &str)]) -> Self {
        let values = values
            .iter()
            .map(|&(key, value)| (key.into(), value.into()));
        self.sweep = Some(Sweep {
            family: family.to_owned(),
            values: values.collect(),
        });
        self
    }

    fn new(kind: Kind) -> AgentItem {
        AgentItem {
            kind,
            name: None,
            directory: None,
            move_seconds: None,
            start_seconds: None,
            sweep: None,
        }
    }

    pub(super) fn entries(&self) -> Result<Vec<AgentEntry>> {
        let mut entries = self.expand()?;
        for entry in &mut entries {
            entry.sweep = sweeps::join(entry.sweep.take(), &self.sweep).map_err(Error::input)?;
        }
        Ok(entries)
    }

    fn expand(&self) -> Result<Vec<AgentEntry>> {
        let (name, place) = (checked(&self.name)?, Place::default());
        let command_keys = [
            self.directory.as_ref().map(|_| "directory"),
            self.move_seconds.map(|_| "move-seconds"),
            self.start_seconds.map(|_| "start-seconds"),
        ];
        match (&self.kind, command_keys.into_iter().flatten().next()) {
            (Kind::Command(words), _) => {
                let program = self.program(name.unwrap_or_default(), words)?;
                Ok(vec![checks::outsider(program, &place)])
            }
            (_, Some(key)) => Err(Error::input(checks::only_with_command(key))),
            (Kind::Team(seats), _) => {
                let seats = seats.iter().map(AgentItem::entries);
                let team = checks::team(seats.collect::<Result<_>>()?, name, &place)?;
                Ok(vec![team])
            }
            (Kind::Spec(spec, maker), _) => {
                let points = checks::points(spec, name, Path::new("."), None)?;
                let mut entries = checks::agents(points, &place);
                match (&mut entries[..], maker) {
                    (_, None) => {}
                    ([only], Some(maker)) => only.makers = vec![Some(maker.clone())],
                    _ => return Err(Error::input("a ready-made agent cannot be a sweep")),
                }
                Ok(entries)
            }
        }
    }

    fn program(&self, name: String, words: &[String]) -> Result<Program> {
        let limit = |key, seconds: Option<f64>| {
            let limit = seconds.map(|seconds| checks::time_limit(key, seconds));
            limit.transpose().map_err(Error::input)
        };
        checks::program(
            name,
            checks::command(words.to_vec()).map_err(Error::input)?,
            self.directory.as_deref().unwrap_or(Path::new(".")),
            [
                limit("move-seconds", self.move_seconds)?,
                limit("start-seconds", self.start_seconds)?,
            ],
        )
    }
}

impl From<&str> for AgentItem {
    fn from(spec: &str) -> AgentItem {
        AgentItem::spec(spec)
    }
}

fn checked(name: &Option<String>) -> Result<Option<String>> {
    let name = name.as_deref().map(checks::name);
    name.transpose().map_err(Error::input)
}
