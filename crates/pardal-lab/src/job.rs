//! Work on a thread of its own, for a caller who must stay awake.

use std::sync::Arc;
use std::time::Duration;

use pardal_core::{Control, Error, Result, catch_panic, start_thread};
use parking_lot::{Condvar, Mutex};

/// Work under way. Dropping this leaves it to end by itself.
pub struct Job<T> {
    /// The hold on it.
    pub control: Control,
    end: Arc<(Mutex<End<T>>, Condvar)>,
}

/// Once the work is over: its outcome, until that is taken.
type End<T> = Option<Option<Result<T>>>;

impl<T: Send + 'static> Job<T> {
    /// Starts `work`. A panic of it is a failure.
    pub fn start(
        control: Control,
        work: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> Result<Job<T>> {
        let job = Job {
            control: control.clone(),
            end: Arc::default(),
        };
        let end = Arc::clone(&job.end);
        let started = start_thread(move || {
            let panicked = |message| Err(Error::failure(format!("the work panicked: {message}")));
            let outcome = catch_panic(|| work(&control)).unwrap_or_else(panicked);
            *end.0.lock() = Some(Some(outcome));
            end.1.notify_all();
        });
        started
            .map(|()| job)
            .map_err(|error| Error::failure(format!("the task cannot start: {error}")))
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        self.end.0.lock().is_some()
    }

    /// Its outcome, if it ends within this time. That is given once.
    pub fn wait(&self, time: Duration) -> Option<Result<T>> {
        let mut end = self.end.0.lock();
        self.end
            .1
            .wait_while_for(&mut end, |end| end.is_none(), time);
        end.as_mut()?.take()
    }
}
