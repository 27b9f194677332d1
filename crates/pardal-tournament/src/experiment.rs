//! An experiment: which games, between whom, how often.

mod builder;
mod by_game;
mod compare;
mod copies;
mod draft;
mod entry;
mod fingerprint;
mod item;
pub(crate) mod labels;
mod lists;
mod opening_keys;
mod overrides;
mod save;
mod shard;
mod sweeps;

use std::path::Path;

pub use builder::ExperimentBuilder;
use draft::Draft;
pub use entry::{AgentEntry, Contestant, GameEntry, Sweep};
pub use item::{AgentItem, GameItem};
pub use opening_keys::{OpeningPlan, OpeningValue};
pub use overrides::Overrides;
use pardal_core::{Home, Program, Result, Side};
use pardal_files::Node;
pub use shard::Shard;

/// The latest version of the layout of a run's folder. The second added games and agents from
/// files, and the third agents that differ by game.
const FORMAT: u64 = 3;

/// A checked experiment, with its sweeps expanded.
#[derive(Clone, Debug)]
pub struct Experiment {
    seed: u64,
    /// The times at which agents without a budget are entered.
    pub(crate) cpu_ms: Vec<f64>,
    pub(crate) rounds: u64,
    self_play: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) games: Vec<GameEntry>,
    pub(crate) agents: Vec<AgentEntry>,
    sides: [Vec<usize>; 2],
    pub(crate) pairings: Vec<Pairing>,
    pub(crate) version: String,
    /// What a run's own copy says its [`fingerprint`](Experiment::fingerprint) is.
    pub(crate) saved_fingerprint: Option<String>,
}

/// One game of each round, as indices into an experiment's games and agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pairing {
    /// The game.
    pub game: usize,
    /// The agent that plays `first`.
    pub first: usize,
    /// The agent that plays `second`.
    pub second: usize,
}

impl Pairing {
    /// The agent that plays `side`.
    pub fn agent(self, side: Side) -> usize {
        [self.first, self.second][side.index()]
    }
}

impl Experiment {
    /// The most rounds that an experiment may have.
    pub const MAX_ROUNDS: u64 = 100_000_000;

    /// Reads an experiment from a file, from `overrides`, or from both.
    pub fn read(file: Option<&Path>, overrides: &Overrides) -> Result<Experiment> {
        let mut draft = file.map_or_else(|| Ok(Draft::default()), Draft::from_file)?;
        overrides.apply(&mut draft)?;
        draft.finish()
    }

    /// Reads the text of an experiment file. Relative paths start at the current folder.
    pub fn parse(text: &str) -> Result<Experiment> {
        Draft::read(&Node::parse("the experiment", text)?, Path::new("."))?.finish()
    }

    /// The seed from which all randomness comes.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of rounds, those of other shards included.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// Whether an agent meets itself.
    pub fn self_play(&self) -> bool {
        self.self_play
    }

    /// The part of the rounds that is played, if not all are.
    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    /// The version of the program that saved the experiment, or else of this one.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The games, in the experiment's order.
    pub fn games(&self) -> &[GameEntry] {
        &self.games
    }

    /// Every agent once: those that play `first`, then the others.
    pub fn agents(&self) -> &[AgentEntry] {
        &self.agents
    }

    /// An agent as it plays a game, by their indices.
    pub fn agent_in(&self, game: usize, agent: usize) -> &AgentEntry {
        self.agents[agent].in_game(&self.games[game].label)
    }

    /// The match of one of its agents against `rival` in one of its games, on both sides.
    #[must_use]
    pub fn duel(
        &self,
        [game, agent]: [usize; 2],
        rival: &AgentEntry,
        seed: u64,
        rounds: u64,
    ) -> Experiment {
        let mut agents = [
            self.agent_in(game, agent),
            rival.in_game(&self.games[game].label),
        ]
        .map(|own| AgentEntry {
            by_game: Vec::new(),
            sweep: None,
            ..own.clone()
        });
        agents[0].label.clone_from(&self.agents[agent].label);
        agents[1].label.clone_from(&rival.label);
        if agents[0].label == agents[1].label {
            agents[1].label += " again";
            agents[1]
                .programs_mut()
                .for_each(|program| program.name += " again");
        }
        let pairing = |[first, second]: [usize; 2]| Pairing {
            game: 0,
            first,
            second,
        };
        Experiment {
            seed,
            rounds,
            self_play: false,
            games: vec![GameEntry {
                sweep: None,
                ..self.games[game].clone()
            }],
            agents: agents.into(),
            sides: [vec![0, 1], vec![0, 1]],
            pairings: [[0, 1], [1, 0]].map(pairing).into(),
            ..self.clone()
        }
    }

