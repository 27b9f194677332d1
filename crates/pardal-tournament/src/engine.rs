//! Plays a range of rows on many threads, and hands them back in order.

mod batch;
mod meter;
#[cfg(test)]
mod tests;
mod thought;
mod worker;

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::Watcher;
use crate::error::{Error, Result};
use crate::lineup::Lineup;
pub(crate) use batch::Batch;
pub use meter::thread_time;
pub(crate) use thought::Thought;
use worker::Worker;

/// Finished games wait for a slow earlier one until they hold this much memory.
const MAX_HELD_BYTES: usize = 24 << 20;
/// One poll hands back about this much at most, since its memory is free to be filled again.
const MAX_POLLED_BYTES: usize = 2 << 20;
/// Quick games are claimed this many at a time; any other is claimed alone.
const MAX_BATCH_ROWS: u64 = 256;
/// Games are collected at this pace, since waking for each batch would cost more than playing it.
const POLL: Duration = Duration::from_millis(10);
/// How long a stopped engine waits for moves that are under way.
const GRACE: Duration = Duration::from_millis(500);

/// Says which rows are not to be played.
pub(crate) type Skip = dyn Fn(u64) -> bool + Send + Sync;

pub(crate) struct Engine {
    shared: Arc<Shared>,
    /// The rows that have not been handed back.
    awaited: Range<u64>,
    total: u64,
}

struct Shared {
    queue: Mutex<Queue>,
    /// Wakes the threads that wait for memory.
    room: Condvar,
    /// Wakes the collector when a thread leaves.
    left: Condvar,
    stop: AtomicBool,
    /// The moves of slow games since a game last ended.
    moves: AtomicU64,
    skip: Box<Skip>,
    keeps_thoughts: bool,
}

struct Queue {
    unclaimed: Range<u64>,
    /// By first row.
    finished: BTreeMap<u64, Batch>,
    held_bytes: usize,
    /// Counts every row up to the first awaited one, and those in `finished`.
    done_rows: u64,
    workers: usize,
    failure: Option<Error>,
}

impl Engine {
    pub(crate) fn start(
        lineup: &Arc<Lineup>,
        rows: Range<u64>,
        threads: usize,
        skip: Box<Skip>,
        keeps_thoughts: bool,
    ) -> Result<Engine> {
        let workers = (threads as u64).min(rows.end - rows.start).max(1) as usize;
        let pool = crate::threads::thread_pool(workers)?;
        let queue = Queue {
            unclaimed: rows.clone(),
            finished: BTreeMap::new(),
            held_bytes: 0,
            done_rows: rows.start,
            workers,
            failure: None,
        };
        let shared = Arc::new(Shared {
            queue: Mutex::new(queue),
            room: Condvar::new(),
            left: Condvar::new(),
            stop: AtomicBool::new(false),
            moves: AtomicU64::new(0),
            skip,
            keeps_thoughts,
        });
        // The threads own what they use, so that Ctrl-C need not wait for a move of minutes.
        for _ in 0..workers {
            let (shared, lineup) = (Arc::clone(&shared), Arc::clone(lineup));
            pool.spawn(move || shared.serve(lineup));
        }
        Ok(Engine {
            shared,
            total: rows.end,
            awaited: rows,
        })
    }

    /// Waits a moment, and gives the batches that are next in order (often none), or `None` when
    /// all have been given.
    pub(crate) fn poll(&mut self, watcher: &mut dyn Watcher) -> Result<Option<Vec<Batch>>> {
        if self.awaited.is_empty() {
            return Ok(None);
        }
        let shared = &*self.shared;
        let is_early = |queue: &mut Queue| {
            let has_backlog = queue.held_bytes >= MAX_POLLED_BYTES
                && queue.finished.contains_key(&self.awaited.start);
            queue.workers > 0 && !has_backlog
        };
        let waited = shared
            .left
            .wait_timeout_while(shared.lock(), POLL, is_early);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner).0;
        if let Some(failure) = queue.failure.take() {
            return Err(failure);
        }
        let (mut batches, held_before) = (Vec::new(), queue.held_bytes);
        while held_before - queue.held_bytes < MAX_POLLED_BYTES
            && let Some(batch) = queue.finished.remove(&self.awaited.start)
        {
            self.awaited.start = batch.rows.end;
            queue.held_bytes -= batch.bytes();
            batches.push(batch);
        }
        let done_rows = queue.done_rows;
        drop(queue);
        shared.room.notify_all();
        // Asked after collecting: the same signal may have ended an outside program, and its
        // forfeit must not be kept.
        if watcher.interrupted() {
            return Err(stopped());
        }
        watcher.moves(shared.moves.load(Ordering::Relaxed));
        watcher.progress(done_rows, self.total);
        Ok(Some(batches))
    }
}

fn stopped() -> Error {
    Error::interrupted("the games were stopped")
}

impl Drop for Engine {
    fn drop(&mut self) {
        let shared = &*self.shared;
        let queue = shared.lock();
        shared.stop.store(true, Ordering::Relaxed);
        shared.room.notify_all();
        drop(
            shared
                .left
                .wait_timeout_while(queue, GRACE, |queue| queue.workers > 0),
        );
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, lineup: Arc<Lineup>) {
        let worked = catch_unwind(AssertUnwindSafe(move || self.work(&lineup)));
        let panicked = |_| {
            Err(Error::failure(
                "a game or an agent panicked between games; its message is above",
            ))
        };
        let mut queue = self.lock();
        if let Err(failure) = worked.unwrap_or_else(panicked) {
            queue.failure.get_or_insert(failure);
        }
        queue.workers -= 1;
        self.left.notify_all();
    }

    fn work(&self, lineup: &Lineup) -> Result<()> {
        let mut worker = Worker::new(lineup, self);
        while let Some(rows) = self.claim(&worker) {
            let batch = catch_unwind(AssertUnwindSafe(|| worker.play(rows)));
            let batch = batch.unwrap_or_else(|panic| Err(worker.blame(&*panic)))?;
            self.moves.store(0, Ordering::Relaxed);
            let mut queue = self.lock();
            queue.held_bytes += batch.bytes();
            queue.done_rows += batch.rows.end - batch.rows.start;
            queue.finished.insert(batch.rows.start, batch);
        }
        Ok(())
    }

    /// The next rows to play. No row waits behind a slow one while another thread could take it.
    fn claim(&self, worker: &Worker<'_>) -> Option<Range<u64>> {
        let is_stopped = || self.stop.load(Ordering::Relaxed);
        let is_full = |queue: &mut Queue| queue.held_bytes > MAX_HELD_BYTES && !is_stopped();
        let waited = self.room.wait_while(self.lock(), is_full);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        let Range { start, end } = queue.unclaimed;
        if start == end || is_stopped() {
            return None;
        }
        let within_reach = start..end.min(start + MAX_BATCH_ROWS);
        let quick = within_reach.take_while(|&row| worker.is_quick(row)).count();
        queue.unclaimed.start += quick.max(1) as u64;
        Some(start..queue.unclaimed.start)
    }
}
