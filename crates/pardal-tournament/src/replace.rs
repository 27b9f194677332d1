//! Writes a file so that a kill or a full disk leaves no half of it.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Replaces the file at `path` by what `write` writes, whole or not at all.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let written = File::create(&partial).and_then(|mut file| write(&mut file));
    written
        .and_then(|()| fs::rename(&partial, path))
        .inspect_err(|_| {
            // The first error is the one to report.
            let _ = fs::remove_file(&partial);
        })
}
