//! The one way in which long work shows its progress, warns, and is stopped.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use parking_lot::Mutex;

use crate::{Error, Result};

type Listener = dyn Fn(Message) + Send + Sync;

/// A caller's hold on work. Clones share it, and any thread may use them. The default shows nothing,
/// waits for anything, and works on one thread for each core.
#[derive(Clone, Default)]
pub struct Control {
    stop: Arc<AtomicBool>,
    tasks: Arc<Mutex<Vec<Arc<Mutex<Progress>>>>>,
    listener: Option<Arc<Listener>>,
    threads: Option<usize>,
    is_impatient: bool,
}

/// What a user should hear at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// Such as why there will be a wait.
    Notice(String),
    /// Something that limits a result.
    Warning(String),
}

/// How far a [`Task`] has come.
#[derive(Clone, Debug)]
pub struct Progress {
    /// What it counts, in the plural; or what it does, if it counts nothing.
    pub what: &'static str,
    /// How many are done, and how many there are.
    pub count: Option<[u64; 2]>,
    /// Anything else that is worth knowing.
    pub note: String,
    /// When it began.
    pub started: Instant,
    /// Whether it has ended, in whatever way.
    pub is_over: bool,
}

/// A stretch of work, which lasts until this is dropped.
pub struct Task(Arc<Mutex<Progress>>);

impl Control {
    /// The most threads that a user may ask for.
    pub const MAX_THREADS: usize = 1024;

    /// Has `listener` hear each message.
    #[must_use]
    pub fn with_listener(self, listener: impl Fn(Message) + Send + Sync + 'static) -> Control {
        Control {
            listener: Some(Arc::new(listener)),
            ..self
        }
    }

    /// The same hold, for work on this many threads. Their number changes no result.
    #[must_use]
    pub fn with_threads(&self, threads: usize) -> Control {
        Control {
            threads: Some(threads.max(1)),
            ..self.clone()
        }
    }

    /// The same hold, under which a long solve does not begin, but [says what it would cost](crate::ErrorKind::Costly).
    #[must_use]
    pub fn impatient(&self) -> Control {
        Control {
            is_impatient: true,
            ..self.clone()
        }
    }

    pub(crate) fn with_flag(&self, stop: Arc<AtomicBool>) -> Control {
        Control {
            stop,
            ..self.clone()
        }
    }

    /// Asks the work to end soon, and to keep what can be kept.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// The tasks under way, oldest first, and once more those that have ended since the last call.
    pub fn progress(&self) -> Vec<Progress> {
        let mut all = Vec::new();
        self.tasks.lock().retain(|task| {
            all.push(task.lock().clone());
            !all[all.len() - 1].is_over
        });
        all
    }

    /// The threads to work on.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(cores)
    }

    /// Whether the work is to end.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// Fails if the work is to end.
    #[inline]
    pub fn check(&self) -> Result<()> {
        match self.is_stopped() {
            true => Err(Error::stopped("the work was stopped")),
            false => Ok(()),
        }
    }

    /// Says what the coming work will cost, or fails with that if the caller is [impatient](Control::impatient).
    pub fn announce(&self, cost: impl Display) -> Result<()> {
        if self.is_impatient {
            return Err(Error::new(crate::ErrorKind::Costly, cost));
        }
        self.say(cost);
        Ok(())
    }

    /// Gives a [notice](Message::Notice).
    pub fn say(&self, text: impl Display) {
        (self.listener.iter()).for_each(|listener| listener(Message::Notice(text.to_string())));
    }

    /// Gives a [warning](Message::Warning).
    pub fn warn(&self, text: impl Display) {
        (self.listener.iter()).for_each(|listener| listener(Message::Warning(text.to_string())));
    }

    /// Gives each of these warnings.
    pub fn warn_all(&self, texts: impl IntoIterator<Item = impl Display>) {
        texts.into_iter().for_each(|text| self.warn(text));
    }

    /// Begins a task that counts up to `total` of `what`. Such a task heeds [`stop`](Control::stop).
    pub fn count(&self, what: &'static str, total: u64) -> Task {
        self.begin(what, Some([0, total]))
    }

    /// Begins a task of unknown length, with a phrase such as `The agent is thinking`.
    pub fn wait(&self, what: &'static str) -> Task {
        self.begin(what, None)
    }

    fn begin(&self, what: &'static str, count: Option<[u64; 2]>) -> Task {
        let progress = Progress {
            what,
            count,
            note: String::new(),
            started: Instant::now(),
            is_over: false,
        };
        let (task, mut tasks) = (Arc::new(Mutex::new(progress)), self.tasks.lock());
        // So that they do not pile up where nobody asks.
        tasks.retain(|other| !matches!(&*other.lock(), old if old.is_over && old.what == what));
        tasks.push(Arc::clone(&task));
        Task(task)
    }
}

impl From<&Control> for Control {
    fn from(control: &Control) -> Control {
        control.clone()
    }
}

/// No hold at all.
impl From<&mut ()> for Control {
    fn from((): &mut ()) -> Control {
        Control::default()
    }
}

impl Task {
    /// Says how many are done, and how many there are.
    pub fn set(&self, done: u64, total: u64) {
        self.0.lock().count = Some([done, total]);
    }

    /// Counts so many more as done.
    pub fn advance(&self, steps: u64) {
        if let Some([done, _]) = &mut self.0.lock().count {
            *done += steps;
        }
    }

    /// Sets the [note](Progress::note).
    pub fn note(&self, note: String) {
        self.0.lock().note = note;
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.lock().is_over = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ended_task_is_told_once_and_none_pile_up() {
        let control = Control::default();
        let games = control.count("games", 9);
        (0..100).for_each(|_| control.with_threads(1).count("moves", 3).advance(2));
        games.advance(4);
        let seen =
            || Vec::from_iter((control.progress().iter()).map(|one| (one.count, one.is_over)));
        assert_eq!(seen(), [(Some([4, 9]), false), (Some([2, 3]), true)]);
        assert_eq!(seen(), [(Some([4, 9]), false)]);
    }
}
