//! How a caller follows games and stops them.

use crate::Row;

/// Follows long work from the calling thread. `()` is a watcher that does nothing.
pub trait Watcher {
    /// Hears many times a second how many of the games are done.
    fn progress(&mut self, _done: u64, _total: u64) {}

    /// Is asked as often whether to give up. The games logged so far are kept.
    fn interrupted(&self) -> bool {
        false
    }

    /// Sees every game of a run in the log's order, whatever the number of threads. Once it has
    /// answered `true`, the run ends with that game's round, as if it had had no more.
    fn enough(&mut self, _row: &Row<'_>) -> bool {
        false
    }
}

impl Watcher for () {}
