//! Ctrl-C: it ends the program at once, unless a command has work to save.

use std::sync::atomic::{AtomicBool, Ordering};

pub(super) const EXIT_CODE: u8 = 130;

static DEFERRED: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);

pub(super) fn install() {
    // This fails if there is a handler already, which then serves, or if the signal is ignored,
    // as a shell arranges for a script's background jobs.
    let _ = ctrlc::try_set_handler(on_interrupt);
}

fn on_interrupt() {
    let is_second = REQUESTED.swap(true, Ordering::SeqCst);
    if is_second || !DEFERRED.load(Ordering::SeqCst) {
        std::process::exit(EXIT_CODE.into());
    }
}

/// Whether a command has been asked to stop in good order.
pub(super) fn is_requested() -> bool {
    DEFERRED.load(Ordering::SeqCst) && REQUESTED.load(Ordering::SeqCst)
}

/// While this lives, a first Ctrl-C is only noted, for the command to stop in good order.
pub(super) struct Deferred(());

pub(super) fn defer() -> Deferred {
    REQUESTED.store(false, Ordering::SeqCst);
    DEFERRED.store(true, Ordering::SeqCst);
    Deferred(())
}

impl Deferred {
    pub(super) fn requested(&self) -> bool {
        self.flag().load(Ordering::SeqCst)
    }

    /// The same as a flag, for other threads to watch.
    pub(super) fn flag(&self) -> &'static AtomicBool {
        &REQUESTED
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        DEFERRED.store(false, Ordering::SeqCst);
    }
}
