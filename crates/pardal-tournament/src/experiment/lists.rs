//! Reads the items of `games`, `agents`, `first` and `second`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use pardal_core::Spec;

use super::node::Node;
use super::opening_keys::{OPENING_KEYS, OpeningKeys};
use super::{AgentEntry, Contestant, GameEntry, OpeningPlan, Program, Sweep};
use crate::error::{Error, Result, excerpt};

const SPEC_KEYS: [&str; 4] = ["name", "spec", "sweep", "swept"];
const PROGRAM_KEYS: [&str; 4] = ["command", "directory", "move-seconds", "start-seconds"];
const MAX_NAME_LETTERS: usize = 200;
const DEFAULT_MOVE_LIMIT: Duration = Duration::from_secs(10);
const DEFAULT_START_LIMIT: Duration = Duration::from_secs(30);

/// What pandas or R would load as a missing value.
const MISSING_VALUES: [&str; 14] = [
    "NA", "N/A", "n/a", "#N/A", "#N/A N/A", "#NA", "<NA>", "NaN", "nan", "NULL", "null", "None",
    "1.#IND", "1.#QNAN",
];

/// A game, with the opening keys that are its own.
pub(super) type GameDraft = (GameEntry, OpeningKeys);

/// The games of one item: several if it is a sweep.
pub(super) fn games(item: Node<'_>) -> Result<Vec<GameDraft>> {
    let mut keys = OpeningKeys::default();
    if item.is_table() {
        item.allow(&[&SPEC_KEYS, &OPENING_KEYS])?;
        keys = OpeningKeys::read(item)?;
    }
    let entry = |(label, spec, sweep)| GameEntry {
        label,
        spec,
        sweep,
        openings: OpeningPlan::default(),
        place: item.place(),
    };
    let points = points(item)?.into_iter();
    Ok(points.map(|point| (entry(point), keys.clone())).collect())
}

/// The agents of one item: several if it is a sweep. Commands start in `directory` by default.
pub(super) fn agents(item: Node<'_>, directory: &Path) -> Result<Vec<AgentEntry>> {
    if item.is_table() {
        item.allow(&[&SPEC_KEYS, &["seats", "timed"], &PROGRAM_KEYS])?;
        let kinds = ["spec", "command", "seats"].map(|key| item.get(key));
        if kinds.iter().flatten().count() != 1 {
            return Err(item.error("an agent needs exactly one of `spec`, `command` and `seats`"));
        }
        let stray = PROGRAM_KEYS.iter().find_map(|key| item.get(key));
        if let Some(stray) = stray.filter(|_| item.get("command").is_none()) {
            return Err(stray.error(format!("`{}` goes only with `command`", stray.key)));
        }
    }
    let timed = item.read("timed", Node::flag)?.unwrap_or(false);
    let entry = |label, seats, sweep| AgentEntry {
        label,
        seats,
        sweep,
        timed,
        place: item.place(),
    };
    if let Some(seats) = item.get("seats") {
        let (labels, seats): (Vec<_>, _) = team(seats, directory)?.into_iter().unzip();
        let label = item.read("name", name)?.unwrap_or(labels.join("+"));
        return Ok(vec![entry(label, seats, None)]);
    }
    if let Some(command) = item.get("command") {
        let program = program(item, command, directory)?;
        let label = program.name.clone();
        return Ok(vec![entry(label, vec![Contestant::Program(program)], None)]);
    }
    let points = points(item)?.into_iter();
    Ok(points
        .map(|(label, spec, sweep)| entry(label, vec![Contestant::Spec(spec)], sweep))
        .collect())
}

/// Each seat's label and contestant.
fn team(seats: Node<'_>, directory: &Path) -> Result<Vec<(String, Contestant)>> {
    if seats.items().len() < 2 {
        return Err(seats.must_be("a list with an agent for each seat of the team"));
    }
    let seat = |item: Node<'_>| {
        let mut entries = agents(item, directory)?;
        match (entries.pop(), entries.is_empty()) {
            (Some(mut one), true) if one.seats.len() == 1 => Ok((one.label, one.seats.remove(0))),
            _ => Err(item.error("a seat takes one agent, not a sweep or a team")),
        }
    };
    seats.items().into_iter().map(seat).collect()
}

