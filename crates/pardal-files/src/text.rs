//! Reads text files, and the files that specs name.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use pardal_core::{Error, Result, Spec};

const MAX_MEGABYTES: u64 = 64;

/// A file's text without a byte-order mark and with `\n` ending its lines. The file is UTF-8, or
/// UTF-16 with a byte-order mark, of at most 64 MB.
pub fn read_text(path: &Path) -> Result<String> {
    read_text_within(path, MAX_MEGABYTES)
}

/// The same, with another limit.
pub fn read_text_within(path: &Path, megabytes: u64) -> Result<String> {
    decode(&read_bytes(path, megabytes)?, path)
}

/// The spec with the [content](Spec::content) of its file, if it names one. Each is read once, so
/// that what is played is what a run keeps.
pub fn load_spec(spec: &Spec) -> Result<Spec> {
    Ok(match (spec.file(), spec.content()) {
        (Some(path), None) => spec
            .clone()
            .with_content(read_bytes(path, MAX_MEGABYTES)?.into()),
        _ => spec.clone(),
    })
}

/// That content, as [`read_text`] gives it.
pub fn spec_text(spec: &Spec) -> Result<String> {
    let spec = load_spec(spec)?;
    decode(
        spec.content().map_or(&[], |bytes| bytes),
        Path::new(spec.name()),
    )
}

fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let (limit, mut bytes) = (megabytes << 20, Vec::new());
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::reading(path, error))?;
    if bytes.len() as u64 > limit {
        let reason = format!("it is larger than the limit of {megabytes} MB");
        return Err(Error::reading(path, reason));
    }
    Ok(bytes)
}

fn decode(bytes: &[u8], path: &Path) -> Result<String> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_damaged {
        let is_sound = |line: &&str| !line.contains(char::REPLACEMENT_CHARACTER);
        let line = 1 + text.lines().take_while(is_sound).count();
        let reason = format!(
            "line {line} is not {}; save the file as UTF-8",
            encoding.name()
        );
        return Err(Error::reading(path, reason));
    }
    Ok(text)
}
