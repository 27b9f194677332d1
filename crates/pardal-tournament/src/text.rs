//! Reads the text files that people type.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Result};

pub(crate) const MAX_FILE_MEGABYTES: u64 = 64;

/// A file's text without a byte-order mark and with `\n` ending its lines. The file is UTF-8, or
/// UTF-16 with a byte-order mark, of at most 64 MB.
pub fn read_text(path: &Path) -> Result<String> {
    read_at_most(path, MAX_FILE_MEGABYTES)
}

pub(crate) fn read_at_most(path: &Path, megabytes: u64) -> Result<String> {
    decode(&read_bytes(path, megabytes)?, path)
}

pub(crate) fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::reading(path, error))?;
    if bytes.len() as u64 > limit {
        let reason = format!("it is larger than the limit of {megabytes} MB");
        return Err(Error::reading(path, reason));
    }
    Ok(bytes)
}

/// The text of the file at `path`, which has these bytes.
pub(crate) fn decode(mut bytes: &[u8], path: &Path) -> Result<String> {
    if Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
        // A tool that knows no UTF-16 may have ended the file with a line break of one byte.
        bytes = &bytes[..bytes.len() & !1];
    }
    let (text, encoding, is_damaged) = UTF_8.decode(bytes);
    // A tool that took the mark for text has saved it behind a new one.
    let text = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
    if is_damaged {
        let is_sound = |line: &&str| !line.contains(char::REPLACEMENT_CHARACTER);
        let (line, name) = (
            1 + text.lines().take_while(is_sound).count(),
            encoding.name(),
        );
        let reason = format!("line {line} is not {name}; save the file as UTF-8");
        return Err(Error::reading(path, reason));
    }
    Ok(text)
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
