//! Long work. It has a thread of its own, so that the caller's can wait without the interpreter's
//! lock, hear Ctrl-C, and pass on what the work has to say.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use pardal_core::Supervisor;
use pardal_tournament::Watcher;
use pardal_tournament::internal::{STACK_BYTES, default_threads, thread_pool};
use pyo3::prelude::*;

use crate::object::Calls;
use crate::wording::for_python;

/// How often the caller looks up from waiting.
const TICK: Duration = Duration::from_millis(50);
/// How long stopped work gets to save what it has. After that it is left to end by itself.
const GRACE: Duration = Duration::from_millis(600);

/// What the work and its caller share.
#[derive(Default)]
pub(crate) struct Job {
    pub(crate) stop: Arc<AtomicBool>,
    pub(crate) calls: Calls,
    threads: Option<NonZeroUsize>,
    /// Gets the work that is done, and all of it.
    on_progress: Option<Py<PyAny>>,
    news: Mutex<News>,
}

#[derive(Default)]
struct News {
    notices: Vec<String>,
    warnings: Vec<String>,
    progress: Option<(u64, u64)>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    pub(crate) fn new(threads: Option<NonZeroUsize>, on_progress: Option<Py<PyAny>>) -> Job {
        Job {
            threads,
            on_progress,
            ..Job::default()
        }
    }

    /// Gives the result of `work`, or the exception of a Python agent that it called.
    pub(crate) fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Arc<Job>) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (job, (sender, receiver)) = (Arc::new(self), mpsc::channel());
        let shared = Arc::clone(&job);
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                let result = catch_unwind(AssertUnwindSafe(|| work(&shared)));
                // Nobody listens to work that was given up.
                let _ = sender.send(result);
            })?;
        let receiver = Mutex::new(receiver);
        let wait = |time| py.detach(|| lock(&receiver).recv_timeout(time).ok());
        loop {
            let result = wait(TICK);
            if let Err(error) = job.attend(py, result.is_none()) {
                job.stop.store(true, Ordering::Relaxed);
                job.calls.interrupt(py);
                result.or_else(|| wait(GRACE));
                return Err(error);
            }
            if let Some(result) = result {
                return match job.calls.take_exception() {
                    Some(exception) => Err(exception),
                    None => result.unwrap_or_else(|panic| resume_unwind(panic)),
                };
            }
        }
    }

    fn attend(&self, py: Python<'_>, is_running: bool) -> PyResult<()> {
        py.check_signals()?;
        if is_running {
            // A Python agent may be the caller, and only bytecode hears `Calls::interrupt`.
            py.eval(c"None", None, None)?;
        }
        let news = std::mem::take(&mut *lock(&self.news));
        for (function, texts) in [("notice", news.notices), ("warn", news.warnings)] {
            for text in texts {
                (py.import("pardal._messages")?).call_method1(function, (text,))?;
            }
        }
        if let Some((listener, progress)) = self.on_progress.as_ref().zip(news.progress) {
            listener.call1(py, progress)?;
        }
        Ok(())
    }

    pub(crate) fn warn(&self, warning: impl ToString) {
        lock(&self.news).warnings.push(for_python(warning));
    }

    pub(crate) fn set_progress(&self, done: u64, total: u64) {
        lock(&self.news).progress = Some((done, total));
    }

    /// Ends stopped work from within a callback that cannot fail. It prints nothing, unlike a panic.
    pub(crate) fn unwind_if_stopped(&self) {
        if self.is_stopped() {
            resume_unwind(Box::new("stopped"));
        }
    }

    pub(crate) fn thread_count(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(default_threads)
    }

    /// A pool of its own, since the threads of the global one would be lost in a fork.
    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool, pardal_tournament::Error> {
        thread_pool(self.thread_count().get())
    }

    pub(crate) fn supervisor(self: &Arc<Job>) -> Arc<dyn Supervisor> {
        Arc::<Job>::clone(self)
    }
}

impl Supervisor for Job {
    fn notice(&self, text: &str) {
        lock(&self.news).notices.push(text.to_owned());
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn threads(&self) -> Option<NonZeroUsize> {
        self.threads
    }
}

impl Watcher for &Job {
    fn progress(&mut self, done: u64, total: u64) {
        self.set_progress(done, total);
    }

    fn warning(&mut self, message: &str) {
        self.warn(message);
    }

    fn interrupted(&self) -> bool {
        self.is_stopped()
    }
}
