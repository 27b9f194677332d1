//! Reads the items of `games`, `agents`, `first` and `second`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pardal_core::{Error, Program, Result, Spec};
use pardal_files::{Node, load_spec};

use super::entry::Maker;
use super::opening_keys::{OPENING_KEYS, OpeningKeys};
use super::{AgentEntry, Contestant, GameEntry, OpeningPlan, Sweep, by_game, labels, sweeps};
use crate::{equal_cost, spec_file};

const SPEC_KEYS: [&str; 5] = ["name", "spec", "sweep", "swept", "identity"];
const PROGRAM_KEYS: [&str; 5] = [
    "command",
    "budget",
    "directory",
    "move-seconds",
    "start-seconds",
];
const DEFAULT_MOVE_LIMIT: Duration = Duration::from_secs(10);
const DEFAULT_START_LIMIT: Duration = Duration::from_secs(30);

/// A game, with the opening keys that are its own.
pub(super) type GameDraft = (GameEntry, OpeningKeys);

/// What code gives in place of an agent's spec: the spec by which files know it, and its maker.
pub(super) struct Ready(pub(super) String, pub(super) Maker);

/// The item, or the table that its text spells out.
fn opened(item: &Node) -> Result<Cow<'_, Node>> {
    match item.text() {
        Ok(text) if text.starts_with('{') => Node::parse_value(&item.key, text).map(Cow::Owned),
        _ => Ok(Cow::Borrowed(item)),
    }
}

/// The games of one item: several if it is a sweep. Paths start at `base`.
pub(super) fn games(item: &Node, base: &Path) -> Result<Vec<GameDraft>> {
    let item = &*opened(item)?;
    if item.entries().is_ok() {
        item.allow(&[&SPEC_KEYS[..], &OPENING_KEYS].concat())?;
    }
    let keys = OpeningKeys::read(item, base)?;
    let entry = |Point {
                     label,
                     spec,
                     sweep,
                     identity,
                 }| {
        let (openings, place) = (OpeningPlan::default(), item.place.clone());
        (
            GameEntry {
                label,
                spec,
                sweep,
                openings,
                identity,
                place,
            },
            keys.clone(),
        )
    };
    Ok(points(item, base)?.into_iter().map(entry).collect())
}

/// The agents of one item. Commands start in `directory` by default.
pub(super) fn agents(item: &Node, base: &Path, directory: &Path) -> Result<Vec<AgentEntry>> {
    let item = &*opened(item)?;
    let (mut entries, times) = (
        general_agents(item, base, directory)?,
        item.read("cpu-ms", equal_cost::times)?,
    );
    let by_game = item.read("by-game", |node| {
        by_game::read(node, &entries[0].label, base, directory)
    })?;
    if times.as_ref().is_some_and(|times| times.len() > 1) {
        return Err(item.error("an agent has one `cpu-ms`; give several for the whole experiment"));
    }
    for entry in &mut entries {
        entry.cpu_ms = times.as_ref().map(|times| times[0]);
        entry.has_spare_games = item.get("by-game").is_some_and(|node| node.text().is_ok());
        entry.by_game = by_game.clone().unwrap_or_default();
    }
    Ok(entries)
}

