//! Work on threads of its own, which the page polls and can stop.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pardal_play::Permit;
use pardal_tournament::internal::start_thread;
use serde_json::{Value, json};

use crate::tables::Build;
use crate::{Answer, lock};

const MOST_AT_WORK: usize = 32;

/// A poll is answered when the job ends, or else after this long.
const LONGEST_POLL: Duration = Duration::from_millis(250);

/// A job that is not polled for this long has lost its page.
const FORGOTTEN: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(crate) struct Jobs {
    known: Mutex<HashMap<u32, Arc<Job>>>,
    next: AtomicU32,
}

pub(crate) struct Job {
    pub(crate) stop: Arc<AtomicBool>,
    state: Mutex<State>,
    ended: Condvar,
}

struct State {
    polled: Instant,
    /// What has been found since the last poll.
    partial: Option<Value>,
    build: Option<Arc<Build>>,
    permit: Option<Permit>,
    end: Option<Value>,
}

impl Jobs {
    /// Starts `work`, and gives the job's number.
    pub(crate) fn start(&self, work: impl FnOnce(&Job) -> Answer + Send + 'static) -> Answer {
        let mut known = lock(&self.known);
        let at_work = known.values().filter(|job| lock(&job.state).end.is_none());
        if at_work.count() >= MOST_AT_WORK {
            return Err(format!("{MOST_AT_WORK} tasks are at work already; try again soon").into());
        }
        let (job, number) = (
            Arc::new(Job::new()),
            self.next.fetch_add(1, Ordering::Relaxed),
        );
        let running = Arc::clone(&job);
        start_thread(move || running.run(work))
            .map_err(|error| format!("the task cannot start: {error}"))?;
        known.insert(number, job);
        Ok(json!(number))
    }

    pub(crate) fn find(&self, number: u32) -> Answer<Arc<Job>> {
        let job = lock(&self.known).get(&number).cloned();
        Ok(job.ok_or("the task was stopped while this page was away")?)
    }

    /// Stops the jobs that nobody waits for, and forgets them once they have ended.
    pub(crate) fn sweep(&self) {
        self.sweep_at(Instant::now());
    }

    fn sweep_at(&self, now: Instant) {
        lock(&self.known).retain(|_, job| {
            if now < lock(&job.state).polled + FORGOTTEN {
                return true;
            }
            job.stop();
            lock(&job.state).end.is_none()
        });
    }
}

impl Job {
    fn new() -> Job {
        Job {
            stop: Arc::default(),
            state: Mutex::new(State {
                polled: Instant::now(),
                partial: None,
                build: None,
                permit: None,
                end: None,
            }),
            ended: Condvar::new(),
        }
    }

    fn run(&self, work: impl FnOnce(&Job) -> Answer) {
        let result = catch_unwind(AssertUnwindSafe(|| work(self)));
        let end = match result.unwrap_or_else(|_| Err("it failed; the terminal says why".into())) {
            Ok(result) => json!({ "result": result }),
            Err(_) if self.is_stopped() => json!({ "stopped": true }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        let mut state = lock(&self.state);
        (state.end, state.permit, state.build) = (Some(end), None, None);
        self.ended.notify_all();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        lock(&self.state).permit = None;
    }

    /// Has polls tell how far `build` is. A permit for it is held until the job ends or is stopped.
    pub(crate) fn attend(&self, build: &Arc<Build>, permit: Option<Permit>) {
        let mut state = lock(&self.state);
        state.build = Some(Arc::clone(build));
        state.permit = permit.filter(|_| !self.is_stopped());
    }

    /// Hands the next poll what has been found so far.
    pub(crate) fn publish(&self, partial: Value) {
        lock(&self.state).partial = Some(partial);
    }

    pub(crate) fn poll(&self) -> Value {
        let at_work = |state: &mut State| state.end.is_none();
        let waited = (self.ended).wait_timeout_while(lock(&self.state), LONGEST_POLL, at_work);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.polled = Instant::now();
        state.end.clone().unwrap_or_else(|| {
            let built = state.build.as_ref().and_then(|build| *lock(&build.0));
            json!({ "working": true, "built": built, "partial": state.partial.take() })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn until_stopped(job: &Job) -> Answer {
        while !job.is_stopped() {
            thread::sleep(Duration::from_millis(10));
        }
        Err("stopped".into())
    }

    #[test]
    fn jobs_are_limited_and_those_without_a_page_are_stopped_and_forgotten() {
        let (jobs, started) = (Jobs::default(), Instant::now());
        for _ in 0..MOST_AT_WORK {
            jobs.start(until_stopped).unwrap();
        }
        assert!(jobs.start(until_stopped).is_err());
        let first = jobs.find(0).unwrap();
        jobs.sweep_at(started);
        assert!(!first.is_stopped());

        jobs.sweep_at(Instant::now() + FORGOTTEN);
        while first.poll() != json!({ "stopped": true }) {}
        jobs.sweep_at(Instant::now() + FORGOTTEN);
        assert!(jobs.find(0).is_err());
        assert!(jobs.start(|_| Ok(json!(null))).is_ok());
    }
}
