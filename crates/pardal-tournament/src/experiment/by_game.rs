//! Reads `by-game`: who plays for an agent in single games.

use std::path::Path;

use pardal_core::{Result, unknown};
use pardal_files::{CsvFile, Node, Value};

use super::item::text;
use super::{AgentEntry, lists};

/// Each game's label with its entry. `node` is a table, or the path of a CSV file as `tune` writes
/// it. Programs take the agent's `label` unless they have a name.
pub(super) fn read(
    node: &Node,
    label: &str,
    base: &Path,
    directory: &Path,
) -> Result<Vec<(String, AgentEntry)>> {
    let items = match node.text() {
        Ok(path) => read_file(&base.join(path), node).map_err(|error| node.place.blame(error))?,
        Err(_) => node.entries()?.to_vec(),
    };
    let entry = |mut item: Node| {
        if item.get("command").is_some() && item.get("name").is_none() {
            item.set("name", text(label));
        }
        match &lists::agents(&item, base, directory)?[..] {
            [one] if one.by_game.is_empty() && one.cpu_ms.is_none() => Ok((item.key, one.clone())),
            _ => {
                Err(item
                    .error("`by-game` takes one agent for a game, with no sweep and no `cpu-ms`"))
            }
        }
    };
    items.into_iter().map(entry).collect()
}

fn read_file(path: &Path, node: &Node) -> Result<Vec<Node>> {
    let (mut file, mut items) = (CsvFile::open(path, &["game", "spec"], 2)?, Vec::new());
    while file.advance()? {
        items.push(Node {
            key: file.text(0).to_owned(),
            value: Value::Text(file.text(1).to_owned()),
            place: node.place.clone(),
        });
    }
    Ok(items)
}

/// Gives each entry the very label of its game, and drops those of the games that are `left_out`.
pub(super) fn settle(agent: &mut AgentEntry, games: &[&str], left_out: &[String]) -> Result<()> {
    let loosely = |text: &str| text.replace(' ', "").to_lowercase();
    let is_known =
        |(typed, _): &(String, _)| games.iter().any(|label| loosely(label) == loosely(typed));
    if agent.has_spare_games && agent.by_game.iter().any(is_known) {
        agent.by_game.retain(is_known);
    }
    for (typed, entry) in std::mem::take(&mut agent.by_game) {
        let is_meant = |label: &str| loosely(label) == loosely(&typed);
        let exact = games.iter().find(|&&label| label == typed);
        match exact.or(games.iter().find(|label| is_meant(label))) {
            Some(label) if agent.by_game.iter().any(|(earlier, _)| earlier == label) => {
                return Err(entry.place.error(format!("`by-game` has `{label}` twice")));
            }
            Some(label) => agent.set_in_game(label, entry),
            None if left_out.iter().any(|label| is_meant(label)) => {}
            None => {
                let unknown = unknown("game", &typed, games.iter().copied());
                return Err(entry.place.error(format!("in `by-game`, {unknown}")));
            }
        }
    }
    Ok(())
}
