//! An experiment while its file and flags are being put together.

use std::ops::RangeInclusive;
use std::path::Path;

use pardal_core::{Error, Result, Spec};
use pardal_files::{Node, Place, read_text_within};

use super::lists::GameDraft;
use super::opening_keys::{OPENING_KEYS, OpeningKeys};
use super::{AgentEntry, Contestant, Experiment, FORMAT, Pairing, Shard, by_game, labels, lists};
use crate::folder::{EXPERIMENT_FILE, LOG_FILE};
use crate::{equal_cost, spec_file};

const KEYS: [&str; 8] = [
    "seed",
    "cpu-ms",
    "rounds",
    "self-play",
    "games",
    "agents",
    "first",
    "second",
];
const RARE_KEYS: [&str; 5] = ["directory", "shard", "format", "version", "fingerprint"];

pub(super) const ROUNDS: RangeInclusive<u64> = 1..=Experiment::MAX_ROUNDS;
const MAX_ENTRIES: usize = 200;
const MAX_PAIRINGS: usize = 100_000;
const MAX_ROWS: u64 = 1_000_000_000;
const DEFAULT_SEED: u64 = 1;
const DEFAULT_ROUNDS: u64 = 100;
/// Parsing takes up to a hundred times a file's size in memory.
const MAX_MEGABYTES: u64 = 16;
/// A run's own copy holds every listed opening, and a run wrote it.
const MAX_COPY_MEGABYTES: u64 = 1024;

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub(super) seed: Option<u64>,
    pub(super) cpu_ms: Vec<f64>,
    /// The labels of the file's games, once others have taken their place.
    pub(super) left_out: Vec<String>,
    pub(super) rounds: Option<u64>,
    pub(super) self_play: Option<bool>,
    pub(super) shard: Option<Shard>,
    pub(super) openings: OpeningKeys,
    pub(super) games: Vec<GameDraft>,
    pub(super) sides: [Vec<AgentEntry>; 2],
    pub(super) version: Option<String>,
    pub(super) fingerprint: Option<String>,
}

impl Draft {
    pub(super) fn from_file(path: &Path) -> Result<Draft> {
        let base = path.parent().filter(|base| !base.as_os_str().is_empty());
        let is_copy = path.ends_with(EXPERIMENT_FILE) && path.with_file_name(LOG_FILE).exists();
        let text = read_text_within(
            path,
            if is_copy {
                MAX_COPY_MEGABYTES
            } else {
                MAX_MEGABYTES
            },
        )?;
        Draft::read(
            &Node::parse(path.display(), &text)?,
            base.unwrap_or(Path::new(".")),
        )
    }

    /// Relative paths start at `base`.
    pub(super) fn read(top: &Node, base: &Path) -> Result<Draft> {
        // Before the keys, since a later format may have others.
        if let Some(node) = top
            .get("format")
            .filter(|node| node.whole(1..=FORMAT).is_err())
        {
            return Err(node.error(format!(
                "this release reads formats up to {FORMAT}; the file needs a later release of Pardal"
            )));
        }
        if let Some(node) = top.get("kind").filter(|_| top.get("games").is_none()) {
            return Err(node
                .error("this is a game file, not an experiment; name it with `games`")
                .field("games"));
        }
        top.allow(&[&KEYS[..], &OPENING_KEYS, &RARE_KEYS].concat())?;
        let directory = base.join(top.read("directory", Node::text)?.unwrap_or_default());
        let items = |key| top.get(key).map(Node::items).unwrap_or_default();
        let agents = |key| gather(items(key), |item| lists::agents(item, base, &directory));
        let sides = match (top.get("agents"), top.get("first").or(top.get("second"))) {
            (Some(_), Some(side)) => {
                return Err(side.error("give `agents`, or `first` and `second`, not both"));
            }
            (Some(_), None) => [agents("agents")?, agents("agents")?],
            (None, _) => [agents("first")?, agents("second")?],
        };
        let text = |key| top.read(key, |node| node.text().map(String::from));
        Ok(Draft {
            seed: top.read("seed", |node| node.whole(0..=u64::MAX))?,
            cpu_ms: top.read("cpu-ms", equal_cost::times)?.unwrap_or_default(),
            left_out: Vec::new(),
            rounds: top.read("rounds", |node| node.whole(ROUNDS))?,
            self_play: top.read("self-play", Node::flag)?,
            shard: top.read("shard", |node| {
                node.text()?.parse().map_err(|error| node.error(error))
            })?,
            openings: OpeningKeys::read(top, base)?,
            games: gather(items("games"), |item| lists::games(item, base))?,
            sides,
            version: text("version")?,
            fingerprint: text("fingerprint")?,
        })
    }

    pub(super) fn finish(mut self) -> Result<Experiment> {
        if self.games.is_empty() {
            return Err(Error::input("no game is given: name one with `games`").field("games"));
        }
        let labels = self
            .games
            .iter()
            .map(|(game, _)| (&game.label, Some(&game.spec), &game.place));
        check_labels("games", labels.collect())?;
        let labels = Vec::from_iter(self.games.iter().map(|(game, _)| &game.label[..]));
        for agent in self.sides.iter_mut().flatten() {
            by_game::settle(agent, &labels, &self.left_out)?;
        }
        let (agents, sides) = seat_agents(self.sides)?;
        let self_play = self.self_play.unwrap_or(true);
        let pairings = pair(self.games.len(), &sides, self_play)?;
        let rounds = self.rounds.unwrap_or(DEFAULT_ROUNDS);
        check_rows(rounds, &pairings)?;
        let inherit = |(game, keys): GameDraft| (game, keys.or(&self.openings));
        let games: Vec<_> = self.games.into_iter().map(inherit).collect();
        OpeningKeys::check_total(games.iter().map(|(_, keys)| keys))?;
        let games = games.into_iter().map(|(mut game, keys)| {
            game.openings = keys.finish();
            game
        });
        Ok(Experiment {
            seed: self.seed.unwrap_or(DEFAULT_SEED),
            cpu_ms: self.cpu_ms,
            rounds,
            self_play,
            shard: self.shard,
            games: games.collect(),
            agents,
            sides,
            pairings,
            version: self.version.unwrap_or(env!("CARGO_PKG_VERSION").to_owned()),
            saved_fingerprint: self.fingerprint,
        })
    }
}

