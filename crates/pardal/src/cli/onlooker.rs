//! Watches games as they are played.

use std::time::Instant;

use pardal_tournament::{Evidence, Watcher};

use super::interrupt::{self, Deferred};
use super::progress::Progress;
use super::terminal;

/// After so long with no game ending, progress is shown in moves as well.
const QUIET_SECONDS: u64 = 2;

/// Shows progress and notices Ctrl-C for as long as it lives.
pub(super) struct Onlooker {
    progress: Progress,
    /// `None` until the games begin, in a command that has nothing to save before that.
    deferred: Option<Deferred>,
    /// How a sequential test stands.
    evidence: String,
    /// The games that are done, and since when.
    done: (u64, Instant),
    moves: u64,
}

impl Onlooker {
    pub(super) fn new() -> Onlooker {
        Onlooker {
            deferred: Some(interrupt::defer()),
            ..Onlooker::from_first_game()
        }
    }

    /// Until then Ctrl-C ends the program at once, as it must while a solver builds its tables.
    pub(super) fn from_first_game() -> Onlooker {
        Onlooker {
            progress: Progress::new("games"),
            deferred: None,
            evidence: String::new(),
            done: (0, Instant::now()),
            moves: 0,
        }
    }
}

impl Watcher for Onlooker {
    fn progress(&mut self, done: u64, total: u64) {
        self.deferred.get_or_insert_with(interrupt::defer);
        if done != self.done.0 {
            self.done = (done, Instant::now());
        }
        let mut note = self.evidence.clone();
        if let seconds @ QUIET_SECONDS.. = self.done.1.elapsed().as_secs() {
            let noun = if self.moves == 1 { "move" } else { "moves" };
            note += &format!("(playing: {} {noun} in {seconds} s)", self.moves);
        }
        self.progress.note(note);
        self.progress.set(done, total);
    }

    fn moves(&mut self, count: u64) {
        self.moves = count;
    }

    fn warning(&mut self, message: &str) {
        terminal::warn(message);
    }

    fn evidence(&mut self, Evidence { llr, bounds, .. }: &Evidence) {
        let (lower, upper) = (bounds.lower, bounds.upper);
        self.evidence = format!("at most; LLR {llr:.2} ({lower:.2} to {upper:.2}) ");
    }

    fn interrupted(&self) -> bool {
        self.deferred.as_ref().is_some_and(Deferred::requested)
    }
}
