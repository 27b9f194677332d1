//! A run's folder, for reading.

use std::path::{Path, PathBuf};

use pardal_core::{AnyCatalogue, Error, GameHandle, Home, Result};

use crate::referee::Referee;
use crate::versions::Versions;
use crate::{Experiment, LogReader, Overrides, Timing};

pub(crate) const EXPERIMENT_FILE: &str = "experiment.toml";
pub(crate) const LOG_FILE: &str = "games.csv";
pub(crate) const TIMING_FILE: &str = "timing.csv";
pub(crate) const MOVES_FILE: &str = "moves.csv";
pub(crate) const FORFEITS_FILE: &str = "forfeits.log";
pub(crate) const FILES_FOLDER: &str = "files";
pub(crate) const PROGRAMS_FILE: &str = "programs.toml";

/// The folder of a run, finished or not. Opening it starts nothing that it names.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) experiment: Experiment,
    /// How the names of the log and its companions end, if they are ones that were set aside.
    pub(crate) suffix: String,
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
            experiment: Experiment::read(Some(&file), &Overrides::default())?,
            suffix: String::new(),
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

    /// The experiment's games, in its order. It refuses one whose file now has other rules. One from
    /// outside is [absent](GameHandle::absent), unless the catalogue has it as it was played.
    pub fn games(&self, catalogue: &dyn AnyCatalogue) -> Result<Vec<GameHandle>> {
        let entries = self.experiment.games().iter();
        entries
            .map(|entry| {
                let game = catalogue.game(&entry.spec);
                if let Some(home) = Home::of(&entry.spec) {
                    let reason = match game {
                        Ok(game) if !self.has_another(&game) => return Ok(game),
                        Ok(_) => format!("`{}` has changed since this run", entry.label),
                        Err(_) => home.absence(&entry.label),
                    };
                    return Ok(GameHandle::absent(&entry.spec, &entry.label, reason));
                }
                let game = game.map_err(|error| entry.place.error(error))?;
                entry.check_identity(Some(game.identity()))?;
                Ok(game)
            })
            .collect()
    }

    /// Whether it played another version of this game.
    pub(crate) fn has_another(&self, game: &GameHandle) -> bool {
        let mut now = Versions::default();
        now.add_game(game);
        self.versions()
            .is_ok_and(|earlier| !now.changed_parts(&earlier).is_empty())
    }

    /// The same as [`games`](Folder::games), or `None` if it has games that only another program may know. A fault in a run
    /// with files of its own is still an error.
    pub fn known_games(&self, catalogue: &dyn AnyCatalogue) -> Result<Option<Vec<GameHandle>>> {
        match self.games(catalogue) {
            Err(error) if self.experiment.has_files() => Err(error),
            games => Ok(games.ok()),
        }
    }

    /// Starts reading `games.csv`, and takes its cells at their word.
    pub fn log(&self) -> Result<LogReader<'_>> {
        LogReader::open(&self.file(LOG_FILE), &self.experiment)
    }

    /// Starts reading `games.csv`, and refuses any row whose moves do not give its other cells, as
    /// after an edit. `games` are the experiment's, in its order.
    ///
    /// No move is played again in a log that is as its run wrote it. Nor is it in a folder that no
    /// run wrote, whose log is its author's own data.
    pub fn checked_log(&self, games: &[GameHandle]) -> Result<LogReader<'_>> {
        let mut log = self.log()?;
        if self.experiment.saved_fingerprint.is_some() {
            log.bytes_as_written = self.bytes_as_written();
            log.referee = Some(Referee::new(&self.experiment, games));
        }
        Ok(log)
    }

    /// Looks only for the first row that [`checked_log`](Folder::checked_log) would refuse.
    pub fn check(&self, games: &[GameHandle]) -> Result<()> {
        if self.has_log() && !self.is_as_written() {
            let mut log = self.checked_log(games)?;
            while log.next_row()?.is_some() {}
        }
        Ok(())
    }

    /// What a reader must know of how the games were come by: that their timings are from several
    /// machines, or that an agent changed between them.
    pub fn warnings(&self) -> Vec<String> {
        let timing = self.timing().ok().flatten();
        let mut warnings = Vec::from_iter(timing.and_then(|timing| timing.machines.warning()));
        match self.versions() {
            Ok(versions) => warnings.extend(versions.warnings(&self.experiment)),
            Err(error) => warnings.push(format!("Changes of agents cannot be seen: {error}")),
        }
        warnings
    }

    /// Reads `timing.csv`, if there is one.
    pub fn timing(&self) -> Result<Option<Timing>> {
        let path = self.file(TIMING_FILE);
        let read = || Timing::read(&path, &self.experiment);
        has_content(&path).then(read).transpose()
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}{}", self.suffix))
    }

    pub(crate) fn versions(&self) -> Result<Versions> {
        Versions::read(&self.file(PROGRAMS_FILE))
    }

    pub(crate) fn has_log(&self) -> bool {
        has_content(&self.file(LOG_FILE))
    }

    pub(crate) fn is_as_written(&self) -> bool {
        let log = self.file(LOG_FILE).metadata();
        log.is_ok_and(|log| log.len() == self.bytes_as_written())
    }

    /// How many of the log's first bytes are known to be as a run wrote them.
    pub(crate) fn bytes_as_written(&self) -> u64 {
        let timing = self.timing().ok().flatten();
        let digest = timing.and_then(|timing| timing.log_digest);
        let digest = digest.filter(|digest| digest.matches(&self.file(LOG_FILE)));
        digest.map_or(0, |digest| digest.bytes)
    }

    /// The whole rows of the log; none if there is no log yet.
    pub(crate) fn count_rows(&self) -> Result<u64> {
        if !self.has_log() {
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
