//! Sets aside a log with the games of a changed agent. The run then starts again, and copies the
//! other games from there, also if it is stopped and continued on the way.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use pardal_core::{Error, Result};
use pardal_files::free_saved_path;

use crate::folder::{FORFEITS_FILE, LOG_FILE, PROGRAMS_FILE, TIMING_FILE};
use crate::{Experiment, Folder};

/// With a log's suffix, this names a file that says which release played that log. It is there for
/// as long as the run may need the log.
const MARK: &str = ".renewing";

/// Gives where the log is now.
pub(crate) fn set_aside(folder: &Folder) -> Result<PathBuf> {
    let log = free_saved_path(&folder.file(LOG_FILE));
    let number = log.extension().unwrap_or_default().display();
    let saved = with_suffix(folder, format!(".{number}"));
    let mark = saved.file(MARK);
    fs::write(&mark, folder.experiment().version())
        .map_err(|error| Error::writing(&mark, error))?;
    // The log goes last, and the record stays: a log is never left without the record of its agents.
    let copy = |from, to| fs::copy(from, to).map(drop);
    type Step = fn(PathBuf, PathBuf) -> io::Result<()>;
    let steps: [(_, Step); 4] = [
        (PROGRAMS_FILE, copy),
        (FORFEITS_FILE, fs::rename),
        (TIMING_FILE, fs::rename),
        (LOG_FILE, fs::rename),
    ];
    for (name, step) in steps {
        match step(folder.file(name), saved.file(name)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(Error::writing(&saved.file(name), error));
            }
            _ => {}
        }
    }
    Ok(log)
}

/// The logs that were set aside since the run last finished.
pub(crate) fn unfinished(folder: &Folder) -> Vec<Folder> {
    let saved = |suffix| {
        let mut saved = with_suffix(folder, suffix);
        saved.experiment.version = fs::read_to_string(saved.file(MARK)).ok()?;
        saved.experiment.rounds = Experiment::MAX_ROUNDS;
        saved.has_log().then_some(saved)
    };
    suffixes(folder.path())
        .into_iter()
        .filter_map(saved)
        .collect()
}

/// The run has all its games.
pub(crate) fn finish(folder: &Path) -> Result<()> {
    for suffix in suffixes(folder) {
        let mark = folder.join(format!("{MARK}{suffix}"));
        fs::remove_file(&mark).map_err(|error| Error::writing(&mark, error))?;
    }
    Ok(())
}

fn suffixes(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let suffix = |entry: fs::DirEntry| Some(entry.file_name().to_str()?.strip_prefix(MARK)?.into());
    let mut suffixes = Vec::from_iter(entries.filter_map(suffix));
    suffixes.sort();
    suffixes
}

fn with_suffix(folder: &Folder, suffix: String) -> Folder {
    Folder {
        suffix,
        ..folder.clone()
    }
}
