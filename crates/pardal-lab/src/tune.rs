//! Finds the best entry of a sweep in each game.

mod race;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pardal_catalogue::Catalogue;
use pardal_core::{Control, Error, Message, Result, Spec};
use pardal_files::{Delivery, Node, Value};
use pardal_stats::Estimate;
use pardal_tournament::{AgentEntry, AgentItem, Contestant, Experiment, Knob, Overrides};
use parking_lot::Mutex;
use race::Race;
use serde_json::json;

use crate::run::one_time;
use crate::{entrants, within};

const USUAL_MS: f64 = 1.0;
const USUAL_OPENING_PLIES: u64 = 4;
const USUAL_ROUNDS: u64 = 256;
const MAX_ROUNDS: u64 = 1_000_000;

const WINNERS_FILE: &str = "tune.csv";
const RACE_FILE: &str = "race.csv";

/// A sweep to tune.
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// The games, the entries as the agents, and any time, seed and openings. `rounds` are the most
    /// that an entry plays in the race, and those of the final.
    pub overrides: Overrides,
    /// Whom they all play; by default the first entry's agent with its defaults.
    pub against: Option<AgentItem>,
    /// The folder to write, or to continue; by default one in `runs`.
    pub out: Option<PathBuf>,
}

/// What tuning found.
pub struct Tuned {
    /// The folder with its files.
    pub folder: PathBuf,
    /// The label of the agent that the entries played.
    pub against: String,
    /// One for each game.
    pub winners: Vec<Winner>,
}

/// The best entry in one game: a row of `tune.csv`.
pub struct Winner {
    /// The game's label.
    pub game: String,
    /// Its spec, without a budget that `cpu-ms` gave it; or the name of one that has no spec.
    pub spec: String,
    /// Its score in games that had no part in the choice.
    pub score: Estimate,
}

impl Tuned {
    /// The winners, under the names that the manual gives their parts.
    pub fn to_json(&self) -> serde_json::Value {
        let row = |Winner { game, spec, score }: &Winner| json!({ "game": game, "spec": spec, "score": score.value, "score_low": score.low, "score_high": score.high });
        self.winners.iter().map(row).collect()
    }
}

/// Races the entries in each game, and plays the winner's final.
pub fn tune(request: Tuning, catalogue: &Catalogue, control: &Control) -> Result<Tuned> {
    let (experiment, rival) = read(&request, catalogue)?;
    let with_rival = experiment.duel([0, 0], &rival, 0, 1).digest(catalogue)?;
    let owner = format!(
        "tune-{}{}",
        &experiment.digest(catalogue)?[..8],
        &with_rival[..4]
    );
    let folder = request.out.unwrap_or(Path::new("runs").join(&owner));
    let mut files = Delivery::new(&folder, &owner);
    [WINNERS_FILE, RACE_FILE]
        .into_iter()
        .for_each(|name| files.announce(name));
    files.check()?;

    let control = &saying_once(control);
    let games = experiment.games().len();
    let task = control.count("rounds", games as u64 * Race::most_rounds(&experiment));
    let (mut winners, mut standings) = (Vec::new(), Vec::new());
    for (game, entry) in experiment.games().iter().enumerate() {
        let mut race = Race::new(&experiment, game, &rival, &folder, catalogue, control);
        let (winner, score) = race.run(&task)?;
        let spec = |agent| name(experiment.agent_in(game, agent));
        winners.push(Winner {
            game: entry.label.clone(),
            spec: spec(winner),
            score,
        });
        standings.extend(
            race.standings()
                .map(|(agent, rounds, score)| (&entry.label, spec(agent), rounds, score)),
        );
    }
    let mut files = Delivery::new(&folder, owner);
    let rows = winners.iter().map(|own| {
        (
            &own.game,
            &own.spec,
            [own.score.value, own.score.low, own.score.high].map(rounded),
        )
    });
    files.write(
        WINNERS_FILE,
        csv(&["game", "spec", "score", "score_low", "score_high"], rows),
    );
    let rows = standings
        .into_iter()
        .map(|(game, spec, rounds, score)| (game, spec, rounds, rounded(score)));
    files.write(RACE_FILE, csv(&["game", "spec", "rounds", "score"], rows));
    if !files.changes_nothing_in(WINNERS_FILE) {
        files.supersede(&[WINNERS_FILE, RACE_FILE]);
    }
    control.warn_all(files.deliver()?);
    Ok(Tuned {
        folder,
        against: rival.label,
        winners,
    })
}

