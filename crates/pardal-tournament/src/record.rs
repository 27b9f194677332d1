//! Adds games to a run's folder, so that it can be continued whenever the process dies.
//!
//! The log only grows, and a row that was cut short is dropped when the run goes on. Every other
//! file is replaced whole. `timing.csv` is written before the rows that it covers and says how many
//! those are, so a row that is played again is not counted twice.

mod claim;
mod resume;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use pardal_core::{Forfeit, Side};

use crate::error::{Error, Result};
use crate::folder::{EXPERIMENT_FILE, FORFEITS_FILE, LOG_FILE, TIMING_FILE};
use crate::log::RowWriter;
use crate::{Experiment, Folder, Lock, Row, Timing, Usage, replace_file};

const FLUSH_BYTES: usize = 1 << 20;
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);
/// Once the account of forfeits is this long, it has said what it can.
const MAX_FORFEITS_BYTES: u64 = 16 << 20;

/// A folder whose games are all there. No other process can write to it while this lives, so its
/// report can be built in peace.
#[derive(Debug)]
pub struct Finished {
    folder: Folder,
    pub(crate) counts: GameCounts,
    _lock: Lock,
}

/// Where a finished log's games came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameCounts {
    /// The games that the folder held already.
    pub kept: u64,
    /// The games copied from other folders.
    pub copied: u64,
    /// The games played now.
    pub played: u64,
    /// How many of all these were forfeited by passing a time limit.
    pub forfeits_on_time: u64,
    /// How many of all these were forfeited otherwise.
    pub other_forfeits: u64,
}

impl Finished {
    /// The folder.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Where its games came from.
    pub fn counts(&self) -> GameCounts {
        self.counts
    }

    /// The first release's name for [`counts`](Finished::counts).
    pub fn tally(&self) -> GameCounts {
        self.counts
    }
}

impl GameCounts {
    pub(crate) fn count_forfeit(&mut self, row: &Row<'_>) {
        if row.is_forfeit() {
            self.forfeits_on_time += u64::from(row.forfeit_on_time);
            self.other_forfeits += u64::from(!row.forfeit_on_time);
        }
    }
}

pub(crate) struct Recorder {
    folder: Folder,
    lock: Lock,
    log: File,
    writer: RowWriter,
    /// The rows in the log, those in `pending_rows` included.
    pub(crate) rows: u64,
    pub(crate) timing: Timing,
    pending_rows: String,
    pending_forfeits: String,
    flushed: Instant,
}

impl Recorder {
    /// Takes a folder that is new or holds the same experiment, and shows its rows to `see`.
    pub(crate) fn open(
        path: &Path,
        experiment: &Experiment,
        see: &mut dyn FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<Recorder> {
        experiment.check_savable()?;
        let (lock, earlier) = claim::claim(path, experiment)?;
        let mut folder = Folder {
            path: path.to_owned(),
            experiment: experiment.clone(),
        };
        folder.experiment.saved_fingerprint = Some(experiment.fingerprint());
        let kept = resume::survey(earlier.as_ref(), experiment, see)?;
        let timing = earlier.as_ref().map_or(Ok(None), Folder::timing)?;
        let timing = timing.unwrap_or_else(|| Timing::new(experiment));
        save_experiment(&folder)?;
        Ok(Recorder {
            log: kept.reopen(&folder)?,
            writer: RowWriter::new(experiment),
            rows: kept.rows,
            folder,
            lock,
            timing,
            pending_rows: String::new(),
            pending_forfeits: String::new(),
            flushed: Instant::now(),
        })
    }

    /// Adds the next row, with what it cost each side.
    pub(crate) fn add(&mut self, row: &Row<'_>, usage: [Usage; 2]) -> Result<()> {
        self.writer.write(row, &mut self.pending_rows);
        self.rows += 1;
        if self.rows > self.timing.log_rows {
            for side in Side::BOTH {
                self.timing
                    .add(row.game, row.agent(side), side, usage[side.index()]);
            }
            self.timing.log_rows = self.rows;
        }
        if self.pending_rows.len() + self.pending_forfeits.len() >= FLUSH_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    /// Keeps the account of why the game in `row` was forfeited.
    pub(crate) fn explain(&mut self, row: &Row<'_>, forfeit: &Forfeit) {
        let experiment = self.folder.experiment();
        let loser = row.winner.map_or(Side::First, Side::other);
        self.pending_forfeits += &format!(
            "In {}, `{}` ({loser}) forfeited: {}\nThe moves before: {}\n\n",
            experiment.describe(row.number - 1),
            experiment.agents()[row.agent(loser)].label,
            forfeit.reason.trim_end(),
            row.moves
        );
    }

    /// Takes over another folder's account of forfeits.
    pub(crate) fn copy_forfeits(&mut self, other: &Folder) -> Result<()> {
        let account = fs::read(other.path().join(FORFEITS_FILE)).unwrap_or_default();
        self.pending_forfeits += &String::from_utf8_lossy(&account);
        self.flush_forfeits()
    }

    pub(crate) fn flush_if_due(&mut self) -> Result<()> {
        if self.pending_rows.is_empty() || self.flushed.elapsed() < FLUSH_INTERVAL {
            return Ok(());
        }
        self.flush()
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.flush_forfeits()?;
        let timing = self.timing.to_csv(self.folder.experiment());
        replace(&self.file(TIMING_FILE), |file| {
            file.write_all(timing.as_bytes())
        })?;
        let written = self.log.write_all(self.pending_rows.as_bytes());
        self.pending_rows.clear();
        self.flushed = Instant::now();
        written.map_err(|error| Error::writing(&self.file(LOG_FILE), error))
    }

    /// Ends the log. If it stopped early, the experiment's copy gets the rounds that were played.
    pub(crate) fn finish(mut self, counts: GameCounts) -> Result<Finished> {
        self.flush()?;
        let synced = self.log.sync_data();
        synced.map_err(|error| Error::writing(&self.file(LOG_FILE), error))?;
        if self.rows < self.folder.experiment.rows() {
            self.folder.experiment.rounds = self.folder.experiment.slot(self.rows - 1).0;
            save_experiment(&self.folder)?;
        }
        Ok(Finished {
            folder: self.folder,
            counts,
            _lock: self.lock,
        })
    }

    fn flush_forfeits(&mut self) -> Result<()> {
        let (account, path) = (
            std::mem::take(&mut self.pending_forfeits),
            self.file(FORFEITS_FILE),
        );
        if account.is_empty()
            || path
                .metadata()
                .is_ok_and(|file| file.len() > MAX_FORFEITS_BYTES)
        {
            return Ok(());
        }
        let file = File::options().append(true).create(true).open(&path);
        file.and_then(|mut file| file.write_all(account.as_bytes()))
            .map_err(|error| Error::writing(&path, error))
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn save_experiment(folder: &Folder) -> Result<()> {
    let (path, text) = (
        folder.path().join(EXPERIMENT_FILE),
        folder.experiment().to_toml(),
    );
    if fs::read(&path).is_ok_and(|saved| saved == text.as_bytes()) {
        return Ok(());
    }
    replace(&path, |file| {
        file.write_all(text.as_bytes())
            .and_then(|()| file.sync_data())
    })
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    replace_file(path, write).map_err(|error| Error::writing(path, error))
}