impl Experiment {
    /// Puts in the place of each agent the `entries` that it gives.
    pub(crate) fn recast(
        &mut self,
        entries: impl Fn(&AgentEntry) -> Result<Vec<AgentEntry>>,
    ) -> Result<()> {
        let list = |side: usize| gather(&self.sides[side], |&agent| entries(&self.agents[agent]));
        (self.agents, self.sides) = seat_agents([list(0)?, list(1)?])?;
        self.pairings = pair(self.games.len(), &self.sides, self.self_play)?;
        check_rows(self.rounds, &self.pairings)
    }
}

fn check_rows(rounds: u64, pairings: &[Pairing]) -> Result<()> {
    match rounds * pairings.len() as u64 {
        ..=MAX_ROWS => Ok(()),
        rows => Err(Error::input(format!(
            "{rounds} rounds are {rows} games, and the limit is {MAX_ROWS}"
        ))),
    }
}

/// Joins what the items of a list expand to.
pub(super) fn gather<I, T>(
    items: impl IntoIterator<Item = I>,
    expand: impl Fn(I) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let mut entries = Vec::new();
    for item in items {
        entries.extend(expand(item)?);
        if entries.len() > MAX_ENTRIES {
            return Err(Error::input(format!(
                "a list of games or agents has at most {MAX_ENTRIES} entries, sweeps included"
            )));
        }
    }
    Ok(entries)
}

/// An entry's label, its spec if it has just one, and where it was typed.
type Labelled<'a> = (&'a String, Option<&'a Spec>, &'a Place);

fn labelled(agent: &AgentEntry) -> Labelled<'_> {
    let spec = match &agent.seats[..] {
        [Contestant::Spec(spec)] => Some(spec),
        _ => None,
    };
    (&agent.label, spec, &agent.place)
}

fn check_labels(kind: &str, labels: Vec<Labelled<'_>>) -> Result<()> {
    for (index, &entry @ (label, _, place)) in labels.iter().enumerate() {
        labels::check_length(label, place)?;
        if labels[..index]
            .iter()
            .any(|&(earlier, ..)| earlier == label)
        {
            return Err(same_label(kind, entry));
        }
    }
    Ok(())
}

fn same_label(kind: &str, (label, spec, place): Labelled<'_>) -> Error {
    let example = spec.map(|spec| {
        let spec = toml::Value::from(spec_file::absolute(spec));
        format!(", as in {{ name = \"other\", spec = {spec} }}")
    });
    place.error(format!(
        "two {kind} have the label `{label}`; drop one, or give it another `name`{}",
        example.unwrap_or_default()
    ))
}

/// Every agent once, and for each side the indices of those that play it.
fn seat_agents(lists: [Vec<AgentEntry>; 2]) -> Result<(Vec<AgentEntry>, [Vec<usize>; 2])> {
    let missing = match lists.each_ref().map(Vec::is_empty) {
        [true, true] => Some("no agent is given: name some with `agents`"),
        [true, false] => Some("nobody plays first: `second` needs `first` beside it"),
        [false, true] => Some("nobody plays second: `first` needs `second` beside it"),
        [false, false] => None,
    };
    if let Some(reason) = missing {
        return Err(Error::input(reason).field("agents"));
    }
    let (mut agents, mut sides) = (Vec::<AgentEntry>::new(), [Vec::new(), Vec::new()]);
    for (list, side) in lists.into_iter().zip(&mut sides) {
        check_labels("agents", list.iter().map(labelled).collect())?;
        for agent in list {
            let known = agents.iter().position(|known| known.label == agent.label);
            side.push(known.unwrap_or(agents.len()));
            match known {
                None => agents.push(agent),
                Some(index)
                    if agents[index]
                        .forms()
                        .map(|own| &own.seats)
                        .eq(agent.forms().map(|own| &own.seats)) => {}
                Some(_) => return Err(same_label("agents", labelled(&agent))),
            }
        }
    }
    Ok((agents, sides))
}

fn pair(games: usize, sides: &[Vec<usize>; 2], self_play: bool) -> Result<Vec<Pairing>> {
    let [firsts, seconds] = sides;
    if games * firsts.len() * seconds.len() > MAX_PAIRINGS {
        return Err(Error::input(format!(
            "a round has at most {MAX_PAIRINGS} games; list fewer games or agents"
        )));
    }
    let mut pairings = Vec::new();
    for game in 0..games {
        for &first in firsts {
            let opponents = seconds
                .iter()
                .filter(|&&second| self_play || second != first);
            pairings.extend(opponents.map(|&second| Pairing {
                game,
                first,
                second,
            }));
        }
    }
    if pairings.is_empty() {
        return Err(Error::input(
            "without self-play one agent has nobody to meet; add another",
        ));
    }
    Ok(pairings)
}
