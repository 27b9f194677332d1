//! Reads the small text files that people type.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

const MAX_FILE_MEGABYTES: u64 = 64;

/// A file's text without a byte-order mark and with `\n` ending its lines. The file is UTF-8, or
/// UTF-16 with a byte-order mark, of at most 64 MB.
pub fn read_text(path: &Path) -> Result<String> {
    let limit = MAX_FILE_MEGABYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::reading(path, error))?;
    if bytes.len() as u64 > limit {
        let reason = format!("it is larger than the limit of {MAX_FILE_MEGABYTES} MB");
        return Err(Error::reading(path, reason));
    }
    let text = decode(bytes).map_err(|reason| Error::reading(path, reason))?;
    Ok(tidy(&text))
}

pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
                format!("line {line} is not UTF-8; save the file as UTF-8")
            });
        }
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&two| unit(two)).collect();
    String::from_utf16(&units).map_err(|_| "it is damaged UTF-16; save it as UTF-8".to_owned())
}
