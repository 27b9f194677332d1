//! The games and agents of one call of `run`, `sprt` or `grade`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use pardal_core::{AgentHandle, GameHandle, Spec, SpecError};
use pardal_tournament::internal::MAX_THREADS;
use pardal_tournament::{AnyCatalogue, Experiment, Flags, Program};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::CATALOGUE;
use crate::errors::{OrRaise, within};
use crate::game::Game;
use crate::job::Job;
use crate::object::Entry;

/// By their names.
pub(crate) type Objects = HashMap<String, Py<PyAny>>;

/// A `pardal._request.Request`: games and agents as the command line takes them. A Python object is
/// there as an outside program with the command [`Program::PYTHON_OBJECT`], and a run's folder knows it so.
#[derive(FromPyObject)]
pub(crate) struct Request<'py>(Bound<'py, PyAny>);

impl<'py> Request<'py> {
    pub(crate) fn split(&self) -> PyResult<(Flags, Objects, Job)> {
        let mut flags = Flags::default();
        (flags.games, flags.agents) = (self.field("games")?, self.field("agents")?);
        (flags.first, flags.second) = (self.field("first")?, self.field("second")?);
        flags.seed = self.count("seed", [0, u64::MAX])?;
        flags.rounds = self.count("rounds", [1, Experiment::MAX_ROUNDS])?;
        flags.self_play = self.field("self_play")?;
        flags.opening_plies = self.count("opening_plies", [0, u64::MAX])?;
        let value: Option<String> = self.field("opening_value")?;
        let value = value.map(|value| value.parse()).transpose();
        flags.opening_value = value.or_raise()?;
        flags.opening_file = self.field("opening_file")?;
        let threads = self.count("threads", [1, MAX_THREADS.into()])?;
        let threads = threads.and_then(|threads| NonZeroUsize::new(threads as usize));
        let job = Job::new(threads, self.field("progress")?);
        Ok((flags, self.field("objects")?, job))
    }

    pub(crate) fn field<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        self.0.getattr(name)?.extract::<T>().map_err(|error| {
            let error: PyErr = error.into();
            PyTypeError::new_err(format!("`{name}`: {}", error.value(self.0.py())))
        })
    }

    fn count(&self, name: &str, range: [u64; 2]) -> PyResult<Option<u64>> {
        let value: Option<i128> = self.field(name)?;
        value.map(|value| within(name, value, range)).transpose()
    }
}

/// The catalogue with the Python objects, and with agents and solvers that stop with the job.
pub(crate) struct Entrants {
    objects: HashMap<String, Arc<Py<PyAny>>>,
    /// By identity: what each game was made from.
    specs: RefCell<HashMap<String, Spec>>,
    job: Arc<Job>,
}

impl Entrants {
    pub(crate) fn new(objects: Objects, job: &Arc<Job>) -> Entrants {
        let objects = objects.into_iter();
        Entrants {
            objects: HashMap::from_iter(objects.map(|(name, object)| (name, Arc::new(object)))),
            specs: RefCell::default(),
            job: Arc::clone(job),
        }
    }

    fn python_game(&self, game: &GameHandle) -> Result<Py<Game>, SpecError> {
        let game = Game::of(&self.specs.borrow()[game.identity()], game.clone());
        let game = Python::try_attach(|py| Py::new(py, game?));
        let game = game.ok_or_else(|| SpecError::new("Python is shutting down"))?;
        game.map_err(|error| SpecError::new(error.to_string()))
    }
}

impl AnyCatalogue for Entrants {
    fn game(&self, spec: &Spec) -> Result<GameHandle, SpecError> {
        let game = CATALOGUE.game(spec)?;
        game.supervise(self.job.supervisor());
        (self.specs.borrow_mut()).insert(game.identity().to_owned(), spec.clone());
        Ok(game)
    }

    fn agent(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        Ok((CATALOGUE.agent(game, spec)?).stopping_when(Arc::clone(&self.job.stop)))
    }

    fn program(
        &self,
        program: &Program,
        games: &[GameHandle],
    ) -> Result<Vec<AgentHandle>, SpecError> {
        if !program.is_python_object() {
            return CATALOGUE.program(program, games);
        }
        let name = &program.name;
        let object = self.objects.get(name).ok_or_else(|| {
            SpecError::new(format!(
                "`{name}` is a Python object, so give it among the agents"
            ))
        })?;
        let handle = |game| {
            let entry = Entry {
                name: name.clone(),
                object: Arc::clone(object),
                game: Arc::new(self.python_game(game)?),
                job: Arc::clone(&self.job),
            };
            Ok(entry.into_handle())
        };
        games.iter().map(handle).collect()
    }
}
