//! Adds games to a run's folder, so that it can be continued whenever the process dies.
//!
//! The log only grows, and a row that was cut short is dropped when the run goes on. Every other
//! file is replaced whole. `timing.csv` is written before the rows that it covers and says how many
//! those are, so a row that is played again is not counted twice. It also has the digest of
//! those rows, by which a reader knows that nobody has edited them.

mod claim;
mod forfeits;
mod log_file;
mod moves;
mod resume;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(crate) use claim::Claim;
use log_file::LogFile;
use moves::MoveLog;
use pardal_core::{Control, Error, Result, Side};
use pardal_files::{Lock, back_up, replace_file};
pub(crate) use resume::survey;

use crate::engine::Thought;
use crate::folder::{EXPERIMENT_FILE, FORFEITS_FILE, PROGRAMS_FILE, TIMING_FILE};
use crate::log::RowWriter;
use crate::versions::Versions;
use crate::{Folder, GameCounts, Row, Timing, Usage};

const FLUSH_BYTES: usize = 1 << 20;
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// A folder whose games are all there. No other process can write to it while this lives, so its
/// report can be built in peace.
#[derive(Debug)]
pub struct Finished {
    folder: Folder,
    pub(crate) counts: GameCounts,
    _lock: Lock,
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

    /// What limits its results, for a user who gets no report.
    pub fn warnings(&self) -> Vec<String> {
        let log = self.folder.path().join(FORFEITS_FILE);
        let mut warnings = self.folder.warnings();
        warnings.extend((self.counts).forfeit_warning(&format!("{} says why", log.display())));
        warnings
    }
}

pub(crate) struct Recorder {
    folder: Folder,
    lock: Lock,
    log: LogFile,
    writer: RowWriter,
    moves: Option<MoveLog>,
    /// The rows in the log, those in `pending_rows` included.
    pub(crate) rows: u64,
    /// Where the log was put as it was found, if it had a fault after those rows.
    pub(crate) damaged_log: Option<PathBuf>,
    /// Whether every row is known to be sound, so that readers need not check them.
    pub(crate) vouches: bool,
    pub(crate) timing: Timing,
    pub(crate) versions: Versions,
    warnings: Vec<String>,
    pending_rows: String,
    pending_forfeits: String,
    flushed: Instant,
}

impl Recorder {
    /// Shows the rows that the folder holds to `see`. `versions` are the agents of those and the next.
    pub(crate) fn open(
        claim: Claim,
        versions: Versions,
        see: &mut resume::See<'_>,
    ) -> Result<Recorder> {
        let Claim {
            lock,
            moves,
            folder,
            earlier,
        } = claim;
        let (path, experiment) = (folder.path(), folder.experiment());
        let kept = survey(earlier.as_ref(), experiment, see)?;
        let mut warnings = Vec::from_iter((!lock.is_enforced()).then(|| {
            let path = path.display();
            format!("{path} is on a file system without locks, so start no second run in it")
        }));
        let timing = match &earlier {
            Some(earlier) => timing_so_far(earlier, &mut warnings)?,
            None => None,
        };
        let timing = timing.unwrap_or_else(|| Timing::new(experiment));
        experiment.copy_files(path)?;
        save_experiment(&folder)?;
        save_versions(&folder, &versions)?;
        let (log, saved) = kept.reopen(&folder)?;
        let damage = kept.damage.zip(saved);
        warnings.extend(damage.as_ref().map(|(reason, saved)| {
            let saved = saved.display();
            format!("{reason}\nThe log is being repaired, and is kept as it was in {saved}")
        }));
        if let Some(moves) = &moves {
            warnings.extend(moves.keep(kept.rows)?);
        }
        Ok(Recorder {
            log,
            moves,
            writer: RowWriter::new(experiment),
            rows: kept.rows,
            damaged_log: damage.map(|(_, saved)| saved),
            vouches: true,
            folder,
            lock,
            timing,
            versions,
            warnings,
            pending_rows: String::new(),
            pending_forfeits: String::new(),
            flushed: Instant::now(),
        })
    }

