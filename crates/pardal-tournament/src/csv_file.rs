//! Reads a CSV file as we wrote it, or as a spreadsheet saved it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Take};
use std::path::{Path, PathBuf};

use csv::{ByteRecord, Reader, ReaderBuilder, StringRecord, Terminator};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use pardal_core::words::excerpt;
use pardal_core::{Error, Result};

/// The header is sought this far into the file, past titles and a `sep=` line.
const HEADER_BYTES: u64 = 4096;

/// The rows of a file, with their cells found by the names in the header.
pub(crate) struct CsvFile {
    path: PathBuf,
    reader: Reader<DecodeReaderBytes<Take<File>, Vec<u8>>>,
    record: StringRecord,
    names: &'static [&'static str],
    /// Where each of `names` stands in a row.
    columns: Vec<Option<usize>>,
    /// The file's length, if no line break ends it.
    open_end: Option<u64>,
}

impl CsvFile {
    /// Opens a file that has the first `required` of these columns, in any order and among others.
    pub(crate) fn open(
        path: &Path,
        names: &'static [&'static str],
        required: usize,
    ) -> Result<CsvFile> {
        let (file, start, open_end) = peek(path).map_err(|error| Error::reading(path, error))?;
        let (start, ..) = encoding_rs::UTF_8.decode(&start);
        let mut reader = ReaderBuilder::new()
            .delimiter(separator(&start))
            // With both as its terminators, the reader would count the lines wrongly.
            .terminator(Terminator::Any(if start.contains('\n') {
                b'\n'
            } else {
                b'\r'
            }))
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 16)
            .from_reader(
                DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(file),
            );
        let mut columns = vec![None; names.len()];
        let mut record = ByteRecord::new();
        while reader.position().byte() < HEADER_BYTES && columns.iter().flatten().count() < 3 {
            match reader.read_byte_record(&mut record) {
                Ok(true) => columns = names.iter().map(|name| find(&record, name)).collect(),
                Ok(false) => break,
                Err(error) => return Err(Error::reading(path, error)),
            }
        }
        if let Some(missing) = columns[..required].iter().position(Option::is_none) {
            let reason = format!("it has no header with a column `{}`", names[missing]);
            return Err(Error::reading(path, reason));
        }
        Ok(CsvFile {
            path: path.to_owned(),
            reader,
            record: StringRecord::new(),
            names,
            columns,
            open_end,
        })
    }

    /// Moves on to the next row that is not empty, or returns `false` at the end.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        loop {
            match self.reader.read_record(&mut self.record) {
                Ok(true) if self.record.iter().all(|cell| cell.trim_ascii().is_empty()) => {}
                Ok(more) => return Ok(more),
                Err(error) if error.is_io_error() => return Err(Error::reading(&self.path, error)),
                // The file was cut inside a character.
                Err(_) if self.is_cut() => return Ok(false),
                Err(_) => return Err(self.error("this is not UTF-8; save it as CSV in UTF-8")),
            }
        }
    }

    /// Whether the file ends in this row, with no line break.
    pub(crate) fn is_cut(&self) -> bool {
        self.open_end == Some(self.reader.position().byte())
    }

    /// How many bytes of the file this row and those before it take.
    pub(crate) fn position(&self) -> u64 {
        self.reader.position().byte()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the row reaches the last of the named columns.
    pub(crate) fn has_all_cells(&self) -> bool {
        self.columns
            .iter()
            .flatten()
            .all(|&place| place < self.record.len())
    }

    /// The cell in the column with this index among the names; empty if there is none.
    #[inline]
    pub(crate) fn text(&self, column: usize) -> &str {
        let cell = self.columns[column].and_then(|place| self.record.get(place));
        cell.unwrap_or("").trim_ascii()
    }

    /// A whole number, also as `3.0`, or as R writes a round one: `1e+05`.
    #[inline]
    pub(crate) fn whole<T: TryFrom<u64>>(&self, column: usize) -> Result<T> {
        let text = self.text(column);
        let real = || {
            text.parse()
                .ok()
                .filter(|&real: &f64| real == real as u64 as f64)
        };
        let number = text.parse().ok().or_else(|| real().map(|real| real as u64));
        let number = number.and_then(|number: u64| number.try_into().ok());
        number.ok_or_else(|| self.bad_cell(column, "a whole number"))
    }

    pub(crate) fn bad_cell(&self, column: usize, wanted: &str) -> Error {
        let (name, text) = (self.names[column], excerpt(self.text(column)));
        self.error(format!("`{name}` is `{text}`, and must be {wanted}"))
    }

    /// A complaint about the present row.
    pub(crate) fn error(&self, reason: impl Display) -> Error {
        let after = self.reader.position();
        let line = (after.line() - 1).max(after.record());
        Error::input(format!("{}, line {line}: {reason}", self.path.display()))
    }
}

/// The file as it is now (a run may be adding to it), its first bytes, and its length if it does
/// not end with a line break.
fn peek(path: &Path) -> io::Result<(Take<File>, Vec<u8>, Option<u64>)> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let (mut start, mut last) = (Vec::new(), [b'\n']);
    (&mut file).take(HEADER_BYTES).read_to_end(&mut start)?;
    if length > 0 {
        file.seek(SeekFrom::Start(length - 1))?;
        file.read_exact(&mut last)?;
    }
    file.rewind()?;
    let open_end = (!b"\r\n".contains(&last[0])).then_some(length);
    Ok((file.take(length), start, open_end))
}

/// The separator of the header, which in all our files is the first line with `game` as a cell.
fn separator(start: &str) -> u8 {
    let start = start.to_lowercase();
    let found = start.split(['\r', '\n']).find_map(|line| {
        [',', ';', '\t', '|'].into_iter().find(|&mark| {
            let mut cells = line.split(mark).map(|cell| cell.trim_matches([' ', '"']));
            line.contains(mark) && cells.any(|cell| cell == "game")
        })
    });
    found.unwrap_or(',') as u8
}

fn find(header: &ByteRecord, name: &str) -> Option<usize> {
    let mut cells = header.iter();
    cells.position(|cell| cell.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
}

/// Text as a cell of a CSV file. Besides what needs quotes, it quotes what a spreadsheet might
/// split at and what R might take for a quote or a comment.
pub(crate) fn cell(text: &str) -> String {
    if text.contains([',', '"', ';', '\'', '#']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}
