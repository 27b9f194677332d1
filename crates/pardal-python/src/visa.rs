//! Calls into Python from threads that it did not start.

use std::cell::RefCell;
use std::ffi::c_long;
use std::thread::{self, ThreadId};

use pyo3::ffi;
use pyo3::prelude::*;

thread_local! {
    static HELD: RefCell<Option<Visa>> = const { RefCell::new(None) };
}

/// As `Python::try_attach`, with a visa that lasts until the thread ends or calls [`leave`].
pub(crate) fn attach<T>(work: impl FnOnce(Python<'_>) -> T) -> Option<T> {
    // SAFETY: this only reads a thread-local value of Python's, and needs no lock.
    let is_stranger = unsafe { ffi::PyGILState_GetThisThreadState() }.is_null();
    Python::try_attach(|py| {
        if is_stranger {
            HELD.set(Visa::new(py).ok());
        }
        work(py)
    })
}

pub(crate) fn leave() {
    HELD.take();
}

/// Keeps a thread known to Python between its calls. Python would otherwise make it a new stack for
/// each, which costs more than all the rest of a move, and forget its thread-local values.
pub(crate) struct Visa {
    thread: ThreadId,
    /// Python's number for the thread.
    pub(crate) number: c_long,
}

impl Visa {
    pub(crate) fn new(py: Python<'_>) -> PyResult<Visa> {
        let number: u64 = py
            .import("threading")?
            .call_method0("get_ident")?
            .extract()?;
        // SAFETY: the thread is attached, so this only counts one more use of its state.
        unsafe { ffi::PyGILState_Ensure() };
        Ok(Visa {
            thread: thread::current().id(),
            number: number as c_long,
        })
    }
}

impl Drop for Visa {
    fn drop(&mut self) {
        if thread::current().id() == self.thread {
            // SAFETY: this takes back the count of `new`, on the same thread and attached as then.
            let release =
                || unsafe { ffi::PyGILState_Release(ffi::PyGILState_STATE::PyGILState_LOCKED) };
            Python::try_attach(|_| release());
        }
    }
}
