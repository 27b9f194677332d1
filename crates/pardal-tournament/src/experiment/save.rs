//! Writes the copy of an experiment that a run's folder keeps.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use pardal_core::{Program, Spec};
use serde::{Serialize, Serializer};

use super::{AgentEntry, Contestant, Experiment, FORMAT, GameEntry, Sweep, copies};
use crate::spec_file;

/// Copies of a list of openings that would take more than this are written once, for all games.
const MAX_REPEATED_BYTES: usize = 1 << 20;

const LEFT_OUT: &str = "…";

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct SavedExperiment<'a> {
    format: u64,
    version: &'a str,
    fingerprint: String,
    seed: toml::Value,
    rounds: u64,
    self_play: bool,
    cpu_ms: Option<&'a [f64]>,
    shard: Option<String>,
    openings: Option<&'a [String]>,
    games: Vec<SavedGame<'a>>,
    agents: Option<Vec<SavedAgent<'a>>>,
    first: Option<Vec<SavedAgent<'a>>>,
    second: Option<Vec<SavedAgent<'a>>>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct SavedGame<'a> {
    name: &'a str,
    spec: String,
    identity: Option<&'a str>,
    sweep: Option<&'a str>,
    swept: Option<Swept<'a>>,
    opening_value: &'static str,
    opening_plies: Option<u32>,
    openings: Option<&'a [String]>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
struct SavedAgent<'a> {
    name: &'a str,
    spec: Option<String>,
    identity: Option<&'a str>,
    command: Option<&'a [String]>,
    budget: Option<u64>,
    directory: Option<String>,
    move_seconds: Option<f64>,
    start_seconds: Option<f64>,
    seats: Option<Vec<SavedSeat<'a>>>,
    sweep: Option<&'a str>,
    swept: Option<Swept<'a>>,
    timed: Option<bool>,
    plays_as: Option<&'a str>,
    cpu_ms: Option<f64>,
    by_game: Option<BTreeMap<&'a str, SavedSeat<'a>>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SavedSeat<'a> {
    Spec(String),
    Table(Box<SavedAgent<'a>>),
}

/// Gives the text of a spec.
type Spell = fn(&Spec) -> String;

/// A table in the order of the sweep's options.
struct Swept<'a>(&'a Sweep);

impl Serialize for Swept<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.values.iter().map(|(key, value)| (key, value)))
    }
}

impl Experiment {
    /// The experiment as a file, with every label and default written out, and absolute paths.
    pub fn to_toml(&self) -> String {
        self.written(spec_file::absolute)
    }

    /// The same, with each path in a spec leading to the copy that
    /// [`copy_files`](Experiment::copy_files) makes beside this text.
    pub fn to_portable_toml(&self) -> String {
        self.written(copies::portable)
    }

    /// The same for a page that may be passed on, so with no program's command and no folder.
    pub fn to_public_toml(&self) -> String {
        let mut copy = self.clone();
        for program in copy.agents.iter_mut().flat_map(AgentEntry::programs_mut) {
            program.directory = LEFT_OUT.into();
            if !program.is_python_object() {
                program.command = vec![LEFT_OUT.to_owned()];
            }
        }
        let spell = |spec: &Spec| match spec.file().and_then(Path::file_name) {
            Some(name) if spec.content().is_none() => {
                spec.with_name(&name.to_string_lossy()).to_string()
            }
            _ => copies::portable(spec),
        };
        copy.written(spell)
    }

    fn written(&self, spell: Spell) -> String {
        let needs_files = self.has_files() || self.games.iter().any(|game| game.identity.is_some());
        let differs_by_game = !self.cpu_ms.is_empty()
            || self.programs().any(|program| program.budget.is_some())
            || self
                .agents
                .iter()
                .any(|agent| agent.cpu_ms.is_some() || !agent.by_game.is_empty());
        let openings = self.shared_openings();
        let side = |side: usize| {
            let agents = self.sides[side].iter();
            agents
                .map(|&index| agent(&self.agents[index], spell))
                .collect()
        };
        let is_symmetric = self.sides[0] == self.sides[1];
        let saved = SavedExperiment {
            format: if differs_by_game {
                FORMAT
            } else {
                1 + u64::from(needs_files)
            },
            version: &self.version,
            fingerprint: self.fingerprint(),
            // Other readers of TOML may refuse a larger number.
            seed: i64::try_from(self.seed).map_or(self.seed.to_string().into(), Into::into),
            rounds: self.rounds,
            self_play: self.self_play,
            cpu_ms: Some(&self.cpu_ms[..]).filter(|times| !times.is_empty()),
            shard: self.shard.map(|shard| shard.to_string()),
            openings,
            games: self
                .games
                .iter()
                .map(|one| game(one, openings, spell))
                .collect(),
            agents: is_symmetric.then(|| side(0)),
            first: (!is_symmetric).then(|| side(0)),
            second: (!is_symmetric).then(|| side(1)),
        };
        toml::to_string_pretty(&saved).expect("TOML has all these types")
    }

