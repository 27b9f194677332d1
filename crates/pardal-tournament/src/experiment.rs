//! An experiment: which games, between whom, how often.

mod builder;
mod checks;
mod compare;
mod copies;
mod draft;
mod entry;
mod fingerprint;
mod flags;
mod item;
mod lists;
mod node;
mod opening_keys;
mod save;
mod shard;
mod size;
mod sweeps;

use std::path::Path;

use pardal_core::Side;

use crate::error::Result;
pub use builder::ExperimentBuilder;
use draft::Draft;
pub use entry::{AgentEntry, Contestant, GameEntry, Program, Sweep};
pub use flags::Flags;
pub use item::{AgentItem, GameItem};
use node::Source;
pub use opening_keys::{OpeningPlan, OpeningValue};
pub use shard::Shard;

/// The latest version of the layout of a run's folder. It added games and agents from files.
const FORMAT: u64 = 2;

/// A checked experiment, with its sweeps expanded.
#[derive(Clone, Debug)]
pub struct Experiment {
    seed: u64,
    pub(crate) rounds: u64,
    self_play: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) games: Vec<GameEntry>,
    pub(crate) agents: Vec<AgentEntry>,
    sides: [Vec<usize>; 2],
    pairings: Vec<Pairing>,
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

    /// Reads an experiment from a file, from flags, or from both; flags override the file.
    pub fn read(file: Option<&Path>, flags: &Flags) -> Result<Experiment> {
        let mut draft = file.map_or_else(|| Ok(Draft::default()), Draft::from_file)?;
        flags.apply(&mut draft)?;
        draft.finish()
    }

    /// Reads the text of an experiment file. Relative paths start at the current folder.
    pub fn parse(text: &str) -> Result<Experiment> {
        let text = crate::text::with_plain_line_ends(text);
        let source = Source::new(&text, Some("the experiment"), Path::new("."));
        source.check_size()?;
        Draft::parse(&source)?.finish()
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

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Program> {
        self.agents.iter().flat_map(AgentEntry::programs)
    }

    /// What messages call the [member](AgentEntry::members) with this name.
    pub(crate) fn label_of<'a>(&'a self, name: &'a str) -> &'a str {
        let alone = self.agents.iter().find(|agent| agent.members() == [name]);
        alone.map_or(name, |agent| &agent.label)
    }

    /// Makes every command start in `directory`.
    pub(crate) fn set_directory(&mut self, directory: &Path) -> Result<()> {
        for program in self.agents.iter_mut().flat_map(AgentEntry::programs_mut) {
            program.directory = checks::absolute(directory)?;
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
        let mut warnings = checks::lookalikes("games", &games);
        warnings.extend(checks::lookalikes("agents", &agents));
        warnings
    }

    /// Names the game in the row with this index, for a message.
    pub(crate) fn describe(&self, row: u64) -> String {
        let (round, pairing) = self.slot(row);
        let [game, first, second] = self.labels(pairing);
        format!("round {round} of `{game}`, `{first}` against `{second}`")
    }
}
