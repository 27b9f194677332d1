//! Rust's errors as Python's exceptions: `ValueError` where the request is at fault.

use pardal_core::SpecError;
use pyo3::create_exception;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::wording::for_python;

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
    "A game is beyond its solver, or the solver's tables cannot be stored."
);

pub(crate) trait Exception {
    fn exception(self) -> PyErr;
}

/// Lets `?` raise errors of other crates.
pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Exception> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(Exception::exception)
    }
}

impl Exception for SpecError {
    fn exception(self) -> PyErr {
        PyValueError::new_err(for_python(self))
    }
}

impl Exception for pardal_core::IllegalMove {
    fn exception(self) -> PyErr {
        IllegalMove::new_err(self.to_string())
    }
}

impl Exception for pardal_core::SolveError {
    fn exception(self) -> PyErr {
        SolveError::new_err(self.to_string())
    }
}

impl Exception for pardal_tournament::Error {
    fn exception(self) -> PyErr {
        match self.is_bad_input() {
            true => PyValueError::new_err(for_python(self)),
            false => PyRuntimeError::new_err(for_python(self)),
        }
    }
}

impl Exception for pardal_report::Error {
    fn exception(self) -> PyErr {
        let message = for_python(&self);
        match self {
            Self::Solve { .. } => SolveError::new_err(message),
            Self::Write { .. } => PyOSError::new_err(message),
            _ if self.is_bad_input() => PyValueError::new_err(message),
            _ => PyRuntimeError::new_err(message),
        }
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