    /// The agents that play `side`, as indices into [`agents`](Experiment::agents).
    pub fn side(&self, side: Side) -> &[usize] {
        &self.sides[side.index()]
    }

    /// The games of one round, in the order of their rows. There is at least one.
    pub fn pairings(&self) -> &[Pairing] {
        &self.pairings
    }

    /// How many rows the finished log has.
    pub fn rows(&self) -> u64 {
        self.shard.unwrap_or(Shard::WHOLE).rounds_of(self.rounds) * self.pairings.len() as u64
    }

    /// The outside programs among its agents.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.agents.iter().flat_map(AgentEntry::programs)
    }

    /// What messages call the [member](AgentEntry::members) with this name, or the game with this spec.
    pub(crate) fn label_of<'a>(&'a self, name: &'a str) -> &'a str {
        let alone = self
            .agents
            .iter()
            .find(|agent| agent.forms().any(|form| form.members() == [name]));
        let game = self.games.iter().find(|game| game.spec.to_string() == name);
        alone
            .map(|agent| &agent.label)
            .or(game.map(|game| &game.label))
            .map_or(name, |label| label)
    }

    /// Whether its log is [of games that were played elsewhere](crate::import), and so has no schedule.
    pub fn is_imported(&self) -> bool {
        Home::of(&self.games[0].spec) == Some(Home::Elsewhere)
    }

    /// The index of the game in the row with this index.
    pub(crate) fn game_of(&self, row: u64) -> usize {
        self.pairings[self.slot(row).1].game
    }

    /// Makes every command start in `directory`.
    pub(crate) fn set_directory(&mut self, directory: &Path) -> Result<()> {
        for program in self.agents.iter_mut().flat_map(AgentEntry::programs_mut) {
            program.directory = lists::absolute(directory)?;
        }
        Ok(())
    }

    /// The round and the index of the pairing in the row with this index, from 0.
    pub(crate) fn slot(&self, row: u64) -> (u64, usize) {
        let (shard, per_round) = (
            self.shard.unwrap_or(Shard::WHOLE),
            self.pairings.len() as u64,
        );
        (shard.round(row / per_round), (row % per_round) as usize)
    }

    /// The rounds that are played after `round`.
    pub(crate) fn rounds_after(&self, round: u64) -> impl Iterator<Item = u64> {
        let step = self.shard.unwrap_or(Shard::WHOLE).count;
        (round + step..=self.rounds).step_by(step as usize)
    }

    /// The labels of a pairing's game, first agent and second agent.
    pub(crate) fn labels(&self, pairing: usize) -> [&str; 3] {
        let Pairing {
            game,
            first,
            second,
        } = self.pairings[pairing];
        let agent = |index: usize| self.agents[index].label.as_str();
        [&self.games[game].label, agent(first), agent(second)]
    }

    /// Warns of games or agents that other programs would not tell apart in the CSV files.
    pub(crate) fn lookalikes(&self) -> Vec<String> {
        let games: Vec<_> = self.games.iter().map(|game| &game.label[..]).collect();
        let agents: Vec<_> = self.agents.iter().map(|agent| &agent.label[..]).collect();
        let mut warnings = labels::lookalikes("games", &games);
        warnings.extend(labels::lookalikes("agents", &agents));
        warnings
    }

    /// Names the game in the row with this index, for a message.
    pub(crate) fn describe(&self, row: u64) -> String {
        let (round, pairing) = self.slot(row);
        let [game, first, second] = self.labels(pairing);
        format!("round {round} of `{game}`, `{first}` against `{second}`")
    }
}