/// The same without what they are in single games.
fn general_agents(item: &Node, base: &Path, directory: &Path) -> Result<Vec<AgentEntry>> {
    if item.entries().is_ok() {
        item.allow(
            &[
                &SPEC_KEYS[..],
                &["seats", "timed", "plays-as", "by-game", "cpu-ms"],
                &PROGRAM_KEYS,
            ]
            .concat(),
        )?;
        if ["spec", "command", "seats"]
            .iter()
            .filter_map(|key| item.get(key))
            .count()
            != 1
        {
            return Err(item.error("an agent needs exactly one of `spec`, `command` and `seats`"));
        }
        let stray = PROGRAM_KEYS.iter().find_map(|key| item.get(key));
        if let Some(stray) = stray.filter(|_| item.get("command").is_none()) {
            return Err(stray.error(format!("`{}` goes only with `command`", stray.key)));
        }
    }
    let timed = item.read("timed", Node::flag)?.unwrap_or(false);
    let plays_as = item.read("plays-as", Node::text)?;
    let alone = |label, seat, sweep, identity, maker: Option<&Maker>| AgentEntry {
        label,
        seats: vec![seat],
        sweep,
        timed,
        cpu_ms: None,
        by_game: Vec::new(),
        has_spare_games: false,
        makers: vec![maker.cloned()],
        identities: vec![identity],
        plays_as: plays_as.map(str::to_owned),
        place: item.place.clone(),
    };
    if let Some(seats) = item.get("seats") {
        let seats = seats
            .items()
            .iter()
            .map(|seat| agents(seat, base, directory));
        return Ok(vec![AgentEntry {
            timed,
            ..team(item, seats.collect::<Result<_>>()?)?
        }]);
    }
    if let Some(command) = item.get("command") {
        let own_directory = item.read("directory", |node| Ok(base.join(node.text()?)))?;
        let program = program(item, command, own_directory.as_deref().unwrap_or(directory))?;
        let entry = |(program, sweep): (Program, _)| {
            let label = labels::name(&program.name).map_err(|why| item.error(why))?;
            Ok(alone(
                label,
                Contestant::Program(program),
                sweep,
                None,
                command.held(),
            ))
        };
        return sweeps::programs(item, program)?
            .into_iter()
            .map(entry)
            .collect();
    }
    let maker = item
        .get("spec")
        .and_then(Node::held)
        .map(|Ready(_, maker)| maker);
    let entry = |own: Point| {
        alone(
            own.label,
            Contestant::Spec(own.spec),
            own.sweep,
            own.identity,
            maker,
        )
    };
    match points(item, base)? {
        points if maker.is_some() && points.len() > 1 => {
            Err(item.error("a ready-made agent cannot be a sweep"))
        }
        points => Ok(points.into_iter().map(entry).collect()),
    }
}

/// `seats` has what each seat's item expands to.
fn team(item: &Node, seats: Vec<Vec<AgentEntry>>) -> Result<AgentEntry> {
    if seats.len() < 2 {
        return Err(item.error("`seats` must be a list with an agent for each seat of the team"));
    }
    if let Some(several) = seats
        .iter()
        .find(|own| own.len() > 1 || own[0].seats.len() > 1 || !own[0].by_game.is_empty())
    {
        return Err(several[0]
            .place
            .error("a seat takes one agent, not a sweep or a team, and no `by-game`"));
    }
    let members = || seats.iter().flatten();
    let labels = Vec::from_iter(members().map(|own| &own.label[..]));
    Ok(AgentEntry {
        label: item.read("name", name)?.unwrap_or(labels.join("+")),
        seats: members().flat_map(|own| own.seats.clone()).collect(),
        sweep: sweeps::declared(item)?,
        timed: false,
        plays_as: None,
        cpu_ms: None,
        by_game: Vec::new(),
        has_spare_games: false,
        makers: members().flat_map(|own| own.makers.clone()).collect(),
        identities: members().flat_map(|own| own.identities.clone()).collect(),
        place: item.place.clone(),
    })
}

