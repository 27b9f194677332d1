//! Reads the items of `games`, `agents`, `first` and `second`.

use std::path::Path;

use super::checks::{self, GameDraft, Point};
use super::node::Node;
use super::opening_keys::{OPENING_KEYS, OpeningKeys};
use super::{AgentEntry, Program, Sweep};
use crate::error::Result;

const SPEC_KEYS: [&str; 5] = ["name", "spec", "sweep", "swept", "identity"];
const PROGRAM_KEYS: [&str; 4] = ["command", "directory", "move-seconds", "start-seconds"];

/// The games of one item: several if it is a sweep.
pub(super) fn games(item: Node<'_>) -> Result<Vec<GameDraft>> {
    let mut keys = OpeningKeys::default();
    if item.is_table() {
        item.allow(&[&SPEC_KEYS, &OPENING_KEYS])?;
        keys = OpeningKeys::read(item)?;
    }
    Ok(checks::games(points(item)?, &keys, &item.place()))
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
            return Err(stray.error(checks::only_with_command(stray.key)));
        }
    }
    let place = item.place();
    let mut entries = if let Some(seats) = item.get("seats") {
        let seats = seats.items().into_iter();
        let seats = seats.map(|seat| agents(seat, directory));
        let seats = seats.collect::<Result<_>>()?;
        vec![checks::team(seats, item.read("name", name)?, &place)?]
    } else if let Some(command) = item.get("command") {
        vec![checks::outsider(program(item, command, directory)?, &place)]
    } else {
        checks::agents(points(item)?, &place)
    };
    let timed = item.read("timed", Node::flag)?.unwrap_or(false);
    entries.iter_mut().for_each(|entry| entry.timed = timed);
    Ok(entries)
}

fn program(item: Node<'_>, command: Node<'_>, directory: &Path) -> Result<Program> {
    let words = command.items().into_iter();
    let words = words.map(|word| word.text().ok().map(String::from));
    let words = words.collect::<Option<_>>().filter(|_| command.is_array());
    let words = checks::command(words.unwrap_or_default()).map_err(|why| command.error(why))?;
    let unnamed = || item.error("an agent with a `command` needs a `name`");
    let own_directory = item.read("directory", Node::path)?;
    let limit = |node: Node<'_>| {
        checks::time_limit(node.key, node.real().unwrap_or(f64::NAN)).map_err(|why| node.error(why))
    };
    checks::program(
        item.read("name", name)?.ok_or_else(unnamed)?,
        words,
        own_directory.as_deref().unwrap_or(directory),
        [
            item.read("move-seconds", limit)?,
            item.read("start-seconds", limit)?,
        ],
    )
}

fn points(item: Node<'_>) -> Result<Vec<Point>> {
    let node = match item.get("spec") {
        Some(node) => node,
        None if item.is_table() => return Err(item.error("`spec` is missing")),
        None => item,
    };
    let text = node
        .text()
        .map_err(|_| node.must_be("specs in quotes, or tables"))?;
    let identity = item.read("identity", Node::text)?;
    let points = checks::points(text, item.read("name", name)?, item.base(), identity);
    let (mut points, saved) = (points.map_err(|why| node.error(why))?, saved_sweep(item)?);
    for point in points.iter_mut().filter(|point| point.sweep.is_none()) {
        point.sweep.clone_from(&saved);
    }
    Ok(points)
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
    checks::name(node.text()?).map_err(|why| node.error(why))
}
