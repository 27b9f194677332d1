//! Why a command did not finish, and its exit code.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use pardal_core::{IllegalMove, SolveError, SpecError};
use pardal_solve::CheckpointError;

use super::interrupt;
use super::terminal::say;

pub(super) enum Failure {
    BadInput(String),
    Other(String),
    /// Ctrl-C, with what the user should know of the work so far.
    Interrupted(String),
    /// The reader of the output has seen enough, as `head` does.
    ClosedPipe,
}

impl Failure {
    pub(super) fn bad_input(message: impl Display) -> Failure {
        Failure::BadInput(message.to_string())
    }

    pub(super) fn other(message: impl Display) -> Failure {
        Failure::Other(message.to_string())
    }

    pub(super) fn report(self) -> ExitCode {
        ExitCode::from(self.say())
    }

    /// Tells the user, and gives the exit code.
    pub(super) fn say(self) -> u8 {
        let (code, message) = match self {
            Failure::BadInput(message) => (2, message),
            Failure::Other(message) => (1, message),
            Failure::Interrupted(message) => {
                say(format_args!("interrupted: {message}"));
                return interrupt::EXIT_CODE;
            }
            Failure::ClosedPipe => return 0,
        };
        say(format_args!("error: {message}"));
        code
    }
}

impl From<pardal_report::Error> for Failure {
    fn from(error: pardal_report::Error) -> Failure {
        match error.is_bad_input() {
            true => Failure::bad_input(error),
            false => Failure::other(error),
        }
    }
}

/// For writes to standard output only: an error with a file must name the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Other(format!("cannot write the output: {error}")),
        }
    }
}

impl From<SpecError> for Failure {
    fn from(error: SpecError) -> Failure {
        Failure::bad_input(error)
    }
}

impl From<IllegalMove> for Failure {
    fn from(error: IllegalMove) -> Failure {
        Failure::bad_input(error)
    }
}

impl From<pardal_tournament::Error> for Failure {
    fn from(error: pardal_tournament::Error) -> Failure {
        if error.is_interrupted() {
            Failure::Interrupted(error.to_string())
        } else if error.is_bad_input() {
            Failure::bad_input(error)
        } else {
            Failure::other(error)
        }
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Failure {
        match error {
            SolveError::Refused(_) => Failure::bad_input(error),
            SolveError::Stopped => Failure::Interrupted(error.to_string()),
            _ => Failure::other(error),
        }
    }
}

impl From<CheckpointError> for Failure {
    fn from(error: CheckpointError) -> Failure {
        SolveError::from(error).into()
    }
}
