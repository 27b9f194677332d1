//! Reads a CSV file as we wrote it, or as a spreadsheet saved it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read, Take};
use std::path::{Path, PathBuf};

use csv::{ByteRecord, Reader, ReaderBuilder, StringRecord};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use pardal_core::words::excerpt;
use pardal_core::{Error, Result};

/// The header is sought this far into the file, past titles and a `sep=` line.
const HEADER_BYTES: u64 = 4096;

/// The rows of a file, with their cells found by the names in the header.
pub struct CsvFile {
    path: PathBuf,
    reader: Reader<Text>,
    record: StringRecord,
    names: &'static [&'static str],
    /// Where each of `names` stands in a row.
    columns: Vec<Option<usize>>,
    /// The file once more, for rows as they were typed, and how far it has been read.
    typed: (Text, u64),
    may_be_cut: bool,
}

impl CsvFile {
    /// Opens a file that has the first `required` of these columns, in any order and among others.
    pub fn open(path: &Path, names: &'static [&'static str], required: usize) -> Result<CsvFile> {
        let (mut start, unreadable) = (Vec::new(), |error| Error::reading(path, error));
        Text::open(path)
            .and_then(|text| text.take(HEADER_BYTES).read_to_end(&mut start))
            .map_err(unreadable)?;
        let separator = separator(&String::from_utf8_lossy(&start), names[0]);
        let mut reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 16)
            .from_reader(Text::open(path).map_err(unreadable)?);
        let mut columns = vec![None; names.len()];
        let mut record = ByteRecord::new();
        while reader.position().byte() < HEADER_BYTES
            && columns.iter().flatten().count() < required.min(3)
        {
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
            typed: (Text::open(path).map_err(unreadable)?, 0),
            may_be_cut: false,
        })
    }

    /// For a file that may still be written to, and so may end inside a character.
    #[must_use]
    pub fn growing(self) -> CsvFile {
        CsvFile {
            may_be_cut: true,
            ..self
        }
    }

    /// Moves on to the next row that is not empty, or returns `false` at the end.
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            match self.reader.read_record(&mut self.record) {
                Ok(true) if self.record.iter().all(|cell| cell.trim_ascii().is_empty()) => {}
                Ok(true) => return self.check_quotes().map(|()| true),
                Ok(false) => return Ok(false),
                Err(error) if error.is_io_error() => return Err(Error::reading(&self.path, error)),
                Err(_) if self.may_be_cut && self.is_cut() => return Ok(false),
                Err(_) => return Err(self.error("this is not UTF-8; save it as CSV in UTF-8")),
            }
        }
    }

    /// Refuses a cell of several lines that its quotes do not enclose. The reader allows one, and
    /// so would take the rows after an open quote for a part of it.
    fn check_quotes(&mut self) -> Result<()> {
        let has_lines = |text: &str| text.contains('\n') || text.contains('\r');
        if !has_lines(self.record.as_slice()) {
            return Ok(());
        }
        let (start, end) = (
            self.record.position().map_or(0, |at| at.byte()),
            self.position(),
        );
        let ((text, read), mut row) = (&mut self.typed, String::new());
        io::copy(
            &mut text.take(start - std::mem::replace(read, end)),
            &mut io::sink(),
        )
        .and_then(|_| text.take(end - start).read_to_string(&mut row))
        .map_err(|error| Error::reading(&self.path, error))?;
        let is_enclosed = |cell: &str| row.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        match (self.record.iter().filter(|cell| has_lines(cell))).all(is_enclosed) {
            true => Ok(()),
            false => Err(self.error("a quote in or before this line is not closed")),
        }
    }

    /// Whether the file ends in this row, with no line break.
    pub fn is_cut(&self) -> bool {
        self.reader.get_ref().has_ended
    }

    /// How many bytes of the file this row and those before it take.
    pub fn position(&self) -> u64 {
        self.reader.position().byte()
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the row reaches the last of the named columns.
    pub fn has_all_cells(&self) -> bool {
        self.columns
            .iter()
            .flatten()
            .all(|&place| place < self.record.len())
    }

    /// The cell in the column with this index among the names; empty if there is none.
    #[inline]
    pub fn text(&self, column: usize) -> &str {
        let cell = self.columns[column].and_then(|place| self.record.get(place));
        cell.unwrap_or("").trim_ascii()
    }

    /// A whole number, also as `3.0`, or as R writes a round one: `1e+05`.
    #[inline]
    pub fn whole<T: TryFrom<u64>>(&self, column: usize) -> Result<T> {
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

    /// A number, also with a decimal comma; none if the cell is empty.
    pub fn real(&self, column: usize) -> Result<Option<f64>> {
        let text = Some(self.text(column)).filter(|text| !["", "NA"].contains(text));
        let number = |text: &str| {
            text.replace(',', ".")
                .parse()
                .ok()
                .filter(|own: &f64| own.is_finite())
        };
        text.map(|text| number(text).ok_or_else(|| self.bad_cell(column, "a number")))
            .transpose()
    }

    /// A complaint that a cell of the present row is not what is `wanted`.
    pub fn bad_cell(&self, column: usize, wanted: &str) -> Error {
        let (name, text) = (self.names[column], excerpt(self.text(column)));
        self.error(format!("`{name}` is `{text}`, and must be {wanted}"))
    }

    /// A complaint about the present row.
    pub fn error(&self, reason: impl Display) -> Error {
        // The reader counts only line feeds.
        let before = Text::open(&self.path)
            .into_iter()
            .flat_map(|text| BufReader::new(text.take(self.position().saturating_sub(1))).bytes());
        let (line, _) = before
            .map_while(io::Result::ok)
            .fold((1u64, 0), |(line, last), byte| {
                (
                    line + u64::from(byte == b'\r' || (byte == b'\n' && last != b'\r')),
                    byte,
                )
            });
        Error::input(format!("{}, line {line}: {reason}", self.path.display()))
    }
}

/// A file as it was when it was opened, since a run may be adding to it.
struct Text {
    decoded: DecodeReaderBytes<Take<File>, Vec<u8>>,
    has_ended: bool,
}

impl Text {
    fn open(path: &Path) -> io::Result<Text> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other(
                "a table must be a file, not a pipe or a folder",
            ));
        }
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file.take(length));
        Ok(Text {
            decoded,
            has_ended: false,
        })
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoded
            .read(buffer)
            .inspect(|&count| self.has_ended = count == 0)
    }
}

/// The separator of the header, which is the first line with this name as a cell.
fn separator(start: &str, name: &str) -> u8 {
    let start = start.to_lowercase();
    let found = start.split(['\r', '\n']).find_map(|line| {
        [',', ';', '\t', '|'].into_iter().find(|&mark| {
            let mut cells = line.split(mark).map(|cell| cell.trim_matches([' ', '"']));
            line.contains(mark) && cells.any(|cell| cell == name)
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
pub fn csv_cell(text: &str) -> String {
    if text.contains([',', '"', ';', '\'', '#']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}
