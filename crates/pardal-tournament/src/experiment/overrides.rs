//! What a request says beside an experiment's file, or in place of one.

use std::path::{Path, PathBuf};

use pardal_core::{Error, Result};
use pardal_files::Node;

use super::draft::{Draft, ROUNDS, gather};
use super::item::{number, table, text};
use super::opening_keys::OpeningKeys;
use super::{AgentEntry, AgentItem, GameItem, OpeningValue, Shard, lists};
use crate::equal_cost;

/// Values that override an experiment file's keys of the same names.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// The seed.
    pub seed: Option<u64>,
    /// The processor times of a move, in milliseconds, for agents without a budget.
    pub cpu_ms: Vec<f64>,
    /// The number of rounds.
    pub rounds: Option<u64>,
    /// Whether an agent meets itself.
    pub self_play: Option<bool>,
    /// The part of the rounds to play.
    pub shard: Option<Shard>,
    /// The length of random openings.
    pub opening_plies: Option<u64>,
    /// The solved values that openings must have.
    pub opening_value: Option<OpeningValue>,
    /// A file with an opening a line.
    pub opening_file: Option<PathBuf>,
    /// The folder in which all commands start.
    pub directory: Option<PathBuf>,
    /// The games.
    pub games: Vec<GameItem>,
    /// The agents of each side that has no list of its own here.
    pub agents: Vec<AgentItem>,
    /// The agents that play `first`.
    pub first: Vec<AgentItem>,
    /// The agents that play `second`.
    pub second: Vec<AgentItem>,
    /// Agents that join those of each side.
    pub added: [Vec<AgentItem>; 2],
}

impl Overrides {
    pub(super) fn apply(&self, draft: &mut Draft) -> Result<()> {
        let rounds = self
            .rounds
            .map(|rounds| Node::new("rounds", number(rounds)).whole(ROUNDS));
        draft.rounds = rounds.transpose()?.or(draft.rounds);
        if !self.cpu_ms.is_empty() {
            let times = equal_cost::checked(&self.cpu_ms)
                .map_err(|why| Error::input(format!("`cpu_ms` {why}")).field("cpu_ms"))?;
            if draft.fingerprint.is_some() && times != draft.cpu_ms {
                let reason = "a run's own experiment has its budgets already; give `cpu_ms` with the original file";
                return Err(Error::input(reason).field("cpu_ms"));
            }
            draft.cpu_ms = times;
        }
        draft.seed = self.seed.or(draft.seed);
        draft.self_play = self.self_play.or(draft.self_play);
        draft.shard = self.shard.or(draft.shard);
        self.apply_games(draft)?;
        self.apply_agents(draft)
    }

    fn apply_games(&self, draft: &mut Draft) -> Result<()> {
        let (mut given, here) = (table(""), Path::new("."));
        let in_fields = |error: Error| {
            let fields = ["opening_plies", "opening_file"].into_iter();
            fields.fold(error, |error, field| {
                error
                    .within(|why| {
                        why.replace(
                            &format!("`{}`", field.replace('_', "-")),
                            &format!("`{field}`"),
                        )
                    })
                    .field(field)
            })
        };
        let keys = [
            ("opening-plies", self.opening_plies.map(number)),
            (
                "opening-value",
                self.opening_value.map(|value| text(value.name())),
            ),
            (
                "opening-file",
                self.opening_file
                    .as_ref()
                    .map(|path| text(path.to_string_lossy())),
            ),
        ];
        for (key, value) in keys {
            value.into_iter().for_each(|value| given.set(key, value));
        }
        let keys = OpeningKeys::read(&given, Path::new("")).map_err(in_fields)?;
        for (_, own) in &mut draft.games {
            *own = keys.clone().or(own);
        }
        draft.openings = keys.or(&draft.openings);
        if !self.games.is_empty() {
            draft.left_out = Vec::from_iter(draft.games.iter().map(|(game, _)| game.label.clone()));
            draft.games = gather(&self.games, |game| lists::games(&game.0, here))?;
        }
        Ok(())
    }

    fn apply_agents(&self, draft: &mut Draft) -> Result<()> {
        if [&self.agents, &self.first, &self.second].map(Vec::is_empty) == [false; 3] {
            let error = Error::input("give `agents`, or `first` and `second`, not all three");
            return Err(error.field("agents").field("first").field("second"));
        }
        let expand = |agent: &AgentItem| lists::agents(&agent.0, Path::new("."), Path::new("."));
        let lists = [&self.first, &self.second].into_iter().zip(&self.added);
        for (side, (own, added)) in draft.sides.iter_mut().zip(lists) {
            let items = if own.is_empty() { &self.agents } else { own };
            if !items.is_empty() {
                *side = gather(items, expand)?;
            }
            *side = gather([std::mem::take(side), gather(added, expand)?], Ok)?;
        }
        if let Some(directory) = &self.directory {
            for program in draft
                .sides
                .iter_mut()
                .flatten()
                .flat_map(AgentEntry::programs_mut)
            {
                program.directory = lists::absolute(directory)?;
            }
        }
        Ok(())
    }
}
