//! The files that specs name. Each is read once, so that what is played is what a run keeps.

use std::path::Path;
use std::sync::Arc;

use pardal_core::Spec;
use toml::de::DeTable;

use crate::error::Result;
use crate::text::{MAX_FILE_MEGABYTES, decode, read_bytes};

/// A longer file is no game, which the catalogue will say.
const MOST_PARSED_BYTES: usize = 1 << 20;

/// Training always writes this file, so its folder has the telling name.
pub const USUAL_NETWORK: &str = "net.safetensors";

/// The text of the file that `spec` names, as [`read_text`](crate::read_text) gives it. It comes
/// from the spec's [`content`](Spec::content) if that has been read.
pub fn spec_text(spec: &Spec) -> Result<String> {
    decode(&bytes(spec)?, Path::new(spec.name()))
}

/// The same as bytes.
pub fn bytes(spec: &Spec) -> Result<Arc<[u8]>> {
    match spec.content() {
        Some(content) => Ok(Arc::clone(content)),
        None => Ok(read_bytes(Path::new(spec.name()), MAX_FILE_MEGABYTES)?.into()),
    }
}

/// Reads the file of a spec that has one, unless that has been done.
pub(crate) fn load(spec: &mut Spec) -> Result<()> {
    if spec.file().is_some() {
        *spec = spec.clone().with_content(bytes(spec)?);
    }
    Ok(())
}

/// The spec with its path, if it has one, starting at `base`.
pub(crate) fn relative_to(base: &Path, spec: &Spec) -> Spec {
    match spec.file().filter(|_| base != Path::new(".")) {
        Some(path) => spec.with_name(&base.join(path).to_string_lossy()),
        None => spec.clone(),
    }
}

/// The text of a spec that means the same from any folder.
pub(crate) fn absolute(spec: &Spec) -> String {
    match spec.file().and_then(|path| std::path::absolute(path).ok()) {
        Some(path) => spec.with_name(&path.to_string_lossy()).to_string(),
        None => spec.to_string(),
    }
}

/// What stands for the path in a label: the file's key `name`, or else its stem.
pub(crate) fn name(spec: &Spec) -> String {
    let path = Path::new(spec.name());
    let whole = std::path::absolute(path).unwrap_or_default();
    let folder = whole.parent().filter(|_| path.ends_with(USUAL_NETWORK));
    let stem = folder.and_then(Path::file_name).or(path.file_stem());
    own_name(spec).unwrap_or_else(|| stem.unwrap_or_default().to_string_lossy().into_owned())
}

fn own_name(spec: &Spec) -> Option<String> {
    (spec.content()).filter(|content| content.len() <= MOST_PARSED_BYTES)?;
    let text = spec_text(spec).ok()?;
    let keys = DeTable::parse(&text).ok()?.into_inner();
    let (_, name) = (keys.iter()).find(|(key, _)| key.get_ref().eq_ignore_ascii_case("name"))?;
    let words = Vec::from_iter(name.get_ref().as_str()?.split_whitespace());
    (!words.is_empty()).then(|| words.join(" "))
}
