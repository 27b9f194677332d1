//! The open log of a run, which an editor may save over at any time.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use pardal_core::{Error, Result};
use pardal_files::back_up;
use same_file::Handle;

use super::replace;
use crate::log::LogDigest;

pub(super) struct LogFile {
    path: PathBuf,
    file: Handle,
    /// Of all that the file should hold.
    pub(super) digest: LogDigest,
}

impl LogFile {
    /// Opens a log whose bytes have this digest.
    pub(super) fn open(path: &Path, digest: LogDigest) -> Result<LogFile> {
        let file = File::options().read(true).append(true).open(path);
        let file = file.and_then(Handle::from_file);
        Ok(LogFile {
            file: file.map_err(|error| Error::writing(path, error))?,
            path: path.to_owned(),
            digest,
        })
    }

    /// Makes sure that the next rows will follow the earlier ones, and says what that took.
    ///
    /// A file that was put in the log's place leaves ours whole, so ours is put back. One that was
    /// written over has lost rows, which only continuing the run can play again.
    pub(super) fn secure(&mut self) -> Result<Option<String>> {
        let (path, mut ours) = (self.path.clone(), self.file.as_file());
        let found = ours.metadata();
        if found.map_err(|error| Error::writing(&path, error))?.len() != self.digest.bytes {
            return Err(Error::failure(format!(
                "another program wrote over {} while games were being added to it",
                path.display()
            )));
        }
        if Handle::from_path(&path).is_ok_and(|named| named == self.file) {
            return Ok(None);
        }
        let what = match path.exists() {
            true => format!("replaced by what is now {}", back_up(&path)?.display()),
            false => "removed".to_owned(),
        };
        replace(&path, |file| {
            ours.rewind()?;
            io::copy(&mut ours, file).map(drop)
        })?;
        *self = LogFile::open(&path, self.digest)?;
        Ok(Some(format!(
            "{} was {what} during the run; the run's own log is back in its place",
            path.display()
        )))
    }

    /// Adds rows, after which the file has this digest.
    pub(super) fn append(&mut self, rows: &[u8], digest: LogDigest) -> Result<()> {
        self.digest = digest;
        let written = self.file.as_file().write_all(rows);
        written.map_err(|error| Error::writing(&self.path, error))
    }

    pub(super) fn sync(&self) -> Result<()> {
        let synced = self.file.as_file().sync_data();
        synced.map_err(|error| Error::writing(&self.path, error))
    }
}
