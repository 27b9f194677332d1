//! Writes a file so that a kill or a full disk leaves no half of it.

use std::fs::File;
use std::io;
use std::path::Path;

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
