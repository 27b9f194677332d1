//! Plays an experiment.

use std::path::Path;
use std::sync::Arc;

use pardal_core::{Forfeit, GameHandle};

use crate::engine::{Engine, Skip};
use crate::error::{Error, Result};
use crate::lineup::Lineup;
use crate::record::Recorder;
use crate::reuse::Donor;
use crate::{AnyCatalogue, Experiment, Finished, Folder, GameCounts, Row, Watcher};

/// An experiment that is ready to be played: its specs are known, its openings can be found, and
/// its outside programs start.
pub struct Tournament {
    pub(crate) lineup: Arc<Lineup>,
    threads: usize,
    donor: Option<Folder>,
}

impl Tournament {
    /// Prepares `experiment` with the games and agents of `catalogue`.
    pub fn new(experiment: Experiment, catalogue: &dyn AnyCatalogue) -> Result<Tournament> {
        let mut lineup = Lineup::new(experiment, catalogue)?;
        lineup.start_programs(catalogue)?;
        Ok(Tournament {
            lineup: Arc::new(lineup),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            donor: None,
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
    /// experiment, or in use by another process, is refused and left as it is.
    pub fn run(&self, path: &Path, watcher: &mut dyn Watcher) -> Result<Finished> {
        let mut session = Session::new(self, watcher)?;
        let mut recorder = Recorder::open(path, self.experiment(), &mut |row| {
            session.counts.kept += 1;
            session.see(row);
            match session.counts.kept.is_multiple_of(1024) && session.watcher.interrupted() {
                true => Err(Error::interrupted("nothing was changed")),
                false => Ok(()),
            }
        })?;
        match session.play(Some(&mut recorder)) {
            Ok(()) => recorder.finish(session.counts),
            Err(error) if error.is_bad_input() => Err(error),
            Err(error) if error.is_interrupted() => {
                recorder.flush()?;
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

/// One go at a tournament.
struct Session<'a> {
    tournament: &'a Tournament,
    watcher: &'a mut dyn Watcher,
    donor: Option<Donor<'a>>,
    counts: GameCounts,
    /// The number of rows with which the run ends.
    end: u64,
}

impl<'a> Session<'a> {
    fn new(tournament: &'a Tournament, watcher: &'a mut dyn Watcher) -> Result<Session<'a>> {
        let donor = tournament.donor.as_ref();
        Ok(Session {
            tournament,
            watcher,
            donor: donor
                .map(|folder| Donor::new(folder, &tournament.lineup))
                .transpose()?,
            counts: GameCounts::default(),
            end: tournament.experiment().rows(),
        })
    }

    fn see(&mut self, row: &Row<'_>) {
        self.counts.count_forfeit(row);
        let per_round = self.tournament.experiment().pairings().len() as u64;
        if row.number <= self.end && self.watcher.enough(row) {
            self.end = row.number.next_multiple_of(per_round);
        }
    }

    fn play(&mut self, mut recorder: Option<&mut Recorder>) -> Result<()> {
        let (tournament, mut donor) = (self.tournament, self.donor.take());
        let experiment = tournament.experiment();
        // A folder that holds more than the watcher wanted still ends on a whole round.
        let whole_rounds = self
            .counts
            .kept
            .next_multiple_of(experiment.pairings().len() as u64);
        self.end = self.end.max(whole_rounds);
        let skip: Box<Skip> = match donor.as_ref().map(|donor| Arc::clone(&donor.overlap)) {
            Some(overlap) => Box::new(move |row| overlap.find(row).is_some()),
            None => Box::new(|_| false),
        };
        let referral = self.tournament.donor.as_ref().map(|folder| {
            Forfeit::new(format!(
                "the game was copied from {}, which says why",
                folder.path().display()
            ))
        });
        let rows = self.counts.kept..self.end;
        let mut engine = Engine::start(&tournament.lineup, rows, tournament.threads, skip)?;
        while let Some(batches) = engine.poll(self.watcher)? {
            for (index, played) in batches.iter().flat_map(|batch| batch.games(experiment)) {
                let (row, usage, forfeit) = match (played, &mut donor) {
                    (Some(played), _) => {
                        self.counts.played += 1;
                        (played.row, played.usage, played.forfeit)
                    }
                    (None, donor) => {
                        self.counts.copied += 1;
                        let donor = donor.as_mut().expect("only a donor's rows are skipped");
                        let (row, usage) = donor.copy(index)?;
                        (row, usage, referral.as_ref().filter(|_| row.is_forfeit()))
                    }
                };
                if let Some(recorder) = &mut recorder {
                    forfeit.inspect(|forfeit| recorder.explain(&row, forfeit));
                    recorder.add(&row, usage)?;
                }
                self.see(&row);
                if row.number == self.end {
                    return Ok(());
                }
            }
            if let Some(recorder) = &mut recorder {
                recorder.flush_if_due()?;
            }
        }
        Ok(())
    }
}
