//! Shows how far long work has come.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::terminal::say;

const SECONDS_BETWEEN_LINES: u64 = 10;

/// The second at which work of unknown length first writes a line.
const FIRST_PULSE: u64 = 2;

/// A bar with the time left on a terminal, and elsewhere a line now and then. It clears on drop.
pub(super) struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    started: Instant,
    lines: AtomicU64,
}

impl Progress {
    /// `unit` is what is counted, in the plural.
    pub(super) fn new(unit: &'static str) -> Progress {
        let template = "{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left {msg}";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        Progress {
            bar: ProgressBar::no_length().with_style(style).with_prefix(unit),
            unit,
            started: Instant::now(),
            lines: AtomicU64::new(0),
        }
    }

    /// Work that was done before the first call does not count towards the speed.
    pub(super) fn set(&self, done: u64, total: u64) {
        let is_first = self.bar.length().is_none();
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        if is_first {
            self.bar.reset_eta();
        }
        let due = self.started.elapsed().as_secs() / SECONDS_BETWEEN_LINES;
        if self.bar.is_hidden() && self.lines.fetch_max(due, Ordering::Relaxed) < due {
            let left = Some(self.bar.eta()).filter(|&left| left > Duration::ZERO);
            let left = left.map(|left| format!(", {} left", HumanDuration(left)));
            let (done, total, left) = (
                HumanCount(done),
                HumanCount(total),
                left.unwrap_or_default(),
            );
            let line = format!("{done}/{total} {}{left} {}", self.unit, self.bar.message());
            say(line.trim_end());
        }
    }

    /// Takes the bar away while `write` writes to the same terminal.
    pub(super) fn around<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    /// Sets words that follow the time left.
    pub(super) fn note(&self, note: String) {
        self.bar.set_message(note);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Runs work whose length is unknown, and shows now and then that it is still going.
pub(super) fn with_pulse<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let (done, waiting) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (bar, started) = (ProgressBar::new_spinner(), Instant::now());
            while waiting.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                let seconds = started.elapsed().as_secs();
                let line = format!("{what}, {seconds} s so far");
                if !bar.is_hidden() {
                    bar.set_message(line);
                } else if seconds % SECONDS_BETWEEN_LINES == FIRST_PULSE {
                    say(line);
                }
            }
            bar.finish_and_clear();
        });
        let _done = done;
        work()
    })
}
