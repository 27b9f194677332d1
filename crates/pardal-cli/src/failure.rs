//! Why a command did not finish, and its exit code.

use std::io;
use std::process::ExitCode;

use pardal_core::{Error, ErrorKind, IllegalMove, SpecError};

use super::interrupt;
use super::terminal::say;

pub(super) enum Failure {
    Error(Error),
    /// The reader of the output has seen enough, as `head` does.
    ClosedPipe,
}

impl Failure {
    /// Tells the user, and gives the exit code.
    pub(super) fn report(self) -> ExitCode {
        let Failure::Error(error) = self else {
            return ExitCode::SUCCESS;
        };
        let (word, code) = match error.kind() {
            ErrorKind::Stopped => ("interrupted", interrupt::EXIT_CODE),
            _ => ("error", 1 + u8::from(error.is_bad_input())),
        };
        say(format_args!("{word}: {}", error.worded(flag)));
        ExitCode::from(code)
    }
}

/// The flag that sets a request's field.
fn flag(field: &str) -> String {
    match field {
        "games" => "--game".to_owned(),
        "agents" => "--agent".to_owned(),
        _ => format!("--{}", field.replace('_', "-")),
    }
}

/// For writes to standard output only: an error with a file must name the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Error::failure(format!("cannot write the output: {error}")).into(),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Error(error)
    }
}

impl From<SpecError> for Failure {
    fn from(error: SpecError) -> Failure {
        Failure::Error(error.into())
    }
}

impl From<IllegalMove> for Failure {
    fn from(error: IllegalMove) -> Failure {
        Failure::Error(error.into())
    }
}
