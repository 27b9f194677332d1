//! `pardal.Agent`

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Mutex;

use pardal_core::{AgentHandle, Options, Spec, unknown};
use pardal_tournament::internal::{choose_seed, one_move};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::CATALOGUE;
use crate::errors::{OrRaise, checked_seed};
use crate::game::Game;
use crate::job::{Job, lock};
use crate::kept_spec;
use crate::state::State;

/// One of Pardal's agents, from a spec such as "mcts:iterations=100". It plays any game.
///
/// It keeps a network's file as it was read, in a pickle too. Agents with the same spec and the
/// same file are equal.
#[pyclass(module = "pardal", frozen, eq, hash)]
pub(crate) struct Agent {
    /// With an absolute path, and the content of that file.
    spec: Spec,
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
        let mut latest = lock(&self.latest);
        if let Some((_, handle)) = latest.as_ref().filter(|(known, _)| known.is(game)) {
            return Ok(handle.clone());
        }
        let handle = CATALOGUE.agent(&game.get().handle, &self.spec).or_raise()?;
        *latest = Some((game.clone_ref(py), handle.clone()));
        Ok(handle)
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
        if let Some(outcome) = state.board.outcome() {
            return Err(PyValueError::new_err(format!(
                "the game is over ({}), so there is no move to choose",
                outcome.ending
            )));
        }
        let (agent, board) = (self.handle(py, &state.game)?, state.board.clone());
        let word = choose_seed(checked_seed(seed)?, state.handle(), &agent);
        Job::default().run(py, move |job| {
            if let Some(caution) = agent.caution(board.turn().side(), board.plies() as u32) {
                job.warn(caution);
            }
            agent.prepare_under(&board, &job.supervisor()).or_raise()?;
            let (_, after) =
                one_move(&agent, &board, word, Some(&job.stop)).map_err(|forfeit| {
                    PyRuntimeError::new_err(format!(
                        "`{}` gave no move: {forfeit}",
                        agent.identity()
                    ))
                })?;
            Ok(after.last_move().unwrap_or_default())
        })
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

    /// Writes its file, as it was read, into a folder, and gives the spec of that copy.
    fn _copy_into(&self, folder: PathBuf) -> PyResult<String> {
        kept_spec::copy_into(&self.spec, folder)
    }
}
