//! What the commands know of the user's terminal.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use pardal_core::Message;

use super::progress::Clearing;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn say(line: impl Display) {
    let _ = Clearing(io::stderr()).write_all(format!("{line}\n").as_bytes());
}

pub(super) fn tell(message: Message) {
    match message {
        Message::Notice(text) => say(text),
        Message::Warning(text) => say(format_args!("warning: {text}")),
    }
}

thread_local! {
    static IS_REDIRECTED: Cell<bool> = const { Cell::new(false) };
}

/// Runs a command whose results go elsewhere than to standard output.
pub(super) fn without_colour<T>(command: impl FnOnce() -> T) -> T {
    let before = IS_REDIRECTED.replace(true);
    let result = command();
    IS_REDIRECTED.set(before);
    result
}

/// Whether standard output is a terminal that should get colour (<https://no-color.org>).
pub(super) fn wants_colour() -> bool {
    let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    io::stdout().is_terminal()
        && !IS_REDIRECTED.get()
        && !declined
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
