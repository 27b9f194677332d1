//! What the commands know of the user's terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(super) fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}

/// Whether standard output is a terminal that should get colour (<https://no-color.org>).
pub(super) fn wants_colour() -> bool {
    let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    io::stdout().is_terminal()
        && !declined
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
