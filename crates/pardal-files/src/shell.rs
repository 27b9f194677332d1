//! Commands that messages tell a user to run.

use std::path::Path;

/// A path as one word of a command that a user can paste into a shell.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let dot = if text.starts_with('-') { "./" } else { "" };
    format!("{dot}{}", shlex::try_quote(&text).unwrap_or(text.clone()))
}
