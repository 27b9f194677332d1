//! Shares work out among threads.

use pardal_core::{Control, Error, Result, start_thread};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// Runs `work` in a `rayon` pool of its own, since the threads of the global one would be lost in a fork.
pub(crate) fn in_pool<T: Send>(
    control: &Control,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let pool = ThreadPoolBuilder::new().spawn_handler(|worker| start_thread(|| worker.run()));
    let pool = pool.num_threads(control.threads()).build();
    (pool.map_err(|error| Error::failure(format!("cannot start threads: {error}")))?).install(work)
}

/// What `work` gives for each index below `count`, in order. It is handed the hold of one thread.
pub fn parallel<T: Send>(
    count: usize,
    control: &Control,
    work: &(dyn Fn(usize, &Control) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    let alone = control.with_threads(1);
    let one = |index| alone.check().and_then(|()| work(index, &alone));
    let all = || {
        (0..count)
            .into_par_iter()
            .with_max_len(1)
            .map(one)
            .collect()
    };
    match rayon::current_thread_index() {
        Some(_) => all(),
        None => in_pool(control, all),
    }
}
