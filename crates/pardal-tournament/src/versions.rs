//! `programs.toml`: which version of each of a user's agents and Python games played.

mod changes;
mod files;
mod replay;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub(crate) use changes::{Change, is_before};
use pardal_core::words::excerpt;
use pardal_core::{Digests, Error, GameHandle, Origin, Program, Result};
use pardal_files::read_text;
use serde::{Deserialize, Serialize};

use crate::lineup::Lineup;
use crate::{Contestant, Experiment};

/// By the agents' [names](crate::AgentEntry::members), and the games' identities.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Versions(BTreeMap<String, Version>);

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "kebab-case")]
struct Version {
    /// The digest of the program that a Rust agent was compiled into.
    build: Option<String>,
    /// Up to this row, games may be those of an earlier version, which the user chose to keep.
    kept_rows: Option<u64>,
    /// The parts that the agent writes to as it plays, each with the digests that runs have seen it have.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    scratch: BTreeMap<String, BTreeSet<String>>,
    /// Each part's digest. A folder that pooled versions may have several.
    #[serde(alias = "files", skip_serializing_if = "BTreeMap::is_empty")]
    parts: BTreeMap<String, BTreeSet<String>>,
    /// The parts that are no code, and so may turn out to be scratch.
    #[serde(skip)]
    data: BTreeSet<String>,
    #[serde(skip)]
    may_vary: bool,
}

impl Version {
    fn add(
        &mut self,
        Digests {
            code,
            data,
            may_vary,
        }: Digests,
    ) {
        self.may_vary |= may_vary;
        self.data.extend(data.keys().cloned());
        let parts = code.into_iter().chain(data);
        (self.parts).extend(parts.map(|(name, digest)| (name, [digest].into())));
    }

    /// A part that is no longer what it was `earlier`; code rather than data.
    fn changed_part(&self, earlier: &Version) -> Option<&str> {
        let changed = self.parts.iter().filter(|&(name, now)| {
            let is_scratch = self.scratch.contains_key(name) || earlier.scratch.contains_key(name);
            // A cache that was full before those games starts empty in a new process.
            let tells = |before: &BTreeSet<String>| {
                !now.contains(Digests::EMPTY)
                    || before.iter().any(|own| own.starts_with(Digests::PLAIN))
            };
            !is_scratch && (earlier.parts.get(name)).is_some_and(|own| own != now && tells(own))
        });
        changed
            .map(|(name, _)| name.as_str())
            .min_by_key(|&name| self.data.contains(name))
    }

    /// Whether a part that it writes to is neither as the `earlier` games found it nor as they left it.
    fn was_written_elsewhere(&self, earlier: &Version) -> bool {
        earlier.scratch.iter().any(|(name, left)| {
            let now = self.parts.get(name);
            now != earlier.parts.get(name) && now.is_some_and(|now| !now.is_subset(left))
        })
    }

    /// Whether it comes with a store that the `earlier` games filled, and may answer from that.
    fn remembers(&self, earlier: &Version) -> bool {
        earlier.scratch.keys().any(|name| {
            let now = self.parts.get(name);
            let is_store = |own: &String| own != Digests::EMPTY && !own.starts_with(Digests::PLAIN);
            now != earlier.parts.get(name) && now.into_iter().flatten().any(is_store)
        })
    }

    fn is_rebuilt(&self, earlier: &Version) -> bool {
        earlier.build.is_some() && self.build != earlier.build
    }

    fn is_pooled(&self) -> bool {
        self.kept_rows.is_some() || self.parts.values().any(|digests| digests.len() > 1)
    }

    /// Takes over what is known of it from games that go on counting.
    fn inherit(&mut self, earlier: &Version) {
        self.kept_rows = self.kept_rows.max(earlier.kept_rows);
        for (name, left) in &earlier.scratch {
            let known = left
                .iter()
                .chain(earlier.parts.get(name).into_iter().flatten());
            (self.scratch.entry(name.clone()).or_default()).extend(known.cloned());
        }
        for (name, digests) in &earlier.parts {
            self.parts.entry(name.clone()).or_insert(digests.clone());
        }
    }
}

