//! Turns the panic of an agent written in Rust into an error.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pardal_core::Forfeit;

/// Runs an agent's `work`. If that panics, the forfeit has the panic's message, and the agent's
/// player should not be used again.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T, Forfeit>) -> Result<T, Forfeit> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|panic| Err(Forfeit::new(format!("it panicked: {}", message(&*panic)))))
}

pub(crate) fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    (formatted.or(panic.downcast_ref::<&str>().copied())).unwrap_or("it gave no message")
}
