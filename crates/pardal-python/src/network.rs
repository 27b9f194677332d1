//! What `pardal.save_network` needs.

use std::io::{self, Write};
use std::path::PathBuf;

use pardal::pardal_learn::{Layer, Network};
use pardal_files::replace_file;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::game::GivenGame;

/// Writes the file of a network with these layers, each as flat weights and biases.
#[pyfunction]
pub(crate) fn write_network(
    py: Python<'_>,
    path: PathBuf,
    game: GivenGame,
    layers: Vec<(Vec<f32>, Vec<f32>)>,
    symmetric: bool,
) -> PyResult<()> {
    let layers = layers.into_iter();
    let layers = Vec::from_iter(layers.map(|(weights, biases)| Layer::new(weights, biases)));
    let network = py.detach(|| Network::import(&game.0.get().handle, &layers, symmetric));
    let network = network.map_err(|error| PyValueError::new_err(error.to_string()))?;
    // Through a link, as an ordinary write goes.
    let target = path.canonicalize().unwrap_or(path.clone());
    replace_file(&target, |file| file.write_all(&network.to_bytes())).map_err(|error| {
        let message = format!("cannot write {}: {error}", path.display());
        io::Error::new(error.kind(), message).into()
    })
}
