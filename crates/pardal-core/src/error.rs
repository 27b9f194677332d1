//! Why an operation did not finish.

use std::fmt::Display;
use std::path::Path;

use crate::{IllegalMove, SpecError};

/// Why an operation did not finish, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    fields: Vec<&'static str>,
}

/// What is to blame for an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The request, or a file that it names.
    Input,
    /// A move in the request.
    IllegalMove,
    /// A question that is beyond the solver, and would be refused again.
    Unsolvable,
    /// A long solve that nobody has [agreed to wait for](crate::Control::impatient).
    Costly,
    /// A file that cannot be written.
    Write,
    /// An agent, or the machine.
    Failure,
    /// The caller, who [stopped](crate::Control::stop) the work.
    Stopped,
}

/// The result of an operation.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Display) -> Error {
        Error {
            kind,
            message: message.to_string(),
            fields: Vec::new(),
        }
    }

    /// One of the kind [`Input`](ErrorKind::Input).
    pub fn input(message: impl Display) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    /// One of the kind [`Unsolvable`](ErrorKind::Unsolvable).
    pub fn unsolvable(message: impl Display) -> Error {
        Error::new(ErrorKind::Unsolvable, message)
    }

    /// One of the kind [`Failure`](ErrorKind::Failure).
    pub fn failure(message: impl Display) -> Error {
        Error::new(ErrorKind::Failure, message)
    }

    /// One of the kind [`Stopped`](ErrorKind::Stopped), which says what became of the work.
    pub fn stopped(message: impl Display) -> Error {
        Error::new(ErrorKind::Stopped, message)
    }

    /// The file at `path` cannot be read.
    pub fn reading(path: &Path, cause: impl Display) -> Error {
        Error::input(format!("cannot read {}: {cause}", path.display()))
    }

    /// The file at `path` cannot be written.
    pub fn writing(path: &Path, cause: impl Display) -> Error {
        Error::new(
            ErrorKind::Write,
            format!("cannot write {}: {cause}", path.display()),
        )
    }

    /// What is to blame.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether the request was at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self.kind,
            ErrorKind::Input | ErrorKind::IllegalMove | ErrorKind::Unsolvable
        )
    }

    /// Says that the last `` `field` `` in the message is a field of the request.
    #[must_use]
    pub fn field(mut self, field: &'static str) -> Error {
        self.fields.push(field);
        self
    }

    /// The same error, with its message set into another.
    #[must_use]
    pub fn within(self, sentence: impl FnOnce(&str) -> String) -> Error {
        Error {
            message: sentence(&self.message),
            ..self
        }
    }

    /// The message, with each [field](Error::field) as a front end calls it.
    pub fn worded(&self, word: impl Fn(&str) -> String) -> String {
        let mut message = self.message.clone();
        for field in &self.fields {
            let quoted = format!("`{field}`");
            if let Some(at) = message.rfind(&quoted) {
                message.replace_range(at..at + quoted.len(), &word(field));
            }
        }
        message
    }
}

impl From<SpecError> for Error {
    fn from(error: SpecError) -> Error {
        Error::input(error)
    }
}

impl From<IllegalMove> for Error {
    fn from(error: IllegalMove) -> Error {
        Error::new(ErrorKind::IllegalMove, error)
    }
}

impl From<Error> for SpecError {
    fn from(error: Error) -> SpecError {
        SpecError::new(error.message)
    }
}
