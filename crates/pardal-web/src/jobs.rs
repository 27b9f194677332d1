//! The page's jobs, which it polls and can stop.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use pardal_core::{Control, Result};
use pardal_lab::Job;
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::Answer;

const MOST_AT_WORK: usize = 32;

/// A poll is answered when the job ends, or else after this long.
const LONGEST_POLL: Duration = Duration::from_millis(250);

/// A job that is not polled for this long has lost its page.
const FORGOTTEN: Duration = Duration::from_secs(20);

/// What a job has found since the last poll.
pub(crate) type Partial = Mutex<Option<Value>>;

#[derive(Default)]
pub(crate) struct Jobs {
    known: Mutex<HashMap<u32, Arc<Polled>>>,
    next: AtomicU32,
}

pub(crate) struct Polled {
    pub(crate) job: Job<Value>,
    partial: Arc<Partial>,
    last_poll: Mutex<Instant>,
    end: OnceLock<Value>,
}

impl Jobs {
    /// Starts `work`, and gives the job's number.
    pub(crate) fn start(
        &self,
        work: impl FnOnce(&Control, &Partial) -> Result<Value> + Send + 'static,
    ) -> Answer {
        let mut known = self.known.lock();
        if known.values().filter(|own| !own.job.is_over()).count() >= MOST_AT_WORK {
            return Err(format!("{MOST_AT_WORK} tasks are at work already; try again soon").into());
        }
        let (partial, number) = (
            Arc::<Partial>::default(),
            self.next.fetch_add(1, Ordering::Relaxed),
        );
        let shared = Arc::clone(&partial);
        let job = Job::start(Control::default(), move |control| work(control, &shared))?;
        known.insert(
            number,
            Arc::new(Polled {
                job,
                partial,
                last_poll: Mutex::new(Instant::now()),
                end: OnceLock::new(),
            }),
        );
        Ok(json!(number))
    }

    pub(crate) fn find(&self, number: u32) -> Answer<Arc<Polled>> {
        let job = self.known.lock().get(&number).cloned();
        Ok(job.ok_or("the task was stopped while this page was away")?)
    }

    /// Stops the jobs that nobody waits for, and forgets them once they have ended.
    pub(crate) fn sweep(&self, now: Instant) {
        self.known.lock().retain(|_, own| {
            let is_forgotten = now >= *own.last_poll.lock() + FORGOTTEN;
            if is_forgotten {
                own.job.control.stop();
            }
            !is_forgotten || !own.job.is_over()
        });
    }
}

impl Polled {
    pub(crate) fn poll(&self) -> Value {
        let control = &self.job.control;
        if let Some(outcome) = self.job.wait(LONGEST_POLL) {
            self.end.get_or_init(|| match outcome {
                Ok(result) => json!({ "result": result }),
                Err(_) if control.is_stopped() => json!({ "stopped": true }),
                Err(error) => json!({ "error": error.to_string() }),
            });
        }
        *self.last_poll.lock() = Instant::now();
        self.end.get().cloned().unwrap_or_else(|| {
            let count = control
                .progress()
                .iter()
                .filter(|task| !task.is_over)
                .find_map(|task| task.count);
            let built = count.map(|[done, total]| done as f64 / total.max(1) as f64);
            json!({ "working": true, "built": built, "partial": self.partial.lock().take() })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn until_stopped(control: &Control, _: &Partial) -> Result<Value> {
        loop {
            control.check()?;
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn jobs_are_limited_and_those_without_a_page_are_stopped_and_forgotten() {
        let (jobs, started) = (Jobs::default(), Instant::now());
        for _ in 0..MOST_AT_WORK {
            jobs.start(until_stopped).unwrap();
        }
        assert!(jobs.start(until_stopped).is_err());
        let first = jobs.find(0).unwrap();
        jobs.sweep(started);
        assert!(!first.job.control.is_stopped());

        jobs.sweep(Instant::now() + FORGOTTEN);
        while first.poll() != json!({ "stopped": true }) {}
        jobs.sweep(Instant::now() + FORGOTTEN);
        assert!(jobs.find(0).is_err());
        assert!(jobs.start(|_, _| Ok(json!(null))).is_ok());
    }
}