    pub(crate) fn logs_moves(&self) -> bool {
        self.moves.is_some()
    }

    /// Keeps what went into each move of the row that is added next.
    pub(crate) fn add_thoughts(&mut self, row: &Row<'_>, thoughts: &[Thought]) {
        if let Some(moves) = &mut self.moves {
            moves.add(self.folder.experiment(), row, thoughts);
        }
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

    pub(crate) fn save_versions(&self) -> Result<()> {
        save_versions(&self.folder, &self.versions)
    }

    /// Passes on what the user should hear.
    pub(crate) fn tell(&mut self, control: &Control) {
        control.warn_all(self.warnings.drain(..));
    }

    pub(crate) fn flush_if_due(&mut self) -> Result<()> {
        if self.pending_rows.is_empty() || self.flushed.elapsed() < FLUSH_INTERVAL {
            return Ok(());
        }
        self.flush()
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.warnings.extend(self.log.secure()?);
        self.flush_forfeits()?;
        self.moves.as_mut().map_or(Ok(()), MoveLog::flush)?;
        let mut digest = self.log.digest;
        digest.add(self.pending_rows.as_bytes());
        self.timing.log_digest = self.vouches.then_some(digest);
        let timing = self.timing.to_csv(self.folder.experiment());
        replace(&self.folder.file(TIMING_FILE), |file| {
            file.write_all(timing.as_bytes())
        })?;
        self.log.append(self.pending_rows.as_bytes(), digest)?;
        self.pending_rows.clear();
        self.flushed = Instant::now();
        Ok(())
    }

    /// Ends a log that is flushed. If it stopped early, the experiment's copy gets the rounds that
    /// were played.
    pub(crate) fn finish(mut self, counts: GameCounts, control: &Control) -> Result<Finished> {
        self.warnings.extend(self.log.secure()?);
        self.tell(control);
        self.log.sync()?;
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
}

/// That of the games in the log. If the log is gone, so must be all that tells of its games.
fn timing_so_far(earlier: &Folder, warnings: &mut Vec<String>) -> Result<Option<Timing>> {
    let [timing, forfeits] = [TIMING_FILE, FORFEITS_FILE].map(|name| earlier.file(name));
    if !earlier.has_log() {
        if forfeits.exists() {
            back_up(&forfeits)?;
        }
        for path in [timing, forfeits].iter().filter(|path| path.exists()) {
            fs::remove_file(path).map_err(|error| Error::writing(path, error))?;
        }
        return Ok(None);
    }
    earlier.timing().or_else(|error| {
        warnings.push(format!("{error}\nOnly the games from here on are timed"));
        back_up(&timing).map(|_| None)
    })
}

fn save_versions(folder: &Folder, versions: &Versions) -> Result<()> {
    let (path, text) = (folder.file(PROGRAMS_FILE), versions.to_toml());
    match text.is_empty() && !path.exists() {
        true => Ok(()),
        false => save(&path, &text),
    }
}

fn save_experiment(folder: &Folder) -> Result<()> {
    let copy = folder.experiment.copy_for(folder.path());
    let path = folder.path().join(EXPERIMENT_FILE);
    // The fingerprint vouches for its values, so only a user's comments could be lost.
    let marks = |text: &[u8]| text.iter().filter(|&&byte| byte == b'#').count();
    if fs::read(&path).is_ok_and(|old| marks(&old) > marks(copy.as_bytes())) {
        back_up(&path)?;
    }
    save(&path, &copy)
}

fn save(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|saved| saved == text.as_bytes()) {
        return Ok(());
    }
    replace(path, |file| {
        file.write_all(text.as_bytes())
            .and_then(|()| file.sync_data())
    })
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    replace_file(path, write).map_err(|error| Error::writing(path, error))
}
