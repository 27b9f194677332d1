//! Decides whether a run may write to a folder, and keeps other processes out of it.

use std::fs;
use std::path::Path;

use pardal_core::{Error, Result};
use pardal_files::Lock;

use super::MoveLog;
use crate::folder::{EXPERIMENT_FILE, FORFEITS_FILE, LOG_FILE, PROGRAMS_FILE, TIMING_FILE};
use crate::{Experiment, Folder};

const LOCK_FILE: &str = ".lock";

/// What a run and its report would write to, or take for their own. The report guards each of its
/// files itself; this refuses before the games are played.
const WRITTEN: [&str; 12] = [
    LOG_FILE,
    TIMING_FILE,
    FORFEITS_FILE,
    PROGRAMS_FILE,
    "win-rates.csv",
    "standings.csv",
    "ratings.csv",
    "comparisons.csv",
    "analysis.json",
    "report.html",
    "charts",
    "tables",
];

/// The right to write to a folder, in which nothing has been changed yet.
pub(crate) struct Claim {
    pub(super) lock: Lock,
    pub(super) moves: Option<MoveLog>,
    /// The folder with our experiment.
    pub(crate) folder: Folder,
    /// The folder as an earlier run of this experiment left it.
    pub(crate) earlier: Option<Folder>,
}

impl Claim {
    /// Takes a folder that is new or holds the same experiment.
    pub(crate) fn take(path: &Path, experiment: &Experiment, logs_moves: bool) -> Result<Claim> {
        let moves = MoveLog::find(path, logs_moves)?;
        let lock_path = path.join(LOCK_FILE);
        if !lock_path.exists() {
            // So that a refusal leaves nothing behind.
            earlier_run(path, experiment)?;
        }
        fs::create_dir_all(path).map_err(|error| Error::writing(path, error))?;
        let lock = Lock::try_take(&lock_path).map_err(|error| Error::writing(&lock_path, error))?;
        let mut folder = Folder {
            path: path.to_owned(),
            experiment: experiment.clone(),
            suffix: String::new(),
        };
        folder.experiment.saved_fingerprint = Some(experiment.fingerprint());
        Ok(Claim {
            lock: lock.ok_or_else(|| refusal(path, "is in use by another process"))?,
            earlier: earlier_run(path, experiment)?,
            moves,
            folder,
        })
    }
}

fn earlier_run(path: &Path, experiment: &Experiment) -> Result<Option<Folder>> {
    if path.exists() && !path.is_dir() {
        return Err(refusal(path, "is a file, not a folder"));
    }
    if !path.join(EXPERIMENT_FILE).exists() {
        let lists_openings =
            (experiment.games().iter()).any(|game| !game.openings.listed.is_empty());
        let mut written = WRITTEN
            .into_iter()
            .chain(lists_openings.then_some("by-opening.csv"))
            .chain(
                ["overall.csv", "overall-comparisons.csv"]
                    .into_iter()
                    .filter(|_| experiment.games().len() > 1),
            );
        // Unlike `exists`, this sees a link that leads nowhere.
        return match written.find(|name| path.join(name).symlink_metadata().is_ok()) {
            Some(name) => Err(refusal(
                path,
                &format!("has a {name} but no {EXPERIMENT_FILE}"),
            )),
            None => Ok(None),
        };
    }
    let folder = Folder::open(path)?;
    let saved = folder.experiment();
    if let Some(reason) = folder.alteration() {
        return Err(refusal(path, reason));
    }
    let advice = match saved.seed() == experiment.seed() {
        true => " (`reuse` can copy games from it)",
        false => "",
    };
    match saved
        .difference(experiment)
        .or_else(|| saved.shard_difference(experiment))
    {
        Some(reason) => Err(refusal(
            path,
            &format!("holds a different experiment: {reason}{advice}"),
        )
        .field("reuse")),
        None => Ok(Some(folder)),
    }
}

pub(super) fn refusal(path: &Path, reason: &str) -> Error {
    Error::input(format!(
        "{} {reason}. Nothing was changed; choose another folder with `out`",
        path.display()
    ))
    .field("out")
}
