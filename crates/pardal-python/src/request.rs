//! The arguments of a Python function, as the fields of the lab's requests.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use pardal::Catalogue;
use pardal_core::{Control, Result, Spec};
use pardal_files::{Node, Value};
use pardal_lab::FromPly;
use pardal_tournament::{AgentItem, GameItem};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};

use crate::CATALOGUE;
use crate::agent::Agent;
use crate::call::Call;
use crate::errors::within;
use crate::game::{Game, GivenGame};
use crate::object::Entry;

const MAX_DEPTH: u32 = 16;

type Any<'py> = Bound<'py, PyAny>;

pub(crate) struct Request<'py> {
    arguments: Bound<'py, PyDict>,
    call: Call,
    /// The Python agents so far, by their names.
    objects: HashMap<String, Any<'py>>,
}

impl<'py> FromPyObject<'_, 'py> for Request<'py> {
    type Error = PyErr;

    fn extract(arguments: Borrowed<'_, 'py, PyAny>) -> PyResult<Request<'py>> {
        Ok(Request {
            arguments: arguments.cast::<PyDict>()?.to_owned(),
            call: Call::new(),
            objects: HashMap::new(),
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

    pub(crate) fn game(&self) -> PyResult<Spec> {
        Ok(self.get::<GivenGame>("game")?.0.get().spec.clone())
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
            Err(_) if given.is_instance_of::<Game>() || given.cast::<PyMapping>().is_ok() => {
                self.node(name, &given, 0).map(GameItem)
            }
            Err(_) => Err(PyTypeError::new_err(format!(
                "a game is a spec or a Game, and this is {given:?}"
            ))),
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
            Value::Held(Arc::new(game.get().spec.clone()))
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
            let entries: Vec<(String, Option<Any<'py>>)> = table.items()?.extract()?;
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
        // An object may remember things between moves, so it plays one game at a time.
        let threads = self.get::<Option<i128>>("threads")?;
        if let Some(threads) = threads.or((!self.objects.is_empty()).then_some(1)) {
            let threads = within("threads", threads, [1, Control::MAX_THREADS as u64])?;
            self.call.control = self.call.control.with_threads(threads as usize);
        }
        let (py, progress) = (self.py(), self.get::<Any<'py>>("progress")?);
        let watcher = py
            .import("pardal._messages")?
            .call_method1("Watcher", (progress, units))?;
        self.call.watcher = Some(watcher.unbind());
        self.call.run(py, |control| work(&CATALOGUE, control))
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
