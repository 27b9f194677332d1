//! Finds out how much of a log an earlier run left, and opens it for more rows.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use pardal_core::{Error, Result};
use pardal_files::back_up;

use super::claim::refusal;
use super::log_file::LogFile;
use super::replace;
use crate::folder::LOG_FILE;
use crate::log::{LogDigest, RowWriter, header};
use crate::{Experiment, Folder, Row};

/// Is shown a row, and whether that is known to be as a run wrote it.
pub(crate) type See<'a> = dyn FnMut(&Row<'_>, bool) -> Result<()> + 'a;

/// The whole rows of a log, up to its first fault.
pub(crate) struct Kept {
    pub(super) rows: u64,
    /// That of the header and these rows, in their one form.
    digest: LogDigest,
    /// Whether the file has them in that form, which another program's saving undoes.
    is_in_form: bool,
    /// What is wrong with the next row.
    pub(super) damage: Option<Error>,
}

/// Reads the log without changing it, and shows its rows to `see`.
pub(crate) fn survey(
    earlier: Option<&Folder>,
    experiment: &Experiment,
    see: &mut See<'_>,
) -> Result<Kept> {
    let mut kept = Kept {
        rows: 0,
        digest: LogDigest::default(),
        is_in_form: true,
        damage: None,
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
    let bytes_as_written = folder.bytes_as_written();
    loop {
        let row = match log.next_row() {
            Ok(Some(row)) => row,
            Ok(None) => break,
            Err(damage) => {
                (kept.is_in_form, kept.damage) = (false, Some(damage));
                break;
            }
        };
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
        see(&row, kept.digest.bytes <= bytes_as_written)?;
    }
    Ok(kept)
}

impl Kept {
    /// Compares the file's next bytes with `line`, and says whether it is whole.
    fn follow(&mut self, raw: &mut RawLog, line: &str) -> bool {
        if self.is_in_form {
            let found = raw.next(line.len());
            if found.len() < line.len() && line.as_bytes().starts_with(found) {
                return false;
            }
            self.is_in_form = found == line.as_bytes();
        }
        self.digest.add(line.as_bytes());
        true
    }

    /// Leaves just the header and the kept rows in the log, in their one form. If that loses more
    /// than a row that was cut short, it also gives where the file is kept as it was.
    pub(super) fn reopen(&self, folder: &Folder) -> Result<(LogFile, Option<PathBuf>)> {
        let path = folder.path().join(LOG_FILE);
        let saved = (!self.is_in_form).then(|| back_up(&path)).transpose()?;
        if saved.is_some() {
            self.rewrite(folder, &path)?;
        }
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(false).open(&path);
        file.and_then(|file| file.set_len(self.digest.bytes))
            .map_err(|error| Error::writing(&path, error))?;
        let (mut log, mut digest) = (LogFile::open(&path, self.digest)?, self.digest);
        if digest.bytes == 0 {
            digest.add(header().as_bytes());
            log.append(header().as_bytes(), digest)?;
        }
        Ok((log, saved))
    }

    fn rewrite(&self, folder: &Folder, path: &Path) -> Result<()> {
        let (mut log, writer) = (folder.log()?, RowWriter::new(folder.experiment()));
        replace(path, move |file| {
            let (mut file, mut line) = (BufWriter::new(file), header());
            file.write_all(line.as_bytes())?;
            for _ in 0..self.rows {
                let row = log.next_row().map_err(io::Error::other)?;
                line.clear();
                writer.write(&row.ok_or(io::ErrorKind::UnexpectedEof)?, &mut line);
                file.write_all(line.as_bytes())?;
            }
            file.flush()
        })
    }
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
