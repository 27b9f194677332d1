//! Turns the values of a game or an agent into entries, whether a file or code gave them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use pardal_core::Spec;

use super::opening_keys::OpeningKeys;
use super::{AgentEntry, Contestant, GameEntry, OpeningPlan, Program, Sweep};
use crate::error::{Error, Place, Result, excerpt};
use crate::spec_file;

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

/// One of the things that a spec expands to.
pub(super) struct Point {
    label: String,
    spec: Spec,
    pub(super) sweep: Option<Sweep>,
    identity: Option<String>,
}

/// A path in `text` starts at `base`, and its file is read now. Only a run's own copy gives an
/// `identity`; that stands in for a file which is lost, so that the run can still be repaired.
pub(super) fn points(
    text: &str,
    name: Option<String>,
    base: &Path,
    identity: Option<&str>,
) -> Result<Vec<Point>> {
    let sweep = Spec::parse_sweep(text).map_err(Error::input)?;
    let typed = &sweep[0].spec;
    let mut source = spec_file::relative_to(base, typed);
    spec_file::load(&mut source).or_else(|error| identity.map(drop).ok_or(error))?;
    let tidy = |text: &str| String::from_iter(text.to_lowercase().split_whitespace());
    let (stem, family) = match (&name, source.file()) {
        (Some(name), _) => (name.clone(), name.clone()),
        (None, None) => (source.name().to_owned(), tidy(text)),
        (None, Some(path)) => {
            let stem = self::name(&spec_file::name(&source)).map_err(|fault| {
                Error::input(format!(
                    "{}: {fault}; give it another `name`",
                    path.display()
                ))
            })?;
            let family = stem.clone() + &tidy(&text.trim_start()[typed.name().len()..]);
            (stem, family)
        }
    };
    let labelled = sweep.into_iter().map(|point| {
        let suffixes = point.swept.iter().map(|(_, value)| value);
        let spec = point.spec.with_name(source.name());
        Point {
            label: match name {
                Some(_) => suffixes.fold(stem.clone(), |label, value| label + "-" + value),
                None => spec.with_name(&stem).to_string(),
            },
            spec: match source.content() {
                Some(content) => spec.with_content(content.clone()),
                None => spec,
            },
            sweep: (!point.swept.is_empty()).then(|| Sweep {
                family: family.clone(),
                values: point.swept,
            }),
            identity: identity.map(str::to_owned),
        }
    });
    Ok(labelled.collect())
}

pub(super) fn games(points: Vec<Point>, keys: &OpeningKeys, place: &Place) -> Vec<GameDraft> {
    let entry = |point: Point| GameEntry {
        label: point.label,
        spec: point.spec,
        sweep: point.sweep,
        openings: OpeningPlan::default(),
        identity: point.identity,
        place: place.clone(),
    };
    let points = points.into_iter();
    points.map(|point| (entry(point), keys.clone())).collect()
}

pub(super) fn agents(points: Vec<Point>, place: &Place) -> Vec<AgentEntry> {
    let entry = |point: Point| AgentEntry {
        sweep: point.sweep,
        identities: vec![point.identity],
        ..agent(point.label, vec![Contestant::Spec(point.spec)], place)
    };
    points.into_iter().map(entry).collect()
}

pub(super) fn outsider(program: Program, place: &Place) -> AgentEntry {
    let label = program.name.clone();
    agent(label, vec![Contestant::Program(program)], place)
}

/// `seats` has what each seat's item expands to.
pub(super) fn team(
    seats: Vec<Vec<AgentEntry>>,
    name: Option<String>,
    place: &Place,
) -> Result<AgentEntry> {
    if seats.len() < 2 {
        return Err(place.error("`seats` must be a list with an agent for each seat of the team"));
    }
    let (mut team, mut labels) = (agent(String::new(), Vec::new(), place), Vec::new());
    for mut entries in seats {
        let one = entries.remove(0);
        if !entries.is_empty() || one.seats.len() > 1 {
            return Err((one.place).error("a seat takes one agent, not a sweep or a team"));
        }
        labels.push(one.label);
        team.seats.extend(one.seats);
        team.makers.extend(one.makers);
        team.identities.extend(one.identities);
    }
    team.label = name.unwrap_or(labels.join("+"));
    Ok(team)
}

fn agent(label: String, seats: Vec<Contestant>, place: &Place) -> AgentEntry {
    AgentEntry {
        label,
        makers: vec![None; seats.len()],
        identities: vec![None; seats.len()],
        seats,
        sweep: None,
        timed: false,
        place: place.clone(),
    }
}

pub(super) fn program(
    name: String,
    command: Vec<String>,
    directory: &Path,
    [move_limit, start_limit]: [Option<Duration>; 2],
) -> Result<Program> {
    Ok(Program {
        name,
        command,
        directory: absolute(directory)?,
        move_limit: move_limit.unwrap_or(DEFAULT_MOVE_LIMIT),
        start_limit: start_limit.unwrap_or(DEFAULT_START_LIMIT),
    })
}

pub(super) fn command(words: Vec<String>) -> Result<Vec<String>, &'static str> {
    match words.first().is_none_or(String::is_empty) {
        false => Ok(words),
        true => Err(
            "`command` must be a list of the program and its arguments, as in \
             [\"python3\", \"my_agent.py\"]",
        ),
    }
}

pub(super) fn only_with_command(key: &str) -> String {
    format!("`{key}` goes only with `command`")
}

pub(super) fn absolute(directory: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(directory);
    let absolute = absolute.map_err(|error| Error::reading(directory, error))?;
    Ok(absolute.components().collect())
}

pub(super) fn time_limit(key: &str, seconds: f64) -> Result<Duration, String> {
    match (0.001..=86_400.0).contains(&seconds) {
        true => Ok(Duration::from_millis((seconds * 1000.0).round() as u64)),
        false => Err(format!("`{key}` must be a number from 0.001 to 86400")),
    }
}

pub(super) fn name(text: &str) -> Result<String, String> {
    let name = text.trim();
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
    Err(format!("the name `{}` {fault}", excerpt(name)))
}

/// Checked once suffixes are added, since the run's own copy has each whole label as a name.
pub(super) fn label_length(label: &str) -> Result<(), String> {
    if label.chars().count() > MAX_NAME_LETTERS {
        return Err(format!(
            "a label has at most {MAX_NAME_LETTERS} characters; give a shorter `name`"
        ));
    }
    Ok(())
}

/// Warns of labels that a reader of CSV files would take for one number or truth value.
pub(super) fn lookalikes(kind: &str, labels: &[&str]) -> Vec<String> {
    let value = |label: &str| match label.to_lowercase().parse::<bool>() {
        Ok(truth) => Some((Some(truth), 0.0)),
        Err(_) => Some((None, label.parse::<f64>().ok()?)),
    };
    let warn = |(index, label): (usize, &&str)| {
        let own = value(label)?;
        let earlier = labels[..index].iter().find(|one| value(one) == Some(own))?;
        Some(format!(
            "pandas, R and spreadsheets may load the {kind} `{earlier}` and `{label}` as one value; \
             put a letter in their names, or read the columns as text (`dtype=str`)"
        ))
    };
    labels.iter().enumerate().filter_map(warn).collect()
}
