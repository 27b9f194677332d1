//! A run's folder, for reading.

use std::path::{Path, PathBuf};

use pardal_core::GameHandle;

use crate::error::{Error, Result};
use crate::{AnyCatalogue, Experiment, Flags, LogReader, Timing};

pub(crate) const EXPERIMENT_FILE: &str = "experiment.toml";
pub(crate) const LOG_FILE: &str = "games.csv";
pub(crate) const TIMING_FILE: &str = "timing.csv";
pub(crate) const FORFEITS_FILE: &str = "forfeits.log";

/// The folder of a run, finished or not. Opening it starts nothing that it names.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) experiment: Experiment,
}

impl Folder {
    /// Reads the folder's copy of its experiment.
    pub fn open(path: impl AsRef<Path>) -> Result<Folder> {
        let path = path.as_ref();
        let file = path.join(EXPERIMENT_FILE);
        if !file.exists() {
            let reason = match (path.exists(), path.is_dir()) {
                (false, _) => "it does not exist",
                (true, false) => "it is a file",
                (true, true) => "it has no experiment.toml",
            };
            let path = path.display();
            return Err(Error::input(format!(
                "{path} is not a run's folder: {reason}"
            )));
        }
        Ok(Folder {
            path: path.to_owned(),
            experiment: Experiment::read(Some(&file), &Flags::default())?,
        })
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The experiment, with every label and default filled in.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The experiment's games, in its order.
    pub fn games(&self, catalogue: &dyn AnyCatalogue) -> Result<Vec<GameHandle>> {
        let entries = self.experiment.games().iter();
        entries
            .map(|entry| {
                catalogue
                    .game(&entry.spec)
                    .map_err(|error| entry.place.error(error))
            })
            .collect()
    }

    /// Starts reading `games.csv`.
    pub fn log(&self) -> Result<LogReader<'_>> {
        LogReader::open(&self.path.join(LOG_FILE), &self.experiment)
    }

    /// Reads `timing.csv`, if there is one.
    pub fn timing(&self) -> Result<Option<Timing>> {
        let path = self.path.join(TIMING_FILE);
        let read = || Timing::read(&path, &self.experiment);
        has_content(&path).then(read).transpose()
    }

    /// The whole rows of the log; none if there is no log yet.
    pub(crate) fn count_rows(&self) -> Result<u64> {
        if !has_content(&self.path.join(LOG_FILE)) {
            return Ok(0);
        }
        let (mut log, mut rows) = (self.log()?, 0);
        while log.next_row()?.is_some() {
            rows += 1;
        }
        Ok(rows)
    }

    /// Why the log may not be that of the experiment beside it.
    pub(crate) fn alteration(&self) -> Option<&'static str> {
        match &self.experiment.saved_fingerprint {
            Some(saved) if *saved == self.experiment.fingerprint() => None,
            Some(_) => Some("has an experiment.toml that was edited after its games were played"),
            None => Some("has an experiment.toml that no run wrote"),
        }
    }
}

/// A power cut can leave a file that was just made empty.
fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}
