//! Rust's errors as Python's exceptions: `ValueError` where the request is at fault.

use pardal_core::{Error, ErrorKind};
use pyo3::create_exception;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

create_exception!(
    pardal,
    IllegalMove,
    PyValueError,
    "A move or an action that cannot be played in its position."
);
create_exception!(
    pardal,
    SolveError,
    PyRuntimeError,
    "A game is beyond its solver."
);

/// Lets `?` raise errors of other crates.
pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(Into::into).map_err(|error: Error| {
            let message = error.to_string();
            match error.kind() {
                ErrorKind::Input => PyValueError::new_err(message),
                ErrorKind::IllegalMove => IllegalMove::new_err(message),
                ErrorKind::Unsolvable => SolveError::new_err(message),
                ErrorKind::Write => PyOSError::new_err(message),
                _ => PyRuntimeError::new_err(message),
            }
        })
    }
}

/// A whole number from `least` to `most`, or an error that calls it `name`.
pub(crate) fn within(name: &str, value: i128, [least, most]: [u64; 2]) -> PyResult<u64> {
    let number = u64::try_from(value).ok();
    let number = number.filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| {
        PyValueError::new_err(format!(
            "`{name}` must be from {least} to {most}, and is {value}"
        ))
    })
}

pub(crate) fn checked_seed(seed: i128) -> PyResult<u64> {
    within("seed", seed, [0, u64::MAX])
}
