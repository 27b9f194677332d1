//! One long call. Its work has a thread of its own, so that the caller's can wait without the
//! interpreter's lock, hear Ctrl-C, and pass on what the work has to say.

use std::sync::Arc;
use std::time::Duration;

use pardal_core::{Control, GameHandle, Message, Result};
use pardal_lab::Job;
use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::guest::Guest;
use crate::object::Turns;
use crate::visa;

/// How often the caller looks up from waiting.
const TICK: Duration = Duration::from_millis(50);
/// How long stopped work gets to save what it has. After that it is left to end by itself.
const GRACE: Duration = Duration::from_millis(600);

pub(crate) struct Call {
    pub(crate) control: Control,
    pub(crate) turns: Arc<Turns>,
    /// A `pardal._messages.Watcher`; by default one that is made when the wait becomes long.
    pub(crate) watcher: Option<Py<PyAny>>,
    messages: Arc<Mutex<Vec<Message>>>,
}

impl Call {
    pub(crate) fn new() -> Call {
        let messages = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&messages);
        Call {
            control: Control::default().with_listener(move |message| heard.lock().push(message)),
            turns: Arc::default(),
            watcher: None,
            messages,
        }
    }

    /// One whose work plays this game.
    pub(crate) fn playing(game: &GameHandle) -> Call {
        let call = Call::new();
        game.game::<Guest>().inspect(|guest| guest.report_to(&call));
        call
    }

    /// Gives the result of `work`, or the exception of a Python agent or game that it called.
    pub(crate) fn run<T: Send + 'static>(
        mut self,
        py: Python<'_>,
        work: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let work = |control: &Control| {
            let result = work(control);
            // Now, since the interpreter may be gone by the time that the thread ends.
            visa::leave();
            result
        };
        let job = Job::start(self.control.clone(), work).or_raise()?;
        let outcome = loop {
            let result = py.detach(|| job.wait(TICK));
            if let Err(error) = self.attend(py, result.is_none()) {
                self.control.stop();
                self.turns.interrupt(py);
                result.or_else(|| py.detach(|| job.wait(GRACE)));
                break Err(error);
            }
            if let Some(result) = result {
                break self.turns.take_exception().map_or(result.or_raise(), Err);
            }
        };
        if let Some(watcher) = &self.watcher {
            watcher.call_method0(py, "close")?;
        }
        outcome
    }

    fn attend(&mut self, py: Python<'_>, is_running: bool) -> PyResult<()> {
        py.check_signals()?;
        let module = || py.import("pardal._messages");
        for message in std::mem::take(&mut *self.messages.lock()) {
            match message {
                Message::Notice(text) => module()?.call_method1("notice", (text,))?,
                Message::Warning(text) => module()?.call_method1("warn", (text,))?,
            };
        }
        if is_running && self.watcher.is_none() {
            self.watcher = Some(module()?.call_method0("Watcher")?.unbind());
        }
        // Its bytecode also hears `Turns::interrupt`, where the caller is itself a Python agent.
        if let Some(watcher) = &self.watcher {
            let tasks = self.control.progress().into_iter();
            let tasks = tasks.filter_map(|task| Some((task.what, task.count?, task.is_over)));
            watcher.call_method1(py, "show", (Vec::from_iter(tasks),))?;
        }
        Ok(())
    }
}
