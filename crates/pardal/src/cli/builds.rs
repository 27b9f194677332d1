//! Shows what a solver is doing while it builds its tables, whichever command needs them.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use pardal_core::{SolveError, Supervisor};

use super::progress::Progress;
use super::{interrupt, terminal};

/// The progress is counted in so many parts.
const PARTS: u64 = 1000;

pub(super) struct Builds {
    threads: Option<NonZeroUsize>,
    /// Only a build that has given notice is long enough for one.
    bar: Mutex<Option<Progress>>,
}

impl Builds {
    pub(super) fn new(threads: Option<usize>) -> Builds {
        Builds {
            threads: threads.and_then(NonZeroUsize::new),
            bar: Mutex::new(None),
        }
    }
}

impl Supervisor for Builds {
    fn notice(&self, text: &str) {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        *bar = None;
        terminal::say(text);
        *bar = Some(Progress::new("parts of the table"));
    }

    fn progress(&self, share: Option<f64>) {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        match (share, &*bar) {
            (Some(share), Some(bar)) => bar.set((share * PARTS as f64) as u64, PARTS),
            _ => *bar = None,
        }
    }

    fn is_stopped(&self) -> bool {
        interrupt::is_requested()
    }

    fn threads(&self) -> Option<NonZeroUsize> {
        self.threads
    }

    /// What is written so far is as after a kill, from which every command goes on.
    fn give_up(&self, error: &SolveError) {
        let code = super::Failure::from(error.clone()).say();
        std::process::exit(code.into());
    }
}
