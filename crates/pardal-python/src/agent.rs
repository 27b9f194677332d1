//! `pardal.Agent`

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use pardal_core::{AgentHandle, Control, Options, Spec, unknown};
use pardal_lab::Thought;
use parking_lot::Mutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::call::Call;
use crate::errors::{OrRaise, checked_seed};
use crate::game::Game;
use crate::state::State;
use crate::{CATALOGUE, kept_spec};

/// One of Pardal's agents, from a spec such as "mcts:iterations=100". It plays any game.
///
/// It keeps a network's file as it was read, in a pickle too. Agents with the same spec and the
/// same file are equal.
#[pyclass(module = "pardal", frozen, eq, hash)]
pub(crate) struct Agent {
    /// With an absolute path, and the content of that file.
    pub(crate) spec: Spec,
    /// For the game that it last played.
    latest: Mutex<Option<(Py<Game>, AgentHandle)>>,
}

impl PartialEq for Agent {
    fn eq(&self, other: &Agent) -> bool {
        self.spec == other.spec
    }
}

impl Hash for Agent {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.spec.name().hash(hasher);
    }
}

impl Agent {
    fn load(spec: &Spec) -> PyResult<Agent> {
        let manuals = CATALOGUE.agents();
        // The options' values can be checked only with a game.
        match manuals.iter().find(|manual| manual.name == spec.name()) {
            Some(&manual) => drop(Options::new(spec, manual).or_raise()?),
            None if spec.file().is_some() => {}
            None => {
                let names = manuals.iter().map(|manual| manual.name);
                return Err(PyValueError::new_err(unknown("agent", spec.name(), names)));
            }
        }
        let (spec, latest) = (kept_spec::keep(spec)?, Mutex::new(None));
        Ok(Agent { spec, latest })
    }

    fn handle(&self, py: Python<'_>, game: &Py<Game>) -> PyResult<AgentHandle> {
        let mut latest = self.latest.lock();
        if let Some((_, handle)) = latest.as_ref().filter(|(known, _)| known.is(game)) {
            return Ok(handle.clone());
        }
        let handle = CATALOGUE.agent(&game.get().handle, &self.spec).or_raise()?;
        *latest = Some((game.clone_ref(py), handle.clone()));
        Ok(handle)
    }

    fn think(&self, py: Python<'_>, state: &State, seed: i128) -> PyResult<Thought> {
        let (agent, seed) = (self.handle(py, &state.game)?, checked_seed(seed)?);
        // A thread would cost many times what such a move does.
        if agent.is_instant() {
            return state
                .look(|board| {
                    pardal_lab::choose(state.handle(), &agent, board, seed, &Control::default())
                })?
                .or_raise();
        }
        let (game, board) = (state.handle().clone(), state.board.clone());
        Call::playing(state.handle()).run(py, move |control| {
            pardal_lab::choose(&game, &agent, &board, seed, control)
        })
    }
}

#[pymethods]
impl Agent {
    #[new]
    fn new(spec: PathBuf) -> PyResult<Agent> {
        Agent::load(&Spec::parse(&spec.to_string_lossy()).or_raise()?)
    }

    /// The spec that names the agent, with an absolute path if it is a file's.
    #[getter]
    fn spec(&self) -> String {
        self.spec.to_string()
    }

    /// Its move in an unfinished state: the one that `pardal choose` gives with this seed.
    #[pyo3(signature = (state, seed=1))]
    fn choose(&self, py: Python<'_>, state: &State, seed: i128) -> PyResult<String> {
        Ok(self.think(py, state, seed)?.chosen())
    }

    /// The same move with all that the search found, as a `Search`.
    #[pyo3(signature = (state, seed=1))]
    fn search<'py>(
        &self,
        py: Python<'py>,
        state: &State,
        seed: i128,
    ) -> PyResult<Bound<'py, PyAny>> {
        let json = self.think(py, state, seed)?.to_json().to_string();
        py.import("pardal._search")?.call_method1("read", (json,))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Agent({})",
            PyString::new(py, &self.spec()).repr()?
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let content = self.spec.content().map(|content| &content[..]);
        let restore = py.get_type::<Agent>().getattr("_restore")?;
        (restore, (self.spec(), content)).into_pyobject(py)
    }

    #[classmethod]
    fn _restore(_: &Bound<'_, PyType>, spec: &str, content: Option<&[u8]>) -> PyResult<Agent> {
        Agent::load(&kept_spec::restore(spec, content)?)
    }
}
