//! Plays a folder's games again, and compares them with its log.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use pardal_core::{AnyCatalogue, Control, Error, Mend, Result, Side};

use crate::engine::Engine;
use crate::lineup::Lineup;
use crate::referee::Referee;
use crate::versions::{Versions, is_before};
use crate::{AgentEntry, Folder, GameEntry, referee};

/// A check of a run's folder against its seeds.
#[derive(Clone, Debug, Default)]
pub struct Verification {
    /// The run's folder.
    pub folder: PathBuf,
    /// Whether to start the commands that it names, and play their games again too.
    pub run_commands: bool,
    /// Where they start, if not where the run says that they lie.
    pub directory: Option<PathBuf>,
}

/// How the games of a sound log were checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The games that were played again, with the same moves.
    pub replayed: u64,
    /// How many were checked for legality and result only, for each reason.
    pub excused: Vec<(Excuse, u64)>,
}

/// Why a game cannot be played again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Excuse {
    /// A clock had a part in it.
    Clock,
    /// An outside program was not to be started.
    NotStarted,
    /// A Python object played, which only its own script can make.
    PythonObject,
    /// The agent with this label played it before a mend.
    Mended(String, Mend),
    /// It may have been kept from an earlier version of the agent or the game with this label.
    Kept(String),
}

/// As the clause after "since".
impl fmt::Display for Excuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Excuse::Clock => write!(f, "a clock had a part in them"),
            Excuse::NotStarted => write!(f, "outside programs start only when that is asked for"),
            Excuse::PythonObject => write!(f, "only its own script can make a Python object"),
            Excuse::Mended(agent, Mend { release, fault }) => write!(
                f,
                "`{agent}` played them before release {release} mended it: {fault}"
            ),
            Excuse::Kept(agent) => write!(
                f,
                "they may have been kept from an earlier version of `{agent}`"
            ),
        }
    }
}

impl Verification {
    /// Checks every game. The error for a log that is not sound names the first game that differs
    /// or is missing, and is not [bad input](Error::is_bad_input).
    pub fn run(&self, catalogue: &dyn AnyCatalogue, control: &Control) -> Result<Verified> {
        let folder = &Folder::open(&self.folder)?;
        let mut lineup = Lineup::new(folder.experiment().clone(), catalogue, control)?;
        folder.experiment().check_identities(&lineup.experiment)?;
        if self.run_commands {
            self.start_programs(&mut lineup, folder, catalogue, control)?;
        }
        lineup.prepare_agents(control)?;
        let (lineup, (rows, on_time)) = (Arc::new(lineup), Verification::survey(folder)?);
        let (experiment, shared) = (&lineup.experiment, Arc::clone(&lineup));
        let versions = folder.versions()?;
        let excuses = (experiment.agents().iter())
            .map(|agent| self.excuse(agent, folder, &lineup, &versions));
        let excuses = Vec::from_iter(excuses);
        let kept = |game: &GameEntry| {
            (
                Excuse::Kept(game.label.clone()),
                versions.kept_rows(&game.spec.to_string()),
            )
        };
        let games = Vec::from_iter(experiment.games().iter().map(kept));
        let excuse = Arc::new(move |row: u64| {
            let pairing = shared.experiment.pairings()[shared.experiment.slot(row).1];
            let mut own = [pairing.first, pairing.second].into_iter();
            let own = own.find_map(|agent| excuses[agent].as_ref().filter(|(_, rows)| row < *rows));
            let own = own.or(Some(&games[pairing.game]).filter(|(_, rows)| row < *rows));
            (own.map(|(excuse, _)| excuse.clone()))
                .or(on_time.contains(&row).then_some(Excuse::Clock))
        });
        let skip = Box::new({
            let excuse = Arc::clone(&excuse);
            move |row| excuse(row).is_some()
        });
        let mut engine = Engine::start(&lineup, 0..rows, control, skip, false)?;
        let (mut log, mut verified) = (folder.log()?, Verified::default());
        let mut referee = Referee::new(experiment, &lineup.games);
        let missing = |index| {
            let (game, all) = (experiment.describe(index), experiment.rows());
            Error::failure(format!(
                "row {} ({game}) is missing: the run is unfinished, with {index} of {all} games, \
                 and none of those differs",
                index + 1
            ))
        };
        let task = control.count("games", rows);
        while let Some(batches) = engine.poll(&task, String::new())? {
            for (index, played) in batches.iter().flat_map(|batch| batch.games(experiment)) {
                let logged = log.next_row()?.ok_or_else(|| missing(index))?;
                let again = played
                    .map(|played| played.row)
                    .filter(|row| !row.forfeit_on_time);
                let fault = match again {
                    Some(again) => referee::difference(&logged, &again, "its seed gives"),
                    None => referee.replay(&logged).err(),
                };
                verified.count(
                    again
                        .is_none()
                        .then(|| excuse(index).unwrap_or(Excuse::Clock)),
                );
                if let Some(reason) = fault {
                    let (number, game) = (logged.number, experiment.describe(index));
                    return Err(Error::failure(format!(
                        "row {number} ({game}) differs: {reason}"
                    )));
                }
            }
        }
        log.next_row().map_err(Error::failure)?;
        if rows < experiment.rows() {
            return Err(missing(rows));
        }
        Ok(verified)
    }

