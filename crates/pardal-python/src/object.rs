//! A Python object as an agent. The threads that play the games call it.

use std::ffi::c_long;
use std::sync::Arc;

use pardal_core::{
    AgentHandle, Board, Control, Digests, Foreign, Forfeit, Origin, Outcome, Seat, SpecError,
    TextAgent,
};
use pardal_tournament::AgentItem;
use parking_lot::Mutex;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use pyo3::{PyTypeInfo, ffi, intern};

use crate::call::Call;
use crate::game::Game;
use crate::state::State;
use crate::visa::Visa;

/// The turns that Python agents take within one call.
#[derive(Default)]
pub(crate) struct Turns {
    /// Python's numbers for the threads that are in one.
    threads: Mutex<Vec<c_long>>,
    /// The first that any of them raised.
    exception: Mutex<Option<PyErr>>,
}

impl Turns {
    /// Raises `KeyboardInterrupt` in each that is under way.
    pub(crate) fn interrupt(&self, py: Python<'_>) {
        let exception = PyKeyboardInterrupt::type_object_raw(py);
        for &thread in self.threads.lock().iter() {
            // SAFETY: this thread is attached, and the exception is a static type.
            unsafe { ffi::PyThreadState_SetAsyncExc(thread, exception.cast()) };
        }
    }

    /// Keeps an exception for the caller, unless there is one already.
    pub(crate) fn fail(&self, error: PyErr) {
        self.exception.lock().get_or_insert(error);
    }

    pub(crate) fn take_exception(&self) -> Option<PyErr> {
        self.exception.lock().take()
    }

    fn during<T>(&self, thread: c_long, call: impl FnOnce() -> T) -> T {
        self.threads.lock().push(thread);
        let result = call();
        self.threads.lock().retain(|&other| other != thread);
        result
    }
}

/// A Python object, entered for one game.
#[derive(Clone)]
pub(crate) struct Entry {
    name: String,
    object: Arc<Py<PyAny>>,
    game: Arc<Py<Game>>,
    control: Control,
    turns: Arc<Turns>,
}

impl Entry {
    /// The object as one of the agents of `call`.
    pub(crate) fn item(name: String, object: Py<PyAny>, call: &Call) -> AgentItem {
        let (object, control, turns) = (Arc::new(object), call.control.clone(), call.turns.clone());
        let takes_budget = Python::attach(|py| {
            py.import("pardal._arguments")?
                .call_method1("takes_budget", (&*object,))?
                .extract()
        })
        .unwrap_or(false);
        AgentItem::object(name.clone(), takes_budget, move |game, budget| {
            let parts = Python::try_attach(|py| -> PyResult<_> {
                let object = match budget {
                    Some(count) => Arc::new(
                        py.import("pardal._arguments")?
                            .call_method1("budgeted", (object.bind(py), count))?
                            .unbind(),
                    ),
                    None => Arc::clone(&object),
                };
                Ok((object, Py::new(py, Game::of(game.clone())?)?))
            });
            let (object, game) = parts
                .ok_or_else(|| SpecError::new("Python is shutting down"))?
                .map_err(|error| {
                    let reason = SpecError::new(error.to_string());
                    turns.fail(error);
                    reason
                })?;
            let entry = Entry {
                name: name.clone(),
                object,
                game: Arc::new(game),
                control: control.clone(),
                turns: Arc::clone(&turns),
            };
            Ok(entry.into_handle())
        })
    }

    fn into_handle(self) -> AgentHandle {
        let (name, entry) = (self.name.clone(), Arc::new(self));
        let origin = Origin::Foreign(Arc::<Entry>::clone(&entry));
        AgentHandle::from_text_agent(&name, move || Seated {
            entry: Arc::clone(&entry),
            seed: 0,
            rng: None,
            visa: None,
        })
        .with_origin(origin)
    }

    /// Stops the work, and keeps the exception for its caller with a note of where it came from.
    fn keep(&self, py: Python<'_>, error: PyErr, board: &Board) {
        let position = match board.is_blank() {
            true => "at the start".to_owned(),
            false => format!("after the moves \"{board}\""),
        };
        let note = format!(
            "`{}` was choosing a move as {} in `{}`, {position}",
            self.name,
            board.turn().side(),
            self.game.get().handle.label()
        );
        // The exception matters more than its note.
        let _ = error.add_note(py, note);
        self.turns.fail(error);
        self.control.stop();
    }
}

impl Foreign for Entry {
    fn digests(&self) -> Digests {
        digests(&self.object)
    }

    fn afresh(&self) -> Option<AgentHandle> {
        let object = Arc::new(inspect("duplicate", &self.object)?);
        let copy = Entry {
            object,
            ..self.clone()
        };
        Some(copy.into_handle())
    }
}

/// What a function of `pardal._inspection` makes of the object, unless it raises.
fn inspect<T: for<'py> FromPyObjectOwned<'py>>(function: &str, object: &Py<PyAny>) -> Option<T> {
    Python::try_attach(|py| {
        let module = py.import("pardal._inspection").ok()?;
        module
            .call_method1(function, (object,))
            .ok()?
            .extract()
            .ok()
    })?
}

pub(crate) fn digests(object: &Py<PyAny>) -> Digests {
    let (code, data, may_vary) = inspect("digests", object).unwrap_or_default();
    Digests {
        code,
        data,
        may_vary,
    }
}

struct Seated {
    entry: Arc<Entry>,
    seed: u64,
    /// Made at a game's first move.
    rng: Option<Py<PyAny>>,
    visa: Option<Visa>,
}

impl Seated {
    fn ask(&mut self, py: Python<'_>, board: &Board) -> PyResult<String> {
        static RANDOM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let thread = match &self.visa {
            Some(visa) => visa.number,
            None => self.visa.insert(Visa::new(py)?).number,
        };
        let rng = match self.rng.take() {
            Some(rng) => rng,
            None => (RANDOM.import(py, "random", "Random")?.call1((self.seed,))?).unbind(),
        };
        let (entry, rng) = (&*self.entry, &*self.rng.insert(rng));
        let state = Bound::new(py, State::new(entry.game.clone_ref(py), board.clone()))?;
        let call = || (entry.object.bind(py)).call_method1(intern!(py, "choose"), (&state, rng));
        let answer = entry.turns.during(thread, call)?;
        let after = state.get().after(&answer)?;
        Ok(after.last_move().unwrap_or_default())
    }
}

impl TextAgent for Seated {
    fn begin(&mut self, _: &Board, _: Seat, seed: u64) {
        (self.seed, self.rng) = (seed, None);
    }

    /// A forfeit comes only once the work is stopped, so it is never logged.
    fn choose(&mut self, board: &Board) -> Result<String, Forfeit> {
        let chosen = Python::try_attach(|py| {
            if self.entry.control.is_stopped() {
                return None;
            }
            let chosen = self.ask(py, board);
            chosen
                .map_err(|error| self.entry.keep(py, error, board))
                .ok()
        });
        (chosen.flatten()).ok_or_else(|| Forfeit::new("it was stopped"))
    }

    fn end(&mut self, _: &Board, _: Outcome) {}
}
