//! What `pardal.save_network` needs.

use pardal::pardal_learn::{Layer, Network};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::game::GivenGame;

/// The content of the file of a network with these layers, each as flat weights and biases.
#[pyfunction]
pub(crate) fn network_file(
    game: GivenGame,
    layers: Vec<(Vec<f32>, Vec<f32>)>,
) -> PyResult<Vec<u8>> {
    let layers = layers
        .into_iter()
        .map(|(weights, biases)| Layer::new(weights, biases));
    let network = Network::from_floats(&game.0.get().handle, &Vec::from_iter(layers));
    let network = network.map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(network.to_bytes())
}