/// The entries as the agents of an experiment, and their rival.
fn read(request: &Tuning, catalogue: &Catalogue) -> Result<(Experiment, AgentEntry)> {
    let mut overrides = request.overrides.clone();
    one_time(&overrides.cpu_ms)?;
    overrides.rounds = Some(within(
        "rounds",
        overrides.rounds.unwrap_or(USUAL_ROUNDS),
        1..=MAX_ROUNDS,
    )?);
    if overrides.opening_file.is_none() {
        overrides.opening_plies.get_or_insert(USUAL_OPENING_PLIES);
    }
    let experiment = Experiment::read(None, &overrides)?;
    for (index, game) in entrants::games(&experiment, catalogue)?.iter().enumerate() {
        for agent in 0..experiment.agents().len() {
            if overrides.cpu_ms.is_empty()
                && Knob::of(experiment.agent_in(index, agent), game, catalogue)?.is_some()
            {
                overrides.cpu_ms.push(USUAL_MS);
            }
        }
    }
    let against = request
        .against
        .clone()
        .map_or_else(|| defaults(&experiment), Ok)?;
    let rivals = Experiment::read(
        None,
        &Overrides {
            agents: vec![against],
            ..overrides.clone()
        },
    )?;
    match rivals.agents() {
        [rival] => Ok((Experiment::read(None, &overrides)?, rival.clone())),
        _ => Err(
            Error::input("`against` takes one agent; a sweep does not fit here").field("against"),
        ),
    }
}

/// The first entry's agent with no option but a budget that all entries share.
fn defaults(experiment: &Experiment) -> Result<AgentItem> {
    let specs = Vec::from_iter(experiment.agents().iter().map(spec));
    let first = specs[0].ok_or_else(|| {
        Error::input("this agent has no defaults to play; name its rival with `against`")
            .field("against")
    })?;
    let is_shared = |key: &&str| {
        specs
            .iter()
            .flatten()
            .all(|other| other.get(key) == first.get(key))
    };
    let budget = Knob::budget_key(first).filter(is_shared);
    let others = first.options().filter(|(key, _)| Some(*key) != budget);
    let plain = others.fold(first.clone(), |plain, (key, _)| {
        plain.with_option(key, None)
    });
    Ok(AgentItem(Node::new(
        "against",
        Value::Held(Arc::new(plain)),
    )))
}

fn spec(entry: &AgentEntry) -> Option<&Spec> {
    match &entry.seats[..] {
        [Contestant::Spec(spec)] => Some(spec),
        _ => None,
    }
}

fn name(entry: &AgentEntry) -> String {
    spec(entry).map_or(entry.label.clone(), Spec::to_string)
}

/// Each match would say the same.
fn saying_once(control: &Control) -> Control {
    let (outer, said) = (control.clone(), Mutex::new(HashSet::new()));
    control.clone().with_listener(move |message| match message {
        Message::Notice(text) if said.lock().insert(text.clone()) => outer.say(text),
        Message::Warning(text) if said.lock().insert(text.clone()) => outer.warn(text),
        _ => {}
    })
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}

fn csv(header: &[&str], rows: impl Iterator<Item = impl serde::Serialize>) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header).expect(IN_MEMORY);
    rows.for_each(|row| writer.serialize(row).expect(IN_MEMORY));
    writer.into_inner().expect(IN_MEMORY)
}
