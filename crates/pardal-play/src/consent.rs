//! Keeps a solver from a long build that nobody has asked for.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use pardal_core::{SolveError, Supervisor};

/// Oversees one game's solver. A build that is long enough to give notice goes on only while somebody
/// holds a [`Permit`], and otherwise ends in [`SolveError::Stopped`].
pub struct Consent {
    shown_by: Arc<dyn Supervisor>,
    permits: Arc<()>,
    notice: Mutex<Option<String>>,
}

/// Allows long builds until it is dropped.
pub struct Permit {
    _counted: Arc<()>,
}

impl Consent {
    /// `shown_by` hears of the builds that are permitted.
    pub fn new(shown_by: Arc<dyn Supervisor>) -> Consent {
        Consent {
            shown_by,
            permits: Arc::new(()),
            notice: Mutex::new(None),
        }
    }

    /// One more permit.
    pub fn permit(&self) -> Permit {
        Permit {
            _counted: Arc::clone(&self.permits),
        }
    }

    /// What the latest long build said it would cost.
    pub fn cost(&self) -> Option<String> {
        let notice = self.notice.lock();
        notice.unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn is_given(&self) -> bool {
        Arc::strong_count(&self.permits) > 1
    }

    fn is_declined(&self) -> bool {
        !self.is_given() && self.cost().is_some()
    }
}

impl Supervisor for Consent {
    fn notice(&self, text: &str) {
        *self.notice.lock().unwrap_or_else(PoisonError::into_inner) = Some(text.to_owned());
        if self.is_given() {
            self.shown_by.notice(text);
        }
    }

    fn progress(&self, share: Option<f64>) {
        self.shown_by.progress(share);
    }

    fn is_stopped(&self) -> bool {
        self.shown_by.is_stopped() || self.is_declined()
    }

    fn threads(&self) -> Option<NonZeroUsize> {
        self.shown_by.threads()
    }

    fn give_up(&self, error: &SolveError) {
        if self.is_given() {
            self.shown_by.give_up(error);
        }
        resume_unwind(Box::new(error.clone()));
    }
}

/// Runs `work`, which asks for values. An oracle has no way to return an error, so one that cannot
/// go on unwinds with it, as under a [`Consent`]; this gives that error back.
pub fn catch_unsolved<T>(work: impl FnOnce() -> Result<T, SolveError>) -> Result<T, SolveError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        Err(*payload
            .downcast()
            .unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
