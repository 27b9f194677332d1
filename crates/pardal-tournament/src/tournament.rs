//! Plays an experiment.

use std::path::Path;
use std::sync::Arc;

use pardal_core::{AnyCatalogue, Control, Error, ErrorKind, GameHandle, Result};

use crate::lineup::Lineup;
use crate::record::Claim;
use crate::session::Session;
use crate::sprt::Sequence;
use crate::versions::Versions;
use crate::{Experiment, Finished, Folder, GameCounts, renewal};

/// An experiment that is ready to be played: its specs are known, its openings can be found, and
/// its outside programs start.
pub struct Tournament {
    pub(crate) lineup: Arc<Lineup>,
    /// As they were when they were started.
    pub(crate) versions: Versions,
    pub(crate) donor: Option<Folder>,
    logs_moves: bool,
    pub(crate) keeps_games: bool,
}

impl Tournament {
    /// Prepares `experiment` with the games and agents of `catalogue`. That takes minutes if an
    /// agent or the openings need a solver's tables which have not been built.
    pub fn new(experiment: Experiment, catalogue: &dyn AnyCatalogue) -> Result<Tournament> {
        Tournament::prepare(experiment, catalogue, &Control::default())
    }

    /// The same under `control`, which also hears what a user should know before the games start.
    pub fn prepare(
        experiment: Experiment,
        catalogue: &dyn AnyCatalogue,
        control: &Control,
    ) -> Result<Tournament> {
        let experiment = experiment.with_budgets(&[], false, catalogue, control)?;
        let mut lineup = Lineup::new(experiment, catalogue, control)?;
        let versions = Versions::of_programs(&lineup.experiment);
        lineup.start_programs(catalogue, |_| true)?;
        lineup.prepare_agents(control)?;
        control.warn_all(lineup.cautions());
        Ok(Tournament {
            versions: versions.with_agents(&lineup),
            lineup: Arc::new(lineup),
            donor: None,
            logs_moves: false,
            keeps_games: false,
        })
    }

    /// Copies the games that the run in `donor` has already played, and plays only the others.
    #[must_use]
    pub fn reusing(self, donor: Folder) -> Tournament {
        let donor = Some(donor);
        Tournament { donor, ..self }
    }

    /// Says whether [`run`](Tournament::run) writes each move's time, nodes and value to `moves.csv`.
    #[must_use]
    pub fn logging_moves(self, logs_moves: bool) -> Tournament {
        Tournament { logs_moves, ..self }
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

    /// Plays into the folder at `path`, or continues the run that it holds. A folder with another
    /// experiment, or in use by another process, is refused and left as it is. So is one with
    /// a row that its moves contradict; rows that are missing or unreadable are played again, and
    /// so are those of an agent that has changed.
    pub fn run(&self, path: &Path, control: impl Into<Control>) -> Result<Finished> {
        self.run_judged(path, None, &control.into())
    }

    pub(crate) fn run_judged(
        &self,
        path: &Path,
        judge: Option<&mut Sequence>,
        control: &Control,
    ) -> Result<Finished> {
        let mut session = Session::new(self, judge, control)?;
        let claim = Claim::take(path, self.experiment(), self.logs_moves)?;
        let versions = session.check_agents(claim.earlier.as_ref())?;
        let set_aside = renewal::unfinished(&claim.folder);
        let mut recorder = session.resume(claim, versions, &set_aside)?;
        let played = session.play(Some(&mut recorder));
        let (played, counts) = (
            played.and(session.note_scratch(&mut recorder)),
            session.counts,
        );
        match played.and_then(|()| recorder.flush()) {
            Ok(()) => {
                let finished = recorder.finish(counts, control)?;
                renewal::finish(path).map(|()| finished)
            }
            Err(error) if error.is_bad_input() => Err(error),
            Err(error) if error.kind() == ErrorKind::Stopped => {
                recorder.flush()?;
                recorder.tell(control);
                let (rows, all, path) = (recorder.rows, self.experiment().rows(), path.display());
                Err(Error::stopped(format!(
                    "{rows} of {all} games are in {path}; the same command continues the run"
                )))
            }
            Err(error) => Err(error.within(|why| format!("{why}. The games logged so far are kept, and the same command continues the run"))),
        }
    }

    /// Plays with no folder: only `judge` sees the games.
    pub(crate) fn play(&self, judge: &mut Sequence, control: &Control) -> Result<GameCounts> {
        let mut session = Session::new(self, Some(judge), control)?;
        session.check_donors(&mut self.versions.clone())?;
        session.play(None)?;
        Ok(session.counts)
    }
}
