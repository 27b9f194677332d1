//! Plays a folder's games again, and compares them with its log.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use pardal_core::Side;

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::lineup::Lineup;
use crate::programs::Programs;
use crate::referee::Referee;
use crate::{AnyCatalogue, Folder, Pairing, Row, Watcher, referee};

/// A check of a run's folder against its seeds.
pub struct Verification<'a> {
    folder: &'a Folder,
    catalogue: &'a dyn AnyCatalogue,
    threads: usize,
    runs_commands: bool,
    directory: Option<PathBuf>,
}

/// How the games of a sound log were checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The games that were played again, with the same moves.
    pub replayed: u64,
    /// The games checked for legality and result only, because a clock had a part in them.
    pub timed: u64,
    /// The games checked for legality and result only, because their programs were not started.
    pub outside: u64,
}

impl<'a> Verification<'a> {
    /// A check on one thread that starts no outside program.
    pub fn new(folder: &'a Folder, catalogue: &'a dyn AnyCatalogue) -> Verification<'a> {
        Verification {
            folder,
            catalogue,
            threads: 1,
            runs_commands: false,
            directory: None,
        }
    }

    /// Sets the number of threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Verification { threads, ..self }
    }

    /// Says whether to start the commands that the folder names, and play their games again too.
    #[must_use]
    pub fn with_commands(self, runs_commands: bool) -> Self {
        Verification {
            runs_commands,
            ..self
        }
    }

    /// Starts the commands in this folder, and not where the run says that they lie.
    #[must_use]
    pub fn with_directory(self, directory: Option<PathBuf>) -> Self {
        Verification { directory, ..self }
    }

    /// Checks every game. The error for a log that is not sound names the first game that differs
    /// or is missing, and is not [bad input](Error::is_bad_input).
    pub fn run(&self, watcher: &mut dyn Watcher) -> Result<Verified> {
        let mut lineup = Lineup::new(self.folder.experiment().clone(), self.catalogue)?;
        (self.folder.experiment()).check_identities(&lineup.experiment)?;
        if self.runs_commands {
            self.start_programs(&mut lineup, watcher)?;
        }
        lineup.prepare_agents()?;
        let (lineup, (rows, on_time)) = (Arc::new(lineup), self.survey()?);
        let (experiment, shared) = (&lineup.experiment, Arc::clone(&lineup));
        let skip = Box::new(move |row| {
            let pairing = shared.experiment.pairings()[shared.experiment.slot(row).1];
            on_time.contains(&row) || is_timed(&shared, pairing) || lacks_program(&shared, pairing)
        });
        let mut engine = Engine::start(&lineup, 0..rows, self.threads, skip, false)?;
        let (mut log, mut verified) = (self.folder.log()?, Verified::default());
        let mut referee = Referee::new(experiment, &lineup.games);
        let missing = |index| {
            let (game, all) = (experiment.describe(index), experiment.rows());
            Error::failure(format!(
                "row {} ({game}) is missing: the run is unfinished, with {index} of {all} games, \
                 and none of those differs",
                index + 1
            ))
        };
        while let Some(batches) = engine.poll(watcher)? {
            for (index, played) in batches.iter().flat_map(|batch| batch.games(experiment)) {
                let logged = log.next_row()?.ok_or_else(|| missing(index))?;
                let again = played
                    .map(|played| played.row)
                    .filter(|row| !row.forfeit_on_time);
                if let Some(reason) = verified.check(&lineup, &mut referee, &logged, again) {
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

    fn start_programs(&self, lineup: &mut Lineup, watcher: &mut dyn Watcher) -> Result<()> {
        if let Some(directory) = &self.directory {
            lineup.experiment.set_directory(directory)?;
        }
        let recorded = Programs::read(self.folder.path())?;
        for change in Programs::of(&lineup.experiment).changes_since(&recorded) {
            watcher.warning(&format!("{change}, so its games may differ"));
        }
        lineup.start_programs(self.catalogue).map_err(|error| {
            Error::input(format!(
                "{error}\nIf the program lies elsewhere now, name its folder with --directory"
            ))
        })
    }

    /// How many rows can be read, and the indices of those that a program forfeited on time. A
    /// row that cannot be read is met again, and named, once those before it are checked.
    fn survey(&self) -> Result<(u64, HashSet<u64>)> {
        let (mut log, mut rows, mut on_time) = (self.folder.log()?, 0, HashSet::new());
        let agents = self.folder.experiment().agents();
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
    /// Counts the game, and says what is wrong with it.
    fn check(
        &mut self,
        lineup: &Lineup,
        referee: &mut Referee<'_>,
        logged: &Row<'_>,
        again: Option<Row<'_>>,
    ) -> Option<String> {
        if let Some(again) = again {
            self.replayed += 1;
            return referee::difference(logged, &again, "its seed gives");
        }
        match lacks_program(lineup, lineup.experiment.pairings()[logged.pairing]) {
            true => self.outside += 1,
            false => self.timed += 1,
        }
        referee.replay(logged).err()
    }
}

fn is_timed(lineup: &Lineup, pairing: Pairing) -> bool {
    let agents = lineup.experiment.agents();
    agents[pairing.first].timed || agents[pairing.second].timed
}

fn lacks_program(lineup: &Lineup, pairing: Pairing) -> bool {
    lineup
        .seats(pairing)
        .any(|seat| lineup.agent(pairing, seat).is_none())
}
