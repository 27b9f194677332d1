//! `pardal.Agent`

use std::sync::Mutex;

use pardal_core::{AgentHandle, Options, Spec, unknown};
use pardal_tournament::internal::{choose_seed, one_move};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::CATALOGUE;
use crate::errors::{OrRaise, checked_seed};
use crate::game::{Game, from_any_folder};
use crate::job::{Job, lock};
use crate::state::State;

/// One of Pardal's agents, from a spec such as "mcts:iterations=100". It plays any game.
#[pyclass(module = "pardal", frozen)]
pub(crate) struct Agent {
    spec: Spec,
    /// For the game that it last played.
    latest: Mutex<Option<(Py<Game>, AgentHandle)>>,
}

impl Agent {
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
    fn new(spec: std::path::PathBuf) -> PyResult<Agent> {
        let (spec, manuals) = (
            Spec::parse(&spec.to_string_lossy()).or_raise()?,
            CATALOGUE.agents(),
        );
        // The options' values can be checked only with a game.
        match manuals.iter().find(|manual| manual.name == spec.name()) {
            Some(&manual) => drop(Options::new(&spec, manual).or_raise()?),
            None if spec.file().is_some() => {}
            None => {
                let names = manuals.iter().map(|manual| manual.name);
                return Err(PyValueError::new_err(unknown("agent", spec.name(), names)));
            }
        }
        let (spec, latest) = (from_any_folder(&spec)?, Mutex::new(None));
        Ok(Agent { spec, latest })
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
        (py.get_type::<Agent>(), (self.spec(),)).into_pyobject(py)
    }
}
