//! Takes a game's exception to whoever called, since the rules of a game cannot fail in Rust.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use pardal_core::{Control, GameHandle};
use parking_lot::Mutex;
use pyo3::prelude::*;

use super::Guest;
use crate::call::Call;
use crate::object::Turns;

thread_local! {
    /// While this thread is in [`guarded`]: the first exception so far.
    static CAUGHT: RefCell<Option<Option<PyErr>>> = const { RefCell::new(None) };
}

/// Gives the result of work on this thread, unless `game` failed in it.
#[inline]
pub(crate) fn guarded<T>(game: &GameHandle, work: impl FnOnce() -> T) -> PyResult<T> {
    if game.game::<Guest>().is_none() {
        return Ok(work());
    }
    let outer = CAUGHT.replace(Some(None));
    let result = work();
    CAUGHT.replace(outer).flatten().map_or(Ok(result), Err)
}

/// Within [`guarded`], fails if the game has by now.
pub(crate) fn raise_any_fault() -> PyResult<()> {
    CAUGHT
        .with_borrow_mut(|caught| caught.as_mut().and_then(Option::take))
        .map_or(Ok(()), Err)
}

/// The calls whose threads play a game.
#[derive(Default)]
pub(super) struct Watchers(Mutex<Vec<(Weak<Turns>, Control)>>);

impl Watchers {
    pub(super) fn add(&self, call: &Call) {
        let mut calls = self.0.lock();
        calls.retain(|(turns, _)| turns.strong_count() > 0);
        calls.push((Arc::downgrade(&call.turns), call.control.clone()));
    }

    pub(super) fn tell(&self, py: Python<'_>, error: PyErr) {
        if let Some(earlier) = CAUGHT.take() {
            return CAUGHT.set(Some(earlier.or(Some(error))));
        }
        let calls = self.0.lock().clone();
        for (turns, control) in calls {
            turns
                .upgrade()
                .inspect(|turns| turns.fail(error.clone_ref(py)));
            control.stop();
        }
    }
}
