//! The paths in specs.

use std::path::Path;

use pardal_core::Spec;
use pardal_files::{Node, USUAL_NETWORK, spec_text};

/// A longer file is no game, which the catalogue will say.
const MOST_PARSED_BYTES: usize = 1 << 20;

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
    let file = Node::parse("", &spec_text(spec).ok()?).ok()?;
    let words = Vec::from_iter(file.get("name")?.text().ok()?.split_whitespace());
    (!words.is_empty()).then(|| words.join(" "))
}
