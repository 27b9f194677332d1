//! An experiment put together in code.

use super::draft::{Draft, ROUNDS, gather};
use super::opening_keys::GivenOpenings;
use super::{AgentItem, Experiment, Flags, GameItem, OpeningValue, Shard};
use crate::error::{Error, Result};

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
/// # Ok::<(), pardal_tournament::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ExperimentBuilder {
    seed: Option<u64>,
    rounds: Option<u64>,
    self_play: Option<bool>,
    shard: Option<Shard>,
    openings: GivenOpenings,
    games: Vec<GameItem>,
    agents: Vec<AgentItem>,
    sides: [Vec<AgentItem>; 2],
    flags: Flags,
}

impl Experiment {
    /// Starts an experiment with no game and no agent.
    pub fn builder() -> ExperimentBuilder {
        ExperimentBuilder::default()
    }
}

impl ExperimentBuilder {
    /// Sets the seed of all randomness.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Sets how often each ordered pair of agents plays each game.
    pub fn rounds(mut self, rounds: u64) -> Self {
        self.rounds = Some(rounds);
        self
    }

    /// Says whether an agent meets itself.
    pub fn self_play(mut self, self_play: bool) -> Self {
        self.self_play = Some(self_play);
        self
    }

    /// Keeps only a part of the rounds.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Starts each round from this many random plies, in games with no openings of their own.
    pub fn opening_plies(mut self, plies: u64) -> Self {
        self.openings.plies = Some(plies);
        self
    }

    /// Keeps only openings of a solved value, in games that ask for no value of their own.
    pub fn opening_value(mut self, value: OpeningValue) -> Self {
        self.openings.value = Some(value);
        self
    }

    /// Starts rounds from these positions in turn, in games with no openings of their own.
    pub fn openings(mut self, positions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.openings.listed = Some(positions.into_iter().map(Into::into).collect());
        self
    }

    /// Adds a game, or each of a sweep.
    pub fn game(mut self, game: impl Into<GameItem>) -> Self {
        self.games.push(game.into());
        self
    }

    /// Adds an agent that plays both sides, or each of a sweep.
    pub fn agent(mut self, agent: impl Into<AgentItem>) -> Self {
        self.agents.push(agent.into());
        self
    }

    /// Adds an agent that plays `first`, in place of [`agent`](Self::agent).
    pub fn first(mut self, agent: impl Into<AgentItem>) -> Self {
        self.sides[0].push(agent.into());
        self
    }

    /// Adds an agent that plays `second`, in place of [`agent`](Self::agent).
    pub fn second(mut self, agent: impl Into<AgentItem>) -> Self {
        self.sides[1].push(agent.into());
        self
    }

    /// Lets a command line override all this, as it would a file.
    pub fn flags(mut self, flags: Flags) -> Self {
        self.flags = flags;
        self
    }

    /// Checks the experiment, and expands its sweeps.
    pub fn build(self) -> Result<Experiment> {
        let [first, second] = match (&self.agents[..], &self.sides) {
            ([], [first, second]) => [first, second],
            (_, sides) if sides.iter().all(Vec::is_empty) => [&self.agents; 2],
            _ => return Err(Error::input(super::draft::BOTH_KINDS_OF_LIST)),
        };
        let agents = |items| gather(items, AgentItem::entries);
        let mut draft = Draft {
            seed: self.seed,
            rounds: ROUNDS.flag(self.rounds)?,
            self_play: self.self_play,
            shard: self.shard,
            openings: self.openings.keys()?,
            games: gather(&self.games, GameItem::entries)?,
            sides: [agents(first)?, agents(second)?],
            ..Draft::default()
        };
        self.flags.apply(&mut draft)?;
        draft.finish()
    }
}