    fn start_programs(
        &self,
        lineup: &mut Lineup,
        folder: &Folder,
        catalogue: &dyn AnyCatalogue,
        control: &Control,
    ) -> Result<()> {
        if let Some(directory) = &self.directory {
            lineup.experiment.set_directory(directory)?;
        }
        let versions = Versions::of_programs(&lineup.experiment);
        for (name, file) in versions.changed_parts(&folder.versions()?) {
            control.warn(format!(
                "{file} has changed since `{name}` played with it, so its games may differ"
            ));
        }
        let started = lineup.start_programs(catalogue, |own| !own.is_python_object());
        started.map_err(|error| {
            Error::input(format!(
                "{error}\nIf the program lies elsewhere now, name its folder with `directory`"
            ))
            .field("directory")
        })
    }

    /// Why the agent's games cannot be played again, and in how many of the first rows.
    fn excuse(
        &self,
        agent: &AgentEntry,
        folder: &Folder,
        lineup: &Lineup,
        versions: &Versions,
    ) -> Option<(Excuse, u64)> {
        let names = Vec::from_iter(agent.forms().flat_map(AgentEntry::members));
        let release = folder.experiment().version();
        let members = lineup.members().into_iter();
        let mut mends = (members.filter(|member| names.contains(&member.name)))
            .filter_map(|member| member.any().mend());
        let excuse = if agent.programs().any(|program| program.is_python_object()) {
            Excuse::PythonObject
        } else if agent.programs().next().is_some() && !self.run_commands {
            Excuse::NotStarted
        } else if agent.timed {
            Excuse::Clock
        } else if let Some(mend) = mends.find(|&mend| is_before(release, mend)) {
            Excuse::Mended(agent.label.clone(), mend)
        } else {
            let rows = names.iter().map(|name| versions.kept_rows(name)).max()?;
            return Some((Excuse::Kept(agent.label.clone()), rows));
        };
        Some((excuse, u64::MAX))
    }

    /// How many rows can be read, and the indices of those that a program forfeited on time. A
    /// row that cannot be read is met again, and named, once those before it are checked.
    fn survey(folder: &Folder) -> Result<(u64, HashSet<u64>)> {
        let (mut log, mut rows, mut on_time) = (folder.log()?, 0, HashSet::new());
        let agents = folder.experiment().agents();
        while let Ok(Some(row)) = log.next_row() {
            let has_program = |side| agents[row.agent(side)].programs().next().is_some();
            if row.forfeit_on_time && row.is_forfeit() && Side::BOTH.into_iter().any(has_program) {
                on_time.insert(rows);
            }
            rows += 1;
        }
        Ok((rows, on_time))
    }
}

impl Verified {
    fn count(&mut self, excuse: Option<Excuse>) {
        let Some(excuse) = excuse else {
            return self.replayed += 1;
        };
        match self.excused.iter_mut().find(|(known, _)| *known == excuse) {
            Some((_, count)) => *count += 1,
            None => self.excused.push((excuse, 1)),
        }
    }
}
