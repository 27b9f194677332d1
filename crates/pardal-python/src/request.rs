//! The arguments of a Python function, as the fields of the lab's requests.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use pardal::Catalogue;
use pardal_core::{Control, GameHandle, Home, Result, Spec};
use pardal_files::{Node, Value};
use pardal_lab::FromPly;
use pardal_tournament::{AgentItem, Experiment, GameItem, Overrides};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    IntoPyDict, PyBool, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple,
};

use crate::CATALOGUE;
use crate::agent::Agent;
use crate::call::Call;
use crate::errors::within;
use crate::game::{Game, GivenGame};
use crate::guest::{self, Guest};
use crate::object::Entry;

const MAX_DEPTH: u32 = 16;

type Any<'py> = Bound<'py, PyAny>;

pub(crate) struct Request<'py> {
    arguments: Bound<'py, PyDict>,
    call: Call,
    /// The Python agents so far, by their names.
    objects: HashMap<String, Any<'py>>,
    /// The games from Python so far, as they were given and as they are now.
    guests: Vec<(Bound<'py, Game>, GameHandle)>,
}

impl<'py> FromPyObject<'_, 'py> for Request<'py> {
    type Error = PyErr;

    fn extract(arguments: Borrowed<'_, 'py, PyAny>) -> PyResult<Request<'py>> {
        Ok(Request {
            arguments: arguments.cast::<PyDict>()?.to_owned(),
            call: Call::new(),
            objects: HashMap::new(),
            guests: Vec::new(),
        })
    }
}

