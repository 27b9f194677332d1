//! Tells a log that is as a run wrote it from one that may have been edited.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// The length and checksum of a log's first bytes. It catches accidents, at the speed of reading
/// the file; against intent there is `verify`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LogDigest {
    pub(crate) bytes: u64,
    crc: u32,
}

impl LogDigest {
    pub(crate) fn add(&mut self, more: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc);
        hasher.update(more);
        self.crc = hasher.finalize();
        self.bytes += more.len() as u64;
    }

    /// Whether the file starts with the bytes that this is the digest of.
    pub(crate) fn matches(self, path: &Path) -> bool {
        let Ok(file) = File::open(path) else {
            return false;
        };
        let mut file = BufReader::with_capacity(1 << 16, file.take(self.bytes));
        let mut found = LogDigest::default();
        while let Ok(chunk @ [_, ..]) = file.fill_buf() {
            let count = chunk.len();
            found.add(chunk);
            file.consume(count);
        }
        found == self
    }

    pub(crate) fn parse(text: &str) -> Option<LogDigest> {
        let (crc, bytes) = text.strip_prefix("crc32-")?.split_once('-')?;
        Some(LogDigest {
            bytes: bytes.parse().ok()?,
            crc: u32::from_str_radix(crc, 16).ok()?,
        })
    }
}

impl fmt::Display for LogDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "crc32-{:08x}-{}", self.crc, self.bytes)
    }
}
