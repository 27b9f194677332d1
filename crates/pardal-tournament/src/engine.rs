//! Plays a range of rows on many threads, and hands them back in order.

mod batch;
mod meter;
#[cfg(test)]
mod tests;
mod thought;
mod worker;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub(crate) use batch::Batch;
pub use meter::thread_time;
use pardal_core::{Control, Error, Result, Task, catch_panic, start_thread};
use parking_lot::{Condvar, Mutex};
pub(crate) use thought::Thought;
use worker::Worker;

use crate::lineup::Lineup;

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

/// After so long with no game ending, progress is shown in moves as well.
const QUIET_SECONDS: u64 = 2;

/// Says which rows are not to be played.
pub(crate) type Skip = dyn Fn(u64) -> bool + Send + Sync;

pub(crate) struct Engine {
    shared: Arc<Shared>,
    /// The rows that have not been handed back.
    awaited: Range<u64>,
    total: u64,
    /// How many rows are done, and since when.
    done: (u64, Instant),
}

struct Shared {
    control: Control,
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
        control: &Control,
        skip: Box<Skip>,
        keeps_thoughts: bool,
    ) -> Result<Engine> {
        let workers = (control.threads() as u64).min(rows.end - rows.start).max(1) as usize;
        let queue = Queue {
            unclaimed: rows.clone(),
            finished: BTreeMap::new(),
            held_bytes: 0,
            done_rows: rows.start,
            workers: 0,
            failure: None,
        };
        let shared = Arc::new(Shared {
            control: control.clone(),
            queue: Mutex::new(queue),
            room: Condvar::new(),
            left: Condvar::new(),
            stop: AtomicBool::new(false),
            moves: AtomicU64::new(0),
            skip,
            keeps_thoughts,
        });
        let engine = Engine {
            shared,
            total: rows.end,
            done: (rows.start, Instant::now()),
            awaited: rows,
        };
        // The threads own what they use, so that Ctrl-C need not wait for a move of minutes.
        for _ in 0..workers {
            let (shared, lineup) = (Arc::clone(&engine.shared), Arc::clone(lineup));
            let mut queue = engine.shared.queue.lock();
            start_thread(move || shared.serve(lineup))
                .map_err(|error| Error::failure(format!("cannot start threads: {error}")))?;
            queue.workers += 1;
        }
        Ok(engine)
    }

    /// Waits a moment, and gives the batches that are next in order (often none), or `None` when
    /// all have been given. It tells `task` how far the games are, with this `note`.
    pub(crate) fn poll(&mut self, task: &Task, mut note: String) -> Result<Option<Vec<Batch>>> {
        if self.awaited.is_empty() {
            return Ok(None);
        }
        let shared = &*self.shared;
        let is_early = |queue: &mut Queue| {
            let has_backlog = queue.held_bytes >= MAX_POLLED_BYTES
                && queue.finished.contains_key(&self.awaited.start);
            queue.workers > 0 && !has_backlog
        };
        let mut queue = shared.queue.lock();
        shared.left.wait_while_for(&mut queue, is_early, POLL);
        // A stop cuts searches short and may end an outside program, and no such game must be kept.
        shared.control.check()?;
        queue.failure.take().map_or(Ok(()), Err)?;
        let (mut batches, held_before) = (Vec::new(), queue.held_bytes);
        while held_before - queue.held_bytes < MAX_POLLED_BYTES
            && let Some(batch) = queue.finished.remove(&self.awaited.start)
        {
            self.awaited.start = batch.rows.end;
            queue.held_bytes -= batch.bytes();
            batches.push(batch);
        }
        if queue.done_rows != self.done.0 {
            self.done = (queue.done_rows, Instant::now());
        }
        drop(queue);
        shared.room.notify_all();
        if let seconds @ QUIET_SECONDS.. = self.done.1.elapsed().as_secs() {
            let moves = shared.moves.load(Ordering::Relaxed);
            let noun = if moves == 1 { "move" } else { "moves" };
            note += &format!("(playing: {moves} {noun} in {seconds} s)");
        }
        task.note(note);
        task.set(self.done.0, self.total);
        Ok(Some(batches))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let shared = &*self.shared;
        let mut queue = shared.queue.lock();
        shared.stop.store(true, Ordering::Relaxed);
        shared.room.notify_all();
        (shared.left).wait_while_for(&mut queue, |queue| queue.workers > 0, GRACE);
    }
}

impl Shared {
    fn serve(&self, lineup: Arc<Lineup>) {
        let panicked = |message| {
            Err(Error::failure(format!(
                "a game or an agent panicked between games: {message}"
            )))
        };
        let worked = catch_panic(move || self.work(&lineup)).unwrap_or_else(panicked);
        let mut queue = self.queue.lock();
        if let Err(failure) = worked {
            queue.failure.get_or_insert(failure);
        }
        queue.workers -= 1;
        self.left.notify_all();
    }

    fn work(&self, lineup: &Lineup) -> Result<()> {
        let mut worker = Worker::new(lineup, self);
        while let Some(rows) = self.claim(&worker) {
            let batch = catch_panic(|| worker.play(rows));
            let batch = batch.unwrap_or_else(|message| Err(worker.blame(&message)))?;
            self.moves.store(0, Ordering::Relaxed);
            let mut queue = self.queue.lock();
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
        let mut queue = self.queue.lock();
        self.room.wait_while(&mut queue, is_full);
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