impl<'py> Request<'py> {
    pub(crate) fn py(&self) -> Python<'py> {
        self.arguments.py()
    }

    /// An argument that the function does not have counts as `None`.
    pub(crate) fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        let given = self.arguments.get_item(name)?;
        let given = given.unwrap_or_else(|| self.py().None().into_bound(self.py()));
        extract(name, &given)
    }

    /// A value that the command line takes in the same words.
    pub(crate) fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let parsed = self.get::<Option<String>>(name)?.map(|text| text.parse());
        (parsed.transpose()).map_err(|why| PyValueError::new_err(format!("`{name}`: {why}")))
    }

    /// An argument that is one thing or several.
    pub(crate) fn list<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Vec<T>> {
        let Some(given) = self.get::<Option<Any<'py>>>(name)? else {
            return Ok(Vec::new());
        };
        let given = without_numpy(&given)?;
        let is_one = given.is_instance_of::<PyString>()
            || given.cast::<PyMapping>().is_ok()
            || given.hasattr("choose")?;
        let items = match given.try_iter() {
            Ok(items) if !is_one => items.collect::<PyResult<_>>()?,
            _ => vec![given],
        };
        items.iter().map(|item| extract(name, item)).collect()
    }

    /// An argument that is one agent or none.
    pub(crate) fn agent(&mut self, name: &str) -> PyResult<Option<AgentItem>> {
        match &self.agents(name)?[..] {
            [_, _, ..] => Err(PyValueError::new_err(format!("`{name}` takes one agent"))),
            agents => Ok(agents.first().cloned()),
        }
    }

    pub(crate) fn game(&mut self) -> PyResult<Spec> {
        let game = self.get::<GivenGame>("game")?.0.into_bound(self.py());
        self.enter(&game).map(|(spec, _)| spec)
    }

    /// Gives the game's spec, and the name of one from Python.
    fn enter(&mut self, game: &Bound<'py, Game>) -> PyResult<(Spec, Option<String>)> {
        if game.get().guest().is_none() {
            return Ok((game.get().spec.clone(), None));
        }
        let handle = guest::current(self.py(), &game.get().handle)?;
        let (spec, name) = (
            handle.spec().expect("a guest has one").clone(),
            handle.label().to_owned(),
        );
        match self
            .guests
            .iter()
            .find(|(_, known)| known.identity() == handle.identity())
        {
            Some((known, _)) if known.get().is(game.get()) => {}
            Some(_) => {
                return Err(PyValueError::new_err(format!(
                    "two games have the name `{name}`; give each its own `name`"
                )));
            }
            None => self.guests.push((game.clone(), handle)),
        }
        // So that a `Run` can keep it.
        self.get::<Option<Bound<'py, PyList>>>("_games")?
            .map(|games| games.append(game))
            .transpose()?;
        Ok((spec, Some(name)))
    }

    /// Enters the games from Python that a folder or an experiment names, as far as they are at hand.
    fn enter_named(&mut self, key: &str) -> PyResult<()> {
        let Some(source) = self.get::<Option<Any<'py>>>(key)? else {
            return Ok(());
        };
        let path: PathBuf = extract(key, &source)?;
        let file = if path.is_dir() {
            path.join("experiment.toml")
        } else {
            path
        };
        // What is wrong with it is for the work to say.
        let Ok(experiment) = Experiment::read(Some(&file), &Overrides::default()) else {
            return Ok(());
        };
        for spec in experiment
            .games()
            .iter()
            .map(|entry| &entry.spec)
            .filter(|spec| Home::of(spec).is_some())
        {
            let found = self
                .py()
                .import("pardal._guests")?
                .call_method1("living", (spec.to_string(), &source))?;
            if let Ok(game) = found.cast::<Game>()
                && self
                    .guests
                    .iter()
                    .all(|(_, known)| known.spec() != Some(spec))
            {
                self.enter(game)?;
            }
        }
        Ok(())
    }

    /// One ply for all games, or a dict by their labels.
    pub(crate) fn first_plies(&self) -> PyResult<Vec<FromPly>> {
        Ok(
            match self.get::<Any<'py>>("from_ply")?.is_instance_of::<PyDict>() {
                true => Vec::from_iter(
                    self.get::<HashMap<String, u32>>("from_ply")?
                        .into_iter()
                        .map(|(game, ply)| (Some(game), ply)),
                ),
                false => {
                    Vec::from_iter(self.get::<Option<u32>>("from_ply")?.map(|ply| (None, ply)))
                }
            },
        )
    }

    pub(crate) fn games(&mut self, name: &str) -> PyResult<Vec<GameItem>> {
        let given: Vec<Any<'py>> = self.list(name)?;
        let item = |given: Any<'py>| match given.extract::<PathBuf>() {
            Ok(typed) => Ok(typed.to_string_lossy()[..].into()),
            Err(_) if given.cast::<PyMapping>().is_ok() => self.node(name, &given, 0).map(GameItem),
            Err(_) => {
                let table = [("spec", given.extract::<GivenGame>()?.0)].into_py_dict(given.py())?;
                self.node(name, &table, 0).map(GameItem)
            }
        };
        given.into_iter().map(item).collect()
    }

    pub(crate) fn agents(&mut self, name: &str) -> PyResult<Vec<AgentItem>> {
        let given: Vec<Any<'py>> = self.list(name)?;
        let item = |given: Any<'py>| match given.extract::<PathBuf>() {
            Ok(typed) => Ok(typed.to_string_lossy()[..].into()),
            Err(_) if given.is_instance_of::<Agent>() || given.cast::<PyMapping>().is_ok() => {
                self.node(name, &given, 0).map(AgentItem)
            }
            Err(_) => self.object(&given),
        };
        given.into_iter().map(item).collect()
    }

    /// What an experiment file would have in its place.
    fn node(&mut self, key: &str, given: &Any<'py>, depth: u32) -> PyResult<Node> {
        if depth > MAX_DEPTH {
            return Err(PyValueError::new_err(format!(
                "`{key}` is nested too deeply"
            )));
        }
        let given = &without_numpy(given)?;
        let value = if let Ok(flag) = given.cast::<PyBool>() {
            Value::Flag(flag.is_true())
        } else if given.is_instance_of::<PyInt>() || given.is_instance_of::<PyFloat>() {
            Value::Number(given.to_string())
        } else if let Ok(game) = given.cast::<Game>() {
            Value::Held(Arc::new(self.enter(game)?.0))
        } else if let Ok(agent) = given.cast::<Agent>() {
            Value::Held(Arc::new(agent.get().spec.clone()))
        } else if let Ok(text) = given.extract::<PathBuf>() {
            Value::Text(text.to_string_lossy().into_owned())
        } else if given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>() {
            let items = given
                .try_iter()?
                .map(|item| self.node(key, &item?, depth + 1));
            Value::List(items.collect::<PyResult<_>>()?)
        } else if let Ok(table) = given.cast::<PyMapping>() {
            let mut entries: Vec<(String, Option<Any<'py>>)> = table.items()?.extract()?;
            let value = |key: &str| {
                entries
                    .iter()
                    .find(|entry| entry.0 == key)
                    .and_then(|entry| entry.1.clone())
            };
            if let (Some(spec), None) = (value("spec"), value("name"))
                && let Ok(game) = spec.cast::<Game>()
            {
                let name = self
                    .enter(game)?
                    .1
                    .map(|name| PyString::new(self.py(), &name).into_any());
                entries.push(("name".to_owned(), name));
            }
            // As with an argument, None asks for the default.
            let entries = (entries.iter())
                .filter_map(|(key, own)| Some(self.node(key, own.as_ref()?, depth + 1)));
            Value::Table(entries.collect::<PyResult<_>>()?)
        } else {
            self.object(given)?.0.value
        };
        Ok(Node::new(key, value))
    }

    fn object(&mut self, given: &Any<'py>) -> PyResult<AgentItem> {
        let module = self.py().import("pardal._arguments")?;
        let name: String = module.call_method1("name_of", (given,))?.extract()?;
        if !self
            .objects
            .entry(name.clone())
            .or_insert(given.clone())
            .is(given)
        {
            return Err(PyValueError::new_err(format!(
                "two agents have the name `{name}`; give each its own `name`"
            )));
        }
        Ok(Entry::item(name, given.clone().unbind(), &self.call))
    }

    /// Does the work. A function given as `progress` hears of the tasks that count one of `units`.
    pub(crate) fn run<T: Send + 'static>(
        mut self,
        units: &[&str],
        work: impl FnOnce(&Catalogue, &Control) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.enter_named("folder")?;
        self.enter_named("experiment")?;
        let mut catalogue = CATALOGUE.clone();
        for (_, game) in &self.guests {
            game.game::<Guest>()
                .inspect(|guest| guest.report_to(&self.call));
            catalogue.add_guest(game.clone());
        }
        // An object may remember things between moves, and threads would only wait for Python's lock.
        let threads = self.get::<Option<i128>>("threads")?;
        if let Some(threads) = threads.or((self.objects.len() + self.guests.len() > 0).then_some(1))
        {
            let threads = within("threads", threads, [1, Control::MAX_THREADS as u64])?;
            self.call.control = self.call.control.with_threads(threads as usize);
        }
        let (py, progress) = (self.py(), self.get::<Any<'py>>("progress")?);
        let watcher = py
            .import("pardal._messages")?
            .call_method1("Watcher", (progress, units))?;
        self.call.watcher = Some(watcher.unbind());
        self.call.run(py, move |control| work(&catalogue, control))
    }
}

fn extract<'py, T: FromPyObjectOwned<'py>>(name: &str, given: &Any<'py>) -> PyResult<T> {
    given.extract::<T>().map_err(|error| {
        let error: PyErr = error.into();
        let reason = format!("`{name}`: {}", error.value(given.py()));
        match error.is_instance_of::<PyTypeError>(given.py()) {
            true => PyTypeError::new_err(reason),
            false => PyValueError::new_err(reason),
        }
    })
}

/// NumPy's arrays and numbers have a method `choose`, and would pass for agents.
fn without_numpy<'py>(given: &Any<'py>) -> PyResult<Any<'py>> {
    match given.hasattr("__array__")? && given.hasattr("tolist")? {
        true => given.call_method0("tolist"),
        false => Ok(given.clone()),
    }
}
