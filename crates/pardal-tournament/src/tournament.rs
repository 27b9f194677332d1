//! Plays an experiment.

use std::path::Path;
use std::sync::Arc;

use pardal_core::GameHandle;

use crate::error::{Error, Result};
use crate::lineup::Lineup;
use crate::record::Claim;
use crate::session::Session;
use crate::versions::Versions;
use crate::{AnyCatalogue, Experiment, Finished, Folder, GameCounts, Watcher, renewal};

/// An experiment that is ready to be played: its specs are known, its openings can be found, and
/// its outside programs start.
pub struct Tournament {
    pub(crate) lineup: Arc<Lineup>,
    /// As they were when they were started.
    pub(crate) versions: Versions,
    pub(crate) threads: usize,
    pub(crate) donor: Option<Folder>,
    logs_moves: bool,
    pub(crate) keeps_games: bool,
}

impl Tournament {
    /// Prepares `experiment` with the games and agents of `catalogue`. That takes minutes if an
    /// agent or the openings need a solver's tables which have not been built.
    pub fn new(experiment: Experiment, catalogue: &dyn AnyCatalogue) -> Result<Tournament> {
        let mut lineup = Lineup::new(experiment, catalogue)?;
        let versions = Versions::of_programs(&lineup.experiment);
        lineup.start_programs(catalogue, |_| true)?;
        lineup.prepare_agents()?;
        Ok(Tournament {
            versions: versions.with_agents(&lineup),
            lineup: Arc::new(lineup),
            threads: crate::threads::default_threads().get(),
            donor: None,
            logs_moves: false,
            keeps_games: false,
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

    /// Says whether the old games of an agent that has changed go on counting. By default they are
    /// played anew.
    #[must_use]
    pub fn keeping_games(self, keeps_games: bool) -> Tournament {
        Tournament {
            keeps_games,
            ..self
        }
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
    /// a row that its moves contradict; rows that are missing or unreadable are played again, and
    /// so are those of an agent that has changed.
    pub fn run(&self, path: &Path, watcher: &mut dyn Watcher) -> Result<Finished> {
        let mut session = Session::new(self, watcher)?;
        let claim = Claim::take(path, self.experiment(), self.logs_moves)?;
        let versions = session.check_agents(claim.earlier.as_ref())?;
        let set_aside = renewal::unfinished(&claim.folder);
        let mut recorder = session.resume(claim, versions, &set_aside)?;
        let played = session.play(Some(&mut recorder));
        let (played, counts) = (
            played.and(session.note_scratch(&mut recorder)),
            session.counts,
        );
        drop(session);
        match played.and_then(|()| recorder.flush()) {
            Ok(()) => {
                let finished = recorder.finish(counts, watcher)?;
                renewal::finish(path).map(|()| finished)
            }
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
        session.check_donors(&mut self.versions.clone())?;
        session.play(None)?;
        Ok(session.counts)
    }
}
