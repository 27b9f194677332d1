//! Shows how far long work has come: with a bar on a terminal, and elsewhere with a line now and then.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use pardal_core::{Control, Progress, start_thread};
use parking_lot::Mutex;

const TICK: Duration = Duration::from_millis(100);

const SECONDS_BETWEEN_LINES: u64 = 10;

/// The second at which work of unknown length first writes a line.
const FIRST_PULSE: u64 = 2;

/// For this long, work may just be read from a checkpoint, which says nothing of the speed.
const CATCHING_UP: Duration = Duration::from_secs(1);

/// The bar on the terminal. Whoever writes there holds this meanwhile.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// A stream that takes the bar away before it is written to.
pub(super) struct Clearing<W>(pub(super) W);

impl<W: Write> Write for Clearing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut bar = BAR.lock();
        bar.take().inspect(ProgressBar::finish_and_clear);
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        BAR.lock().take().inspect(ProgressBar::finish_and_clear);
        self.0.flush()
    }
}

/// Shows the tasks of `control` until the result is dropped. Work goes on unseen if there is no
/// memory for that.
pub(super) fn show(control: &Control) -> Sender<()> {
    let ((alive, waiting), control) = (mpsc::channel(), control.clone());
    let _ = start_thread(move || {
        let mut shown: Option<Shown> = None;
        while waiting.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let mut bar = BAR.lock();
            let tasks = control.progress().into_iter().filter(|task| !task.is_over);
            let task = tasks.min_by_key(|task| task.count.is_none());
            if shown
                .take_if(|shown| Some(shown.started) != task.as_ref().map(|task| task.started))
                .is_some()
            {
                bar.take().inspect(ProgressBar::finish_and_clear);
            }
            if let Some(task) = task {
                let origin = (task.count.unwrap_or_default()[0], Instant::now());
                let shown = shown.get_or_insert(Shown {
                    started: task.started,
                    origin,
                    lines: 0,
                });
                if task.started.elapsed() < CATCHING_UP {
                    shown.origin = origin;
                }
                shown.draw(&task, bar.get_or_insert_with(ProgressBar::new_spinner));
            }
        }
    });
    alive
}

/// What is known of the task on show.
struct Shown {
    started: Instant,
    /// What was done when the speed began to count, and when that was.
    origin: (u64, Instant),
    lines: u64,
}

impl Shown {
    fn draw(&mut self, task: &Progress, bar: &ProgressBar) {
        let (seconds, what) = (task.started.elapsed().as_secs(), task.what);
        let (line, due) = match task.count {
            Some([done, total]) => {
                let style = ProgressStyle::with_template("{wide_bar} {msg}");
                bar.set_style(style.expect("the template is well formed"));
                bar.set_length(total);
                bar.set_position(done);
                let left = time_left(
                    self.origin.1.elapsed(),
                    done.saturating_sub(self.origin.0),
                    total.saturating_sub(done),
                );
                let line = format!(
                    "{}/{} {what}{left} {}",
                    HumanCount(done),
                    HumanCount(total),
                    task.note
                );
                (line, seconds)
            }
            None if seconds == 0 => return,
            None => (
                format!("{what}, {seconds} s so far"),
                seconds + SECONDS_BETWEEN_LINES - FIRST_PULSE,
            ),
        };
        if bar.is_hidden() && due / SECONDS_BETWEEN_LINES > self.lines {
            self.lines = due / SECONDS_BETWEEN_LINES;
            let _ = writeln!(io::stderr(), "{}", line.trim_end());
        }
        bar.set_message(line);
    }
}

/// `, 3 minutes left`, at the mean speed so far. indicatif's own estimate forgets old work, and so
/// grows without bound during one long game.
fn time_left(taken: Duration, done: u64, left: u64) -> String {
    match Duration::try_from_secs_f64(taken.as_secs_f64() * left as f64 / done as f64) {
        Ok(time) if !time.is_zero() => format!(", {} left", HumanDuration(time)),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_work_so_far() {
        let after = |done, left| time_left(Duration::from_secs(600), done, left);
        assert_eq!(
            [after(1, 5), after(0, 6), after(6, 0)],
            [", 50 minutes left", "", ""]
        );
    }
}