    /// The copy for the run in `folder`, from which it finds its programs wherever the two are
    /// moved. A shard is moved alone, to be merged.
    pub(crate) fn copy_for(&self, folder: &Path) -> String {
        if self.shard.is_some() || self.programs().next().is_none() {
            return self.to_portable_toml();
        }
        let mut copy = self.clone();
        for program in copy.agents.iter_mut().flat_map(AgentEntry::programs_mut) {
            if let Some(way) = way(folder, &program.directory) {
                program.directory = way;
            }
        }
        copy.to_portable_toml()
    }

    /// The list whose copies would take the most room, if that is much.
    fn shared_openings(&self) -> Option<&[String]> {
        let mut copies: Vec<(&[String], usize)> = Vec::new();
        for listed in self.games.iter().map(|game| &game.openings.listed[..]) {
            match copies.iter_mut().find(|(known, _)| *known == listed) {
                Some((_, bytes)) => *bytes += listed.iter().map(String::len).sum::<usize>(),
                None => copies.push((listed, 0)),
            }
        }
        let (listed, bytes) = copies.into_iter().max_by_key(|&(_, bytes)| bytes)?;
        (bytes > MAX_REPEATED_BYTES).then_some(listed)
    }
}

/// The way from `folder` to `directory`, if they have more than the root in common.
fn way(folder: &Path, directory: &Path) -> Option<PathBuf> {
    let (folder, directory) = (folder.canonicalize().ok()?, directory.canonicalize().ok()?);
    let way = pathdiff::diff_paths(&directory, &folder)?;
    // Every system reads `/`.
    let way = way.to_str()?.replace(MAIN_SEPARATOR, "/");
    let way = if way.is_empty() { "." } else { &way };
    folder
        .iter()
        .take(2)
        .eq(directory.iter().take(2))
        .then(|| way.into())
}

fn game<'a>(entry: &'a GameEntry, shared: Option<&[String]>, spell: Spell) -> SavedGame<'a> {
    let listed = &entry.openings.listed[..];
    SavedGame {
        name: &entry.label,
        spec: spell(&entry.spec),
        identity: entry.identity.as_deref(),
        sweep: entry.sweep.as_ref().map(|sweep| &sweep.family[..]),
        swept: entry.sweep.as_ref().map(Swept),
        opening_value: entry.openings.value.name(),
        opening_plies: listed.is_empty().then_some(entry.openings.plies),
        openings: (!listed.is_empty() && shared != Some(listed)).then_some(listed),
    }
}

fn agent(entry: &AgentEntry, spell: Spell) -> SavedAgent<'_> {
    let seat = |index: usize| match &entry.seats[index] {
        Contestant::Spec(spec) => SavedAgent {
            name: &entry.label,
            spec: Some(spell(spec)),
            identity: entry.identities[index].as_deref(),
            ..SavedAgent::default()
        },
        Contestant::Program(own) => program(own),
    };

    let who = match entry.seats.len() {
        1 => seat(0),
        seats => SavedAgent {
            seats: Some((0..seats).map(seat).map(shortest).collect()),
            ..SavedAgent::default()
        },
    };
    let by_game = entry
        .by_game
        .iter()
        .map(|(game, own)| (&game[..], shortest(agent(own, spell))));
    SavedAgent {
        name: match &entry.seats[..] {
            [Contestant::Program(own)] => &own.name,
            _ => &entry.label,
        },
        cpu_ms: entry.cpu_ms,
        by_game: (!entry.by_game.is_empty()).then(|| by_game.collect()),
        sweep: entry.sweep.as_ref().map(|sweep| &sweep.family[..]),
        swept: entry.sweep.as_ref().map(Swept),
        plays_as: entry.plays_as.as_deref(),
        timed: entry.timed.then_some(true),
        ..who
    }
}

fn shortest(agent: SavedAgent<'_>) -> SavedSeat<'_> {
    match agent {
        SavedAgent {
            spec: Some(spec),
            identity: None,
            plays_as: None,
            ..
        } => SavedSeat::Spec(spec),
        table => SavedSeat::Table(Box::new(table)),
    }
}

fn program(program: &Program) -> SavedAgent<'_> {
    SavedAgent {
        name: &program.name,
        command: Some(&program.command),
        budget: program.budget,
        directory: Some(program.directory.display().to_string()),
        move_seconds: Some(program.move_limit.as_secs_f64()),
        start_seconds: Some(program.start_limit.as_secs_f64()),
        ..SavedAgent::default()
    }
}
