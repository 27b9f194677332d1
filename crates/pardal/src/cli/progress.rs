//! Shows how far long work has come.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::terminal::say;

const SECONDS_BETWEEN_LINES: u64 = 10;

/// The second at which work of unknown length first writes a line.
const FIRST_PULSE: u64 = 2;

/// For this long, work may just be read from a checkpoint, which says nothing of the speed.
const CATCHING_UP: Duration = Duration::from_secs(1);

/// What was done when the speed began to count, and when that was.
#[derive(Default)]
struct Origin(Mutex<Option<(u64, Instant)>>);

impl Origin {
    fn get(&self) -> MutexGuard<'_, Option<(u64, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `, 3 minutes left`, at the mean speed since the origin. indicatif's own estimate forgets old work,
/// and so grows without bound during one long game.
fn time_left(origin: &Origin, now: Instant, done: u64, total: u64) -> String {
    let left = origin.get().and_then(|(first, since)| {
        let ratio = total.saturating_sub(done) as f64 / done.saturating_sub(first) as f64;
        Duration::try_from_secs_f64((now - since).as_secs_f64() * ratio).ok()
    });
    let left = left.filter(|left| !left.is_zero());
    left.map_or_else(String::new, |left| {
        format!(", {} left", HumanDuration(left))
    })
}

/// A bar with the time left on a terminal, and elsewhere a line now and then. It clears on drop.
pub(super) struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    started: Instant,
    origin: Arc<Origin>,
    lines: AtomicU64,
}

impl Progress {
    /// `unit` is what is counted, in the plural.
    pub(super) fn new(unit: &'static str) -> Progress {
        let template = "{wide_bar} {human_pos}/{human_len} {prefix}{left} {msg}";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let origin = Arc::new(Origin::default());
        let shared = Arc::clone(&origin);
        let style = style.with_key(
            "left",
            move |state: &ProgressState, out: &mut dyn fmt::Write| {
                let _ = out.write_str(&time_left(
                    &shared,
                    Instant::now(),
                    state.pos(),
                    state.len().unwrap_or(0),
                ));
            },
        );
        Progress {
            bar: ProgressBar::no_length().with_style(style).with_prefix(unit),
            unit,
            started: Instant::now(),
            origin,
            lines: AtomicU64::new(0),
        }
    }

    /// Work that was done before the first call does not count towards the speed.
    pub(super) fn set(&self, done: u64, total: u64) {
        if self.started.elapsed() < CATCHING_UP || self.bar.length().is_none() {
            *self.origin.get() = Some((done, Instant::now()));
        }
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        let due = self.started.elapsed().as_secs() / SECONDS_BETWEEN_LINES;
        if self.bar.is_hidden() && self.lines.fetch_max(due, Ordering::Relaxed) < due {
            let left = time_left(&self.origin, Instant::now(), done, total);
            let (done, total) = (HumanCount(done), HumanCount(total));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_work_since_the_origin() {
        let origin = Origin(Mutex::new(Some((10, Instant::now()))));
        let later = |seconds| origin.get().unwrap().1 + Duration::from_secs(seconds);
        assert_eq!(time_left(&origin, later(600), 11, 16), ", 50 minutes left");
        assert_eq!(time_left(&origin, later(600), 10, 16), "");
        assert_eq!(time_left(&origin, later(600), 16, 16), "");
    }
}