fn program(item: &Node, command: &Node, directory: &Path) -> Result<Program> {
    let words = command.list().unwrap_or_default().iter();
    let words = match command.held::<Maker>() {
        Some(_) => Some(vec![Program::PYTHON_OBJECT.to_owned()]),
        None => words
            .map(|word| word.text().ok().map(String::from))
            .collect(),
    };
    let words = words.filter(|words| words.first().is_some_and(|first| !first.is_empty()));
    let example = "a list of the program and its arguments, as in [\"python3\", \"my_agent.py\"]";
    let limit = |node: &Node| match node.real() {
        Some(seconds @ 0.001..=86_400.0) => {
            Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
        }
        _ => Err(node.must_be("a number from 0.001 to 86400")),
    };
    Ok(Program {
        command: words.ok_or_else(|| command.must_be(example))?,
        name: (item.read("name", name)?)
            .ok_or_else(|| item.error("an agent with a `command` needs a `name`"))?,
        budget: item.read("budget", |node| node.whole(0..=u64::from(u32::MAX)))?,
        directory: absolute(directory)?,
        move_limit: item
            .read("move-seconds", limit)?
            .unwrap_or(DEFAULT_MOVE_LIMIT),
        start_limit: item
            .read("start-seconds", limit)?
            .unwrap_or(DEFAULT_START_LIMIT),
    })
}

pub(super) fn absolute(directory: &Path) -> Result<PathBuf> {
    let absolute =
        std::path::absolute(directory).map_err(|error| Error::reading(directory, error))?;
    Ok(absolute.components().collect())
}

/// One of the things that a spec expands to.
struct Point {
    label: String,
    spec: Spec,
    sweep: Option<Sweep>,
    identity: Option<String>,
}

/// A file that the spec names is read now. Only a run's own copy gives an `identity`; that stands in
/// for a file which is lost, so that the run can still be repaired.
fn points(item: &Node, base: &Path) -> Result<Vec<Point>> {
    let node = match item.get("spec") {
        None if item.entries().is_ok() => return Err(item.error("`spec` is missing")),
        node => node.unwrap_or(item),
    };
    let (held, identity) = (node.held::<Spec>(), item.read("identity", Node::text)?);
    let text = held
        .map(Spec::to_string)
        .or(node.held().map(|Ready(spec, _)| spec.clone()));
    let text = (text.as_deref().or(node.text().ok()))
        .ok_or_else(|| node.must_be("specs in quotes, or tables"))?;
    let expanded = Spec::parse_sweep(text).map_err(|why| node.error(why))?;
    let typed = held.unwrap_or(&expanded[0].spec);
    let source = match typed.file().filter(|_| base != Path::new(".")) {
        Some(path) => typed.with_name(&base.join(path).to_string_lossy()),
        None => typed.clone(),
    };
    let source = load_spec(&source)
        .or_else(|why| identity.map(|_| source).ok_or_else(|| node.error(why)))?;
    let (name, declared) = (item.read("name", name)?, sweeps::declared(item)?);
    let stem = match (&name, source.file()) {
        (Some(name), _) => name.clone(),
        (None, None) => source.name().to_owned(),
        (None, Some(path)) => labels::name(&spec_file::name(&source)).map_err(|fault| {
            node.error(format!(
                "{}: {fault}; give it another `name`",
                path.display()
            ))
        })?,
    };
    let options = text
        .trim_start()
        .get(source.file().map_or(0, |_| typed.name().len())..)
        .unwrap_or_default();
    let family = name.clone().unwrap_or_else(|| {
        let tidy = String::from_iter(options.to_lowercase().split_whitespace());
        source.file().map_or(tidy.clone(), |_| stem.clone() + &tidy)
    });
    let points = expanded.iter().map(|point| {
        let spec = point.spec.with_name(source.name());
        let own = (!point.swept.is_empty()).then(|| Sweep {
            family: family.clone(),
            values: point.swept.clone(),
        });
        Ok(Point {
            label: match name {
                Some(_) => {
                    (point.swept.iter()).fold(stem.clone(), |label, (_, value)| label + "-" + value)
                }
                None => spec.with_name(&stem).to_string(),
            },
            spec: source
                .content()
                .cloned()
                .into_iter()
                .fold(spec, Spec::with_content),
            sweep: sweeps::join(own, &declared).map_err(|why| item.error(why))?,
            identity: identity.map(str::to_owned),
        })
    });
    points.collect()
}

fn name(node: &Node) -> Result<String> {
    labels::name(node.text()?).map_err(|why| node.error(why))
}
