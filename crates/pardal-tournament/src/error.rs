//! What can go wrong, and where in the user's input.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::Arc;

use pardal_core::SolveError;

/// Longer lines are not quoted whole in a message.
const LONGEST_QUOTED: usize = 200;

/// Why an experiment could not be read or run, in words for the user.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    BadInput,
    Failure,
    Interrupted,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Whether the request was at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        self.kind == Kind::BadInput
    }

    /// Whether the caller asked for the work to stop.
    pub fn is_interrupted(&self) -> bool {
        self.kind == Kind::Interrupted
    }

    fn new(kind: Kind, message: impl Display) -> Error {
        let message = message.to_string();
        Error { message, kind }
    }

    pub(crate) fn input(message: impl Display) -> Error {
        Error::new(Kind::BadInput, message)
    }

    pub(crate) fn failure(message: impl Display) -> Error {
        Error::new(Kind::Failure, message)
    }

    pub(crate) fn interrupted(message: impl Display) -> Error {
        Error::new(Kind::Interrupted, message)
    }

    pub(crate) fn reading(path: &Path, error: impl Display) -> Error {
        Error::input(format!("cannot read {}: {error}", path.display()))
    }

    pub(crate) fn writing(path: &Path, error: io::Error) -> Error {
        Error::failure(format!("cannot write {}: {error}", path.display()))
    }
}

/// Where something was typed: a line of a file, or nowhere in particular.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place(Option<(Arc<str>, usize, String)>);

impl Place {
    pub(crate) fn new(file: &Arc<str>, line: usize, text: &str) -> Place {
        Place(Some((Arc::clone(file), line, excerpt(text))))
    }

    /// Says `what` follows from a solver's error.
    pub(crate) fn unsolved(&self, what: &str, error: &SolveError) -> Error {
        match error {
            SolveError::Refused(reason) => self.error(format!("{what}: {reason}")),
            SolveError::Stopped => Error::interrupted(error),
            _ => Error::failure(format!("{what}: {error}")),
        }
    }

    pub(crate) fn error(&self, reason: impl Display) -> Error {
        match &self.0 {
            Some((file, line, text)) => {
                Error::input(format!("{file}, line {line}: {reason}\n  {line} | {text}"))
            }
            None => Error::input(reason),
        }
    }
}

/// The start of a user's text, with nothing in it that would steer a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let letters = text.trim_end().chars();
    letters.take(LONGEST_QUOTED).map(visible).collect()
}
