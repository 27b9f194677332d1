//! The games and agents that code enters in an experiment, with the keys of a file's tables.

use std::path::PathBuf;
use std::sync::Arc;

use pardal_core::{AgentHandle, GameHandle, SpecError};
use pardal_files::{Node, Value};

use super::OpeningValue;
use super::entry::Maker;
use super::lists::Ready;

/// An item of an experiment's `games`. A spec converts to one, and so does a table's text.
#[derive(Clone, Debug)]
#[must_use]
pub struct GameItem(pub Node);

/// An item of an experiment's `agents`, `first` or `second`. The same convert to one.
#[derive(Clone, Debug)]
#[must_use]
pub struct AgentItem(pub Node);

pub(super) fn with(mut table: Node, key: &str, value: Value) -> Node {
    table.set(key, value);
    table
}

pub(super) fn table(key: &str) -> Node {
    Node::new(key, Value::Table(Vec::new()))
}

pub(super) fn number(number: impl ToString) -> Value {
    Value::Number(number.to_string())
}

pub(super) fn text(text: impl Into<String>) -> Value {
    Value::Text(text.into())
}

pub(super) fn texts(key: &str, items: impl IntoIterator<Item = impl Into<String>>) -> Value {
    Value::List(
        items
            .into_iter()
            .map(|item| Node::new(key, text(item)))
            .collect(),
    )
}

/// A spec, or the text of a table, which is read with the experiment.
fn typed(key: &str, typed: &str) -> Node {
    match typed.trim() {
        typed if typed.starts_with('{') => Node::new(key, text(typed)),
        spec => with(table(key), "spec", text(spec)),
    }
}

impl GameItem {
    /// A game or a sweep, such as `leopards:leopards=5/6`. A game file is read when the
    /// experiment is built.
    pub fn spec(spec: impl Into<String>) -> GameItem {
        GameItem(with(table("games"), "spec", text(spec)))
    }

    /// Sets the label that files and charts show.
    pub fn named(self, name: impl Into<String>) -> Self {
        GameItem(with(self.0, "name", text(name)))
    }

    /// Starts each round from this many random plies.
    pub fn opening_plies(self, plies: u64) -> Self {
        GameItem(with(self.0, "opening-plies", number(plies)))
    }

    /// Keeps only openings of a solved value.
    pub fn opening_value(self, value: OpeningValue) -> Self {
        GameItem(with(self.0, "opening-value", text(value.name())))
    }

    /// Starts rounds from these positions in turn, each given as its moves.
    pub fn openings(self, positions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        GameItem(with(self.0, "openings", texts("openings", positions)))
    }
}

impl AgentItem {
    fn new(key: &str, value: Value) -> AgentItem {
        AgentItem(with(table("agents"), key, value))
    }

    /// An agent of the catalogue, or a sweep such as `mcts:iterations=10/100`.
    pub fn spec(spec: impl Into<String>) -> AgentItem {
        AgentItem::new("spec", text(spec))
    }

    /// An agent that no catalogue has: `make` gives it for each game. A run's folder knows it as
    /// `spec`, so only a catalogue with that spec can verify the run.
    pub fn ready(
        spec: impl Into<String>,
        make: impl Fn(&GameHandle) -> Result<AgentHandle, SpecError> + Send + Sync + 'static,
    ) -> AgentItem {
        let maker = Maker {
            make: Arc::new(move |game, _| make(game)),
            takes_budget: false,
        };
        AgentItem::new("spec", Value::Held(Arc::new(Ready(spec.into(), maker))))
    }

    /// The same for a Python object, which a run's folder knows by its name alone. `make` gets
    /// its budget too.
    pub fn object(
        name: impl Into<String>,
        takes_budget: bool,
        make: impl Fn(&GameHandle, Option<u64>) -> Result<AgentHandle, SpecError>
        + Send
        + Sync
        + 'static,
    ) -> AgentItem {
        let make = Arc::new(make);
        AgentItem::new(
            "command",
            Value::Held(Arc::new(Maker { make, takes_budget })),
        )
        .named(name)
    }

    /// An outside program, with its arguments.
    pub fn command(
        name: impl Into<String>,
        command: impl IntoIterator<Item = impl Into<String>>,
    ) -> AgentItem {
        AgentItem::new("command", texts("command", command)).named(name)
    }

    /// A mixed team, with an agent for each seat.
    pub fn team(seats: impl IntoIterator<Item = impl Into<AgentItem>>) -> AgentItem {
        AgentItem::new(
            "seats",
            Value::List(seats.into_iter().map(|seat| seat.into().0).collect()),
        )
    }

    /// Sets the label that files and charts show.
    pub fn named(self, name: impl Into<String>) -> Self {
        AgentItem(with(self.0, "name", text(name)))
    }

    /// Sets the folder in which a command starts. The default is the current one.
    pub fn directory(self, directory: impl Into<PathBuf>) -> Self {
        AgentItem(with(
            self.0,
            "directory",
            text(directory.into().to_string_lossy()),
        ))
    }

    /// Sets how long a command may take over a move.
    pub fn move_seconds(self, seconds: f64) -> Self {
        AgentItem(with(self.0, "move-seconds", number(seconds)))
    }

    /// Sets how long a command may take to start.
    pub fn start_seconds(self, seconds: f64) -> Self {
        AgentItem(with(self.0, "start-seconds", number(seconds)))
    }

    /// Makes it the point of the sweep `family` that has these keys and values.
    pub fn swept(self, family: &str, values: &[(&str, &str)]) -> Self {
        let values = values
            .iter()
            .map(|&(key, value)| Node::new(key, text(value)));
        AgentItem(with(
            with(self.0, "sweep", text(family)),
            "swept",
            Value::Table(values.collect()),
        ))
    }
}

impl From<&str> for GameItem {
    fn from(text: &str) -> GameItem {
        GameItem(typed("games", text))
    }
}

impl From<&str> for AgentItem {
    fn from(text: &str) -> AgentItem {
        AgentItem(typed("agents", text))
    }
}
