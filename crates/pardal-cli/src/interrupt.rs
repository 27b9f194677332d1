//! Ctrl-C: it stops work that counts its progress in good order. At any other time, or a second
//! time, it ends the program at once.

use pardal_core::Control;
use parking_lot::Mutex;

pub(super) const EXIT_CODE: u8 = 130;

/// That of the latest command.
static CONTROL: Mutex<Option<Control>> = Mutex::new(None);

pub(super) fn install(control: &Control) {
    *CONTROL.lock() = Some(control.clone());
    // This fails if there is a handler already, which then serves, or if the signal is ignored,
    // as a shell arranges for a script's background jobs.
    let _ = ctrlc::try_set_handler(|| {
        let control = CONTROL.lock().take().unwrap_or_default();
        match control
            .progress()
            .iter()
            .any(|task| task.count.is_some() && !task.is_over)
        {
            true => control.stop(),
            false => std::process::exit(EXIT_CODE.into()),
        }
    });
}
