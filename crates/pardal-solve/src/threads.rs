//! Threads of the solvers' own, since a pool's would take up other jobs that wait for the solver.

use pardal_core::memory;

/// A thread's stack, and the working memory of a pentomino search.
pub(crate) const THREAD_BYTES: usize = 6 << 20;

/// Runs `job` on the calling thread and on as many of `threads - 1` more as there is room for.
pub(crate) fn together<E: Send>(
    threads: usize,
    job: impl Fn() -> Result<(), E> + Sync,
) -> Result<(), E> {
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
