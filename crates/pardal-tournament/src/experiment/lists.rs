//! Reads the items of `games`, `agents`, `first` and `second`.

use std::path::Path;

use super::checks::{self, GameDraft, Point};
use super::node::Node;
use super::opening_keys::{OPENING_KEYS, OpeningKeys};
use super::{AgentEntry, Program, sweeps};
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
        let team = checks::team(seats, item.read("name", name)?, &place)?;
        let sweep = sweeps::declared(item)?;
        vec![AgentEntry { sweep, ..team }]
    } else if let Some(command) = item.get("command") {
        let programs = sweeps::programs(item, program(item, command, directory)?)?;
        let entry = |(program, sweep): (Program, _)| {
            checks::name(&program.name).map_err(|why| item.error(why))?;
            let outsider = checks::outsider(program, &place);
            Ok(AgentEntry { sweep, ..outsider })
        };
        programs.into_iter().map(entry).collect::<Result<_>>()?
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
    let mut points = points.map_err(|why| node.error(why))?;
    let declared = sweeps::declared(item)?;
    for point in &mut points {
        point.sweep = sweeps::join(point.sweep.take(), &declared).map_err(|why| item.error(why))?;
    }
    Ok(points)
}

fn name(node: Node<'_>) -> Result<String> {
    checks::name(node.text()?).map_err(|why| node.error(why))
}