impl Versions {
    /// The files of the experiment's programs as they are now.
    pub(crate) fn of_programs(experiment: &Experiment) -> Versions {
        let mut versions = Versions::default();
        for program in experiment.programs() {
            if !versions.0.contains_key(&program.name) || program.budget.is_none() {
                versions.of(&program.name).add(files::of_program(program));
            }
        }
        // So another budget makes another version, as other code does.
        for (game, agent) in experiment.places() {
            for seat in &experiment.agent_in(game, agent).seats {
                if let Contestant::Program(Program {
                    name,
                    budget: Some(budget),
                    ..
                }) = seat
                {
                    let part = format!("its budget in {}", experiment.games()[game].label);
                    versions
                        .of(name)
                        .parts
                        .insert(part, [budget.to_string()].into());
                }
            }
        }
        versions
    }

    pub(crate) fn add_game(&mut self, game: &GameHandle) {
        if let Some(rules) = game.foreign() {
            self.of(game.identity()).add(rules.digests());
        }
    }

    /// Adds what the agents and the games themselves show.
    pub(crate) fn with_agents(mut self, lineup: &Lineup) -> Versions {
        lineup.games.iter().for_each(|game| self.add_game(game));
        for member in lineup.members() {
            match member.any().origin() {
                Origin::Shipped => {}
                Origin::Compiled => self.of(&member.name).build = files::of_this_program(),
                Origin::Foreign(agent) => self.of(&member.name).add(agent.digests()),
            }
        }
        self
    }

    /// What a run recorded in the file at `path`; nothing if only Pardal's own agents played.
    pub(crate) fn read(path: &Path) -> Result<Versions> {
        if !path.exists() {
            return Ok(Versions::default());
        }
        toml::from_str(&read_text(path)?).map_err(|error| Error::reading(path, error.message()))
    }

    /// The text of the file, which is empty if there is nothing to record.
    pub(crate) fn to_toml(&self) -> String {
        toml::to_string(&self.0).expect("TOML has all these types")
    }

    /// Notes what the agents have written to since these versions were taken, before they played.
    pub(crate) fn note_scratch(&mut self, later: &Versions) {
        for (name, later) in &later.0 {
            let version = self.of(name);
            for part in &later.data {
                if version.parts.get(part) != Some(&later.parts[part]) {
                    let left = version.scratch.entry(part.clone()).or_default();
                    left.extend(later.parts[part].iter().cloned());
                }
            }
        }
    }

    /// Each agent with a part that is no longer what it was `earlier`, and that part.
    pub(crate) fn changed_parts(&self, earlier: &Versions) -> Vec<(&str, &str)> {
        let changed = self.0.iter().filter_map(|(name, version)| {
            Some((name.as_str(), version.changed_part(earlier.0.get(name)?)?))
        });
        changed.collect()
    }

    /// Adds the record of another shard, and gives the agents in which that differs.
    pub(crate) fn join(&mut self, other: &Versions) -> Vec<String> {
        let mut differing = Vec::new();
        for (name, theirs) in &other.0 {
            let own = self.0.entry(name.clone()).or_insert(theirs.clone());
            if own.changed_part(theirs).is_some() || own.is_rebuilt(theirs) {
                differing.push(name.clone());
            }
            own.inherit(theirs);
        }
        differing
    }

    /// Notes that the agent's games up to this row may be those of an earlier version.
    pub(crate) fn keep(&mut self, name: &str, rows: u64) {
        let kept = &mut self.of(name).kept_rows;
        *kept = Some(rows).max(*kept);
    }

    pub(crate) fn kept_rows(&self, name: &str) -> u64 {
        (self.0.get(name).and_then(|version| version.kept_rows)).unwrap_or(0)
    }

    /// The agents whose games are not all of one version.
    pub(crate) fn pooled(&self) -> impl Iterator<Item = &str> {
        let pooled = self.0.iter().filter(|(_, version)| version.is_pooled());
        pooled.map(|(name, _)| name.as_str())
    }

    pub(crate) fn warnings(&self, experiment: &Experiment) -> Vec<String> {
        let say = |name| {
            format!(
                "The results of {} count games that were kept from an earlier version of it. Give \
                 each version its own name to tell them apart.",
                excerpt(experiment.label_of(name))
            )
        };
        self.pooled().map(say).collect()
    }

    fn of(&mut self, name: &str) -> &mut Version {
        self.0.entry(name.to_owned()).or_default()
    }
}
