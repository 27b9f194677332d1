//! The threads on which agents think, and what becomes of their panics.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::memory;

/// That of a main thread, so that a user's agent can recurse as deeply here as there.
const STACK_BYTES: usize = 8 << 20;

/// Starts a thread on which an agent can think, if there is memory for it.
pub fn start_thread(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let _stack = memory::claim(STACK_BYTES).map_err(io::Error::other)?;
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(work).map(drop)
}

/// Runs a user's code, and gives the message of its panic if it has one. Whatever it was changing
/// should then not be used again.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied());
        message.unwrap_or("it gave no message").to_owned()
    })
}

/// A thread's stack, and the working memory of a solver's search.
pub const THREAD_BYTES: usize = 6 << 20;

/// Runs `job` on the calling thread and on as many of `threads - 1` more as there is room for. A solver
/// uses no pool, whose threads would take up other jobs that wait for it.
pub fn together<E: Send>(threads: usize, job: impl Fn() -> Result<(), E> + Sync) -> Result<(), E> {
    std::thread::scope(|scope| {
        let start = |_| {
            let _stack = memory::claim(THREAD_BYTES).ok()?;
            std::thread::Builder::new().spawn_scoped(scope, &job).ok()
        };
        let others = Vec::from_iter((1..threads).map_while(start));
        job()?;
        others.into_iter().try_for_each(|thread| {
            let ended = thread.join();
            ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
