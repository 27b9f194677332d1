//! An experiment put together in code.

use std::path::Path;

use pardal_core::Result;
use pardal_files::{Node, Value};

use super::draft::Draft;
use super::item::{number, table, text, texts, with};
use super::{AgentItem, Experiment, GameItem, OpeningValue, Shard};

/// Takes the keys of an experiment file, with the same defaults and the same checks.
///
/// ```
/// use pardal_tournament::{AgentItem, Experiment, GameItem};
///
/// let experiment = Experiment::builder()
///     .rounds(10)
///     .game("leopards")
///     .game(GameItem::spec("pentomino").opening_plies(2))
///     .agent("mcts:iterations=10/100")
///     .agent(AgentItem::command("Mine", ["python3", "my_agent.py"]).move_seconds(1.0))
///     .build()?;
/// assert_eq!(experiment.rows(), 10 * 2 * 9);
/// # Ok::<(), pardal_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ExperimentBuilder(Node);

impl Experiment {
    /// Starts an experiment with no game and no agent.
    pub fn builder() -> ExperimentBuilder {
        ExperimentBuilder(table(""))
    }
}

impl ExperimentBuilder {
    /// Sets the seed of all randomness.
    pub fn seed(self, seed: u64) -> Self {
        self.with("seed", number(seed))
    }

    /// Sets how often each ordered pair of agents plays each game.
    pub fn rounds(self, rounds: u64) -> Self {
        self.with("rounds", number(rounds))
    }

    /// Gives each agent without a budget the one that costs so many milliseconds a move.
    pub fn cpu_ms(self, times: &[f64]) -> Self {
        let times = times.iter().map(|ms| Node::new("cpu-ms", number(ms)));
        self.with("cpu-ms", Value::List(times.collect()))
    }

    /// Says whether an agent meets itself.
    pub fn self_play(self, self_play: bool) -> Self {
        self.with("self-play", Value::Flag(self_play))
    }

    /// Keeps only a part of the rounds.
    pub fn shard(self, shard: Shard) -> Self {
        self.with("shard", text(shard.to_string()))
    }

    /// Starts each round from this many random plies, in games with no openings of their own.
    pub fn opening_plies(self, plies: u64) -> Self {
        self.with("opening-plies", number(plies))
    }

    /// Keeps only openings of a solved value, in games that ask for no value of their own.
    pub fn opening_value(self, value: OpeningValue) -> Self {
        self.with("opening-value", text(value.name()))
    }

    /// Starts rounds from these positions in turn, in games with no openings of their own.
    pub fn openings(self, positions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with("openings", texts("openings", positions))
    }

    /// Adds a game, or each of a sweep.
    pub fn game(self, game: impl Into<GameItem>) -> Self {
        self.adding("games", game.into().0)
    }

    /// Adds an agent that plays both sides, or each of a sweep.
    pub fn agent(self, agent: impl Into<AgentItem>) -> Self {
        self.adding("agents", agent.into().0)
    }

    /// Adds an agent that plays `first`, in place of [`agent`](Self::agent).
    pub fn first(self, agent: impl Into<AgentItem>) -> Self {
        self.adding("first", agent.into().0)
    }

    /// Adds an agent that plays `second`, in place of [`agent`](Self::agent).
    pub fn second(self, agent: impl Into<AgentItem>) -> Self {
        self.adding("second", agent.into().0)
    }

    /// Checks the experiment, and expands its sweeps.
    pub fn build(self) -> Result<Experiment> {
        Draft::read(&self.0, Path::new("."))?.finish()
    }

    fn with(self, key: &str, value: Value) -> Self {
        ExperimentBuilder(with(self.0, key, value))
    }

    fn adding(self, key: &str, item: Node) -> Self {
        let items = [self.0.get(key).map_or(&[][..], Node::items), &[item]].concat();
        self.with(key, Value::List(items))
    }
}
