//! Finds out how much of a log an earlier run left, and opens it for more rows.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use super::claim::refusal;
use super::replace;
use crate::error::{Error, Result};
use crate::folder::LOG_FILE;
use crate::log::{RowWriter, header};
use crate::{Experiment, Folder, Row};

/// The whole rows of a log.
pub(super) struct Kept {
    pub(super) rows: u64,
    /// How many bytes they and the header take, unless another program has saved them otherwise.
    bytes: Option<u64>,
}

/// Reads the log without changing it, and shows its rows to `see`.
pub(super) fn survey(
    earlier: Option<&Folder>,
    experiment: &Experiment,
    see: &mut dyn FnMut(&Row<'_>) -> Result<()>,
) -> Result<Kept> {
    let mut kept = Kept {
        rows: 0,
        bytes: Some(0),
    };
    let Some(folder) = earlier.filter(|folder| folder.path().join(LOG_FILE).exists()) else {
        return Ok(kept);
    };
    let path = folder.path().join(LOG_FILE);
    let mut raw = RawLog::open(&path).map_err(|error| Error::reading(&path, error))?;
    let mut line = header();
    if !kept.follow(&mut raw, &line) {
        return Ok(kept);
    }
    let (mut log, writer) = (folder.log()?, RowWriter::new(experiment));
    while let Some(row) = log.next_row()? {
        line.clear();
        writer.write(&row, &mut line);
        if !kept.follow(&mut raw, &line) {
            break;
        }
        if row.round > experiment.rounds() {
            let reason = format!("already holds games beyond round {}", experiment.rounds());
            return Err(refusal(folder.path(), &reason));
        }
        kept.rows += 1;
        see(&row)?;
    }
    Ok(kept)
}

impl Kept {
    /// Compares the file's next bytes with `line`, and says whether it is whole.
    fn follow(&mut self, raw: &mut RawLog, line: &str) -> bool {
        let Some(bytes) = self.bytes else {
            return true;
        };
        let found = raw.next(line.len());
        if found.len() < line.len() && line.as_bytes().starts_with(found) {
            return false;
        }
        self.bytes = (found == line.as_bytes()).then_some(bytes + line.len() as u64);
        true
    }

    /// Leaves just the header and the whole rows in the log, in their one form.
    pub(super) fn reopen(&self, folder: &Folder) -> Result<File> {
        let path = folder.path().join(LOG_FILE);
        if self.bytes.is_none() {
            rewrite(folder, &path)?;
        }
        let open = || {
            if let Some(bytes) = self.bytes {
                let log = File::options()
                    .write(true)
                    .create(true)
                    .truncate(false)
                    .open(&path)?;
                log.set_len(bytes)?;
            }
            let mut log = File::options().append(true).open(&path)?;
            if self.bytes == Some(0) {
                log.write_all(header().as_bytes())?;
            }
            Ok(log)
        };
        open().map_err(|error| Error::writing(&path, error))
    }
}

/// Undoes a spreadsheet's saving. The file as it was stays beside it, for any notes in it.
fn rewrite(folder: &Folder, path: &Path) -> Result<()> {
    let names = (1..).map(|number| folder.path().join(format!("{LOG_FILE}.saved-{number}")));
    let backup = names
        .take(10_000)
        .find(|name| !name.exists())
        .unwrap_or_default();
    fs::copy(path, &backup).map_err(|error| Error::writing(&backup, error))?;
    let (mut log, writer) = (folder.log()?, RowWriter::new(folder.experiment()));
    replace(path, move |file| {
        let (mut file, mut line) = (BufWriter::new(file), header());
        file.write_all(line.as_bytes())?;
        while let Some(row) = log.next_row().map_err(io::Error::other)? {
            line.clear();
            writer.write(&row, &mut line);
            file.write_all(line.as_bytes())?;
        }
        file.flush()
    })
}

/// The log's bytes as they are.
struct RawLog {
    file: BufReader<File>,
    bytes: Vec<u8>,
}

impl RawLog {
    fn open(path: &Path) -> io::Result<RawLog> {
        Ok(RawLog {
            file: BufReader::with_capacity(1 << 16, File::open(path)?),
            bytes: Vec::new(),
        })
    }

    /// Up to `count` more bytes. An error gives bytes that match no line, so nothing is cut off.
    fn next(&mut self, count: usize) -> &[u8] {
        self.bytes.clear();
        match (&mut self.file)
            .take(count as u64)
            .read_to_end(&mut self.bytes)
        {
            Ok(_) => &self.bytes,
            Err(_) => &[0],
        }
    }
}
