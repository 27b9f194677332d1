//! The command line's part of an experiment.

use std::path::{Path, PathBuf};

use super::draft::{Draft, ROUNDS, gather};
use super::node::{Node, Source};
use super::opening_keys::{OpeningKeys, PLIES, read_opening_file};
use super::{AgentItem, GameItem, OpeningValue, Shard, checks, lists};
use crate::error::{Error, Result, excerpt};

/// Values that override an experiment file's keys of the same names. Each game or agent is a spec,
/// or a TOML table as in the file: `{ name = "Mine", command = ["python3", "my_agent.py"] }`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Flags {
    /// The seed.
    pub seed: Option<u64>,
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
    pub games: Vec<String>,
    /// The agents of each side that has no list of its own here.
    pub agents: Vec<String>,
    /// The agents that play `first`.
    pub first: Vec<String>,
    /// The agents that play `second`.
    pub second: Vec<String>,
    /// Agents that join those of each side.
    pub added: [Vec<String>; 2],
}

impl Flags {
    pub(super) fn apply(&self, draft: &mut Draft) -> Result<()> {
        draft.seed = self.seed.or(draft.seed);
        draft.rounds = ROUNDS.flag(self.rounds)?.or(draft.rounds);
        draft.self_play = self.self_play.or(draft.self_play);
        draft.shard = self.shard.or(draft.shard);
        self.apply_games(draft)?;
        self.apply_agents(draft)
    }

    fn apply_games(&self, draft: &mut Draft) -> Result<()> {
        let listed = self.opening_file.as_deref().map(read_opening_file);
        let plies = PLIES.flag(self.opening_plies)?;
        let keys = OpeningKeys::new(plies, self.opening_value, listed.transpose()?);
        let keys = keys.map_err(Error::input)?;
        for (_, own) in &mut draft.games {
            *own = keys.clone().or(own);
        }
        draft.openings = keys.or(&draft.openings);
        if !self.games.is_empty() {
            draft.games = gather(&self.games, |text| {
                table("--game", text, lists::games)
                    .unwrap_or_else(|| GameItem::spec(text.trim()).entries())
            })?;
        }
        Ok(())
    }

    fn apply_agents(&self, draft: &mut Draft) -> Result<()> {
        if [&self.agents, &self.first, &self.second].map(Vec::is_empty) == [false; 3] {
            return Err(Error::input(
                "give --agent, or --first and --second, not all three",
            ));
        }
        let read = |node: Node<'_>| lists::agents(node, node.base());
        let expand = |text: &String| {
            table("--agent", text, read).unwrap_or_else(|| AgentItem::spec(text.trim()).entries())
        };
        let lists = [&self.first, &self.second].into_iter().zip(&self.added);
        for (side, (own, added)) in draft.sides.iter_mut().zip(lists) {
            let texts = if own.is_empty() { &self.agents } else { own };
            if !texts.is_empty() {
                *side = gather(texts, expand)?;
            }
            *side = gather([std::mem::take(side), gather(added, expand)?], Ok)?;
        }
        if let Some(directory) = &self.directory {
            for program in draft.programs() {
                program.directory = checks::absolute(directory)?;
            }
        }
        Ok(())
    }
}

/// Reads a flag's value as if it were an item of a list in the file, if it is a table.
fn table<T>(flag: &str, text: &str, read: impl Fn(Node<'_>) -> Result<T>) -> Option<Result<T>> {
    let text = Some(text.trim()).filter(|text| text.starts_with('{'))?;
    let source = Source::new(text, None, Path::new("."));
    let read = (source.value()).and_then(|table| read(source.node(flag, &table)));
    Some(read.map_err(|error| Error::input(format!("`{}`: {error}", excerpt(text)))))
}
