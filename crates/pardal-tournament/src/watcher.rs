//! How a caller follows games and stops them.

use crate::{Evidence, Row};

/// Follows long work from the calling thread. `()` is a watcher that does nothing.
pub trait Watcher {
    /// Hears many times a second how many of the games are done.
    fn progress(&mut self, _done: u64, _total: u64) {}

    /// Hears as often how many moves were made since a game last ended, if moves are slow.
    fn moves(&mut self, _count: u64) {}

    /// Hears what a user should know at once, such as that the log is being repaired.
    fn warning(&mut self, _message: &str) {}

    /// Hears how a sequential test stands, after each of its pairs.
    fn evidence(&mut self, _evidence: &Evidence) {}

    /// Is asked many times a second whether to give up. The games logged so far are kept.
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
