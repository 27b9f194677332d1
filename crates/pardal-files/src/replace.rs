//! Writes a file so that a kill or a full disk leaves no half of it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use pardal_core::{Error, Result};

/// Replaces the file at `path` by what `write` writes, whole or not at all.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // Made like any new file, since a temporary one would be for its owner's eyes only.
    let mut partial = tempfile::Builder::new()
        .prefix(".pardal-")
        .suffix(".partial")
        .make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    write(partial.as_file_mut())?;
    partial.persist(path)?;
    Ok(())
}

/// The first `PATH.saved-N` at which there is nothing, not even a broken link.
pub fn free_saved_path(path: &Path) -> PathBuf {
    let numbered = |number: u64| {
        let mut saved = path.as_os_str().to_owned();
        saved.push(format!(".saved-{number}"));
        PathBuf::from(saved)
    };
    let free = (1..)
        .map(numbered)
        .find(|saved| saved.symlink_metadata().is_err());
    free.expect("a folder is finite")
}

/// Copies a file that is about to be replaced to `NAME.saved-N`, and gives that path.
pub fn back_up(path: &Path) -> Result<PathBuf> {
    let backup = free_saved_path(path);
    fs::copy(path, &backup).map_err(|error| Error::writing(&backup, error))?;
    Ok(backup)
}
