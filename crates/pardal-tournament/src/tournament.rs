//! Plays an experiment.

use std::path::Path;
use std::sync::Arc;

use pardal_core::GameHandle;

use crate::error::{Error, Result};
use crate::lineup::Lineup;
use crate::programs::Programs;
use crate::session::Session;
use crate::{AnyCatalogue, Experiment, Finished, Folder, GameCounts, Watcher};

/// An experiment that is ready to be played: its specs are known, its openings can be found, and
/// its outside programs start.
pub struct Tournament {
    pub(crate) lineup: Arc<Lineup>,
    /// As they were when they were started.
    pub(crate) programs: Programs,
    pub(crate) threads: usize,
    pub(crate) donor: Option<Folder>,
    pub(crate) logs_moves: bool,
}

impl Tournament {
    /// Prepares `experiment` with the games and agents of `catalogue`. That takes minutes if an
    /// agent or the openings need a solver's tables which have not been built.
    pub fn new(experiment: Experiment, catalogue: &dyn AnyCatalogue) -> Result<Tournament> {
        let mut lineup = Lineup::new(experiment, catalogue)?;
        let programs = Programs::of(&lineup.experiment);
        lineup.start_programs(catalogue)?;
        lineup.prepare_agents()?;
        Ok(Tournament {
            lineup: Arc::new(lineup),
            programs,
            threads: crate::threads::default_threads().get(),
            donor: None,
            logs_moves: false,
        })
    }

    /// Sets the number of threads, which changes no game. The default is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Tournament {
        Tournament { threads, ..self }
    }

    /// Copies the games that the run in `donor` has already played, and plays only the others.
    #[must_use]
    pub fn reusing(self, donor: Folder) -> Tournament {
        let donor = Some(donor);
        Tournament { donor, ..self }
    }

    /// Makes [`run`](Tournament::run) write each move's time, nodes and value to `moves.csv`.
    #[must_use]
    pub fn logging_moves(mut self) -> Tournament {
        self.logs_moves = true;
        self
    }

    /// The experiment, with every default filled in.
    pub fn experiment(&self) -> &Experiment {
        &self.lineup.experiment
    }

    /// The games, in the experiment's order.
    pub fn games(&self) -> &[GameHandle] {
        &self.lineup.games
    }

    /// What a user should hear before the games start, such as that a move would take minutes.
    pub fn cautions(&self) -> Vec<String> {
        self.lineup.cautions()
    }

    /// Plays into the folder at `path`, or continues the run that it holds. A folder with another
    /// experiment, or in use by another process, is refused and left as it is. So is one with
    /// a row that its moves contradict; rows that are missing or unreadable are played again.
    pub fn run(&self, path: &Path, watcher: &mut dyn Watcher) -> Result<Finished> {
        let mut session = Session::new(self, watcher)?;
        let mut recorder = session.resume(path)?;
        let (played, counts) = (session.play(Some(&mut recorder)), session.counts);
        match played.and_then(|()| recorder.flush()) {
            Ok(()) => recorder.finish(counts, watcher),
            Err(error) if error.is_bad_input() => Err(error),
            Err(error) if error.is_interrupted() => {
                recorder.flush()?;
                recorder.tell(watcher);
                let (rows, all, path) = (recorder.rows, self.experiment().rows(), path.display());
                Err(Error::interrupted(format!(
                    "{rows} of {all} games are in {path}; the same command continues the run"
                )))
            }
            Err(error) => Err(Error::failure(format!(
                "{error}. The games logged so far are kept, and the same command continues the run"
            ))),
        }
    }

    /// Plays with no folder: only the watcher sees the games.
    pub fn play(&self, watcher: &mut dyn Watcher) -> Result<GameCounts> {
        let mut session = Session::new(self, watcher)?;
        session.play(None)?;
        Ok(session.counts)
    }
}
