//! The threads on which agents think.

use std::io;
use std::num::NonZeroUsize;

use pardal_core::memory;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

/// The most that a user may ask for.
pub const MAX_THREADS: u16 = 1024;

/// That of a main thread, so that a user's agent can recurse as deeply here as there.
pub const STACK_BYTES: usize = 8 << 20;

/// One for each core.
pub fn default_threads() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Starts a thread on which an agent can think, if there is memory for it.
pub fn start_thread(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let _stack = memory::claim(STACK_BYTES).map_err(io::Error::other)?;
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(work).map(drop)
}

/// A pool that shares no thread with another.
pub fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().spawn_handler(|worker| start_thread(|| worker.run()));
    let pool = pool.num_threads(threads).build();
    pool.map_err(|error| Error::failure(format!("cannot start threads: {error}")))
}