fn program(item: Node<'_>, command: Node<'_>, directory: &Path) -> Result<Program> {
    let words = command
        .items()
        .into_iter()
        .map(|word| word.text().map(String::from));
    let words = words.collect::<Result<Vec<_>>>().unwrap_or_default();
    if !command.is_array() || words.first().is_none_or(String::is_empty) {
        return Err(command.must_be(
            "a list of the program and its arguments, as in [\"python3\", \"my_agent.py\"]",
        ));
    }
    let unnamed = || item.error("an agent with a `command` needs a `name`");
    let own_directory = item.read("directory", Node::path)?;
    Ok(Program {
        name: item.read("name", name)?.ok_or_else(unnamed)?,
        command: words,
        directory: absolute(own_directory.as_deref().unwrap_or(directory))?,
        move_limit: item
            .read("move-seconds", seconds)?
            .unwrap_or(DEFAULT_MOVE_LIMIT),
        start_limit: item
            .read("start-seconds", seconds)?
            .unwrap_or(DEFAULT_START_LIMIT),
    })
}

pub(super) fn absolute(directory: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(directory);
    let absolute = absolute.map_err(|error| Error::reading(directory, error))?;
    Ok(absolute.components().collect())
}

fn seconds(node: Node<'_>) -> Result<Duration> {
    let seconds = node.real().filter(|real| (0.001..=86_400.0).contains(real));
    let limit = seconds.map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
    limit.ok_or_else(|| node.must_be("a number from 0.001 to 86400"))
}

/// The label, spec and place in its sweep of everything that an item's spec expands to.
fn points(item: Node<'_>) -> Result<Vec<(String, Spec, Option<Sweep>)>> {
    let node = match item.get("spec") {
        Some(node) => node,
        None if item.is_table() => return Err(item.error("`spec` is missing")),
        None => item,
    };
    let text = node
        .text()
        .map_err(|_| node.must_be("specs in quotes, or tables"))?;
    let points = Spec::parse_sweep(text).map_err(|error| node.error(error))?;
    let (name, saved_sweep) = (item.read("name", name)?, saved_sweep(item)?);
    let family = name.clone();
    let family = family.unwrap_or_else(|| text.to_lowercase().split_whitespace().collect());
    let labelled = points.into_iter().map(|point| {
        let suffixes = point.swept.iter().map(|(_, value)| value);
        let label = match name.clone() {
            Some(name) => suffixes.fold(name, |label, value| label + "-" + value),
            None => point.spec.to_string(),
        };
        let sweep = (!point.swept.is_empty()).then(|| Sweep {
            family: family.clone(),
            values: point.swept,
        });
        (label, point.spec, sweep.or_else(|| saved_sweep.clone()))
    });
    Ok(labelled.collect())
}

/// A run's own copy lists the points of a sweep one by one, and notes where each came from.
fn saved_sweep(item: Node<'_>) -> Result<Option<Sweep>> {
    let (family, swept) = match (item.get("sweep"), item.get("swept")) {
        (Some(family), Some(swept)) => (family, swept),
        (None, None) => return Ok(None),
        _ => return Err(item.error("write a sweep in `spec`, as in \"mcts:iterations=10/100\"")),
    };
    let value = |entry: Node<'_>| Ok((entry.key.to_owned(), entry.text()?.to_owned()));
    Ok(Some(Sweep {
        family: family.text()?.to_owned(),
        values: swept
            .entries()?
            .into_iter()
            .map(value)
            .collect::<Result<_>>()?,
    }))
}

fn name(node: Node<'_>) -> Result<String> {
    let name = node.text()?.trim();
    let fault = if name.is_empty() {
        "is empty"
    } else if name.chars().any(char::is_control) {
        "has a line break or another control character"
    } else if name.starts_with(['=', '+', '-', '@']) {
        "starts with =, +, - or @, so a spreadsheet would run it as a formula"
    } else if MISSING_VALUES.contains(&name) {
        "would be loaded by pandas or R as a missing value"
    } else {
        return Ok(name.to_owned());
    };
    Err(node.error(format!("the name `{}` {fault}", excerpt(name))))
}

/// Checked once suffixes are added, since the run's own copy has each whole label as a name.
pub(super) fn check_length(label: &str) -> Result<(), String> {
    if label.chars().count() > MAX_NAME_LETTERS {
        return Err(format!(
            "a label has at most {MAX_NAME_LETTERS} characters; give a shorter `name`"
        ));
    }
    Ok(())
}
