//! A policy and value network in integers, so that it gives the same numbers on every processor.
//!
//! Files of networks play the same games in every release, so none of this arithmetic may change.

pub(crate) mod file;
mod forward;
mod import;

use forward::Tables;
pub(crate) use forward::Thinker;
use pardal_core::{GameHandle, Result};
use sha2::{Digest, Sha256};

use crate::refuse;

/// A weight or a bias of 1 is stored as 2 to this power.
const WEIGHT_BITS: u32 = 11;
/// The same for the output of a hidden unit.
const UNIT_BITS: u32 = 8;
/// The most that a hidden unit gives: just under 16.
const MAX_UNIT: i32 = (16 << UNIT_BITS) - 1;
/// The same as a real number.
pub(crate) const UNIT_CAP: f32 = MAX_UNIT as f32 / (1 << UNIT_BITS) as f32;

/// What the weights of one output may add up to after the first layer, without their signs.
const MAX_SUM: i64 = 250;

const MAX_HIDDEN_LAYERS: usize = 8;
const MAX_WIDTH: usize = 1024;
/// So that the sum of the first layer fits 32 bits, and an input's number 16.
const MAX_INPUTS: usize = 65_000;

/// A linear layer, as PyTorch keeps one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer<T = f32> {
    /// For each output in turn, the weight of each input.
    pub weights: Vec<T>,
    /// One for each output.
    pub biases: Vec<T>,
}

impl<T> Layer<T> {
    /// A layer with these parts.
    pub fn new(weights: Vec<T>, biases: Vec<T>) -> Layer<T> {
        Layer { weights, biases }
    }

    pub(crate) fn outputs(&self) -> usize {
        self.biases.len()
    }

    pub(crate) fn inputs(&self) -> usize {
        self.weights.len() / self.outputs()
    }

    fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.weights.chunks(self.inputs())
    }
}

/// What the layer with this index is called in a file, among so many.
pub(crate) fn layer_name(index: usize, layers: usize) -> String {
    match layers - index {
        1 => "value".to_owned(),
        2 => "policy".to_owned(),
        _ => format!("hidden.{index}"),
    }
}

/// The weights of an agent for one game.
///
/// Its input is the observation followed by the mask of legal actions. Hidden layers with ReLU
/// lead to two linear heads: a logit for each action, and a value before its `tanh`.
pub struct Network {
    /// The identity of its game, and what messages call that.
    game: [String; 2],
    /// The hidden ones, the policy and the value.
    layers: Vec<Layer<i16>>,
    /// Whether it has learned every image of the board, so that its agent may see any.
    pub(crate) is_symmetric: bool,
    tables: Tables,
}

impl Network {
    /// Rounds weights that were trained in floats, with the cap of play and through every symmetry:
    /// those of the hidden layers, then the policy's, then the value's. Each must lie between -16
    /// and 16.
    pub fn from_floats(game: &GameHandle, layers: &[Layer]) -> Result<Network> {
        let rounded = layers.iter().enumerate().map(|(index, layer)| {
            let round = |&number: &f32| {
                let scaled = (number * (1 << WEIGHT_BITS) as f32).round();
                if scaled.abs() <= i16::MAX.into() {
                    return Ok(scaled as i16);
                }
                let name = layer_name(index, layers.len());
                refuse(format!(
                    "`{name}` has the weight {number}, which is not between -16 and 16"
                ))
            };
            let all = |numbers: &[f32]| numbers.iter().map(round).collect::<Result<_>>();
            Ok(Layer::new(all(&layer.weights)?, all(&layer.biases)?))
        });
        Network::new(game, rounded.collect::<Result<_>>()?)
    }

    fn new(game: &GameHandle, layers: Vec<Layer<i16>>) -> Result<Network> {
        check_sizes(game, &layers)?;
        check_sums(&layers)?;
        Ok(Network {
            game: [game.identity(), game.label()].map(str::to_owned),
            is_symmetric: true,
            tables: Tables::new(&layers),
            layers,
        })
    }

    /// The layers as [`from_floats`](Network::from_floats) takes them.
    #[cfg(test)]
    pub(crate) fn to_floats(&self) -> Vec<Layer> {
        let all = |numbers: &[i16]| {
            let real = |&number| f32::from(number) / (1 << WEIGHT_BITS) as f32;
            numbers.iter().map(real).collect()
        };
        let layers = self.layers.iter();
        layers
            .map(|layer| Layer::new(all(&layer.weights), all(&layer.biases)))
            .collect()
    }

    /// `network-` and a digest of what decides its play, which no other writing of the file changes.
    pub fn identity(&self) -> String {
        let mut digest = Sha256::new();
        for layer in &self.layers {
            digest.update((layer.outputs() as u64).to_le_bytes());
            digest.update(file::bytes(&layer.weights));
            digest.update(file::bytes(&layer.biases));
        }
        if !self.is_symmetric {
            digest.update("asymmetric");
        }
        format!("network-{}", hex::encode(&digest.finalize()[..6]))
    }
}

/// How many inputs a network for `game` has.
pub(crate) fn inputs(game: &GameHandle) -> Result<usize> {
    let (label, inputs) = (game.label(), game.observation_size() + game.actions());
    match game.actions() {
        0 => refuse(format!(
            "`{label}` has no action numbers, so no network can play it"
        )),
        _ if inputs > MAX_INPUTS => refuse(format!(
            "`{label}` has {inputs} actions and entries of an observation, and a network takes {MAX_INPUTS}"
        )),
        _ => Ok(inputs),
    }
}

fn check_widths(widths: &[usize]) -> Result<()> {
    if !(1..=MAX_HIDDEN_LAYERS).contains(&widths.len()) {
        let count = widths.len();
        return refuse(format!(
            "a network has from 1 to {MAX_HIDDEN_LAYERS} hidden layers, not {count}"
        ));
    }
    match widths.iter().find(|width| !(1..=MAX_WIDTH).contains(width)) {
        Some(width) => refuse(format!(
            "a hidden layer has from 1 to {MAX_WIDTH} units, not {width}"
        )),
        None => Ok(()),
    }
}

/// The outputs and inputs of each layer.
pub(crate) fn shapes(game: &GameHandle, widths: &[usize]) -> Result<Vec<[usize; 2]>> {
    check_widths(widths)?;
    let (mut shapes, mut inputs) = (Vec::new(), inputs(game)?);
    for &width in widths {
        shapes.push([width, std::mem::replace(&mut inputs, width)]);
    }
    shapes.extend([[game.actions(), inputs], [1, inputs]]);
    Ok(shapes)
}

fn check_sizes(game: &GameHandle, layers: &[Layer<i16>]) -> Result<()> {
    let hidden = &layers[..layers.len().saturating_sub(2)];
    let shapes = shapes(game, &Vec::from_iter(hidden.iter().map(Layer::outputs)))?;
    for (index, (layer, [outputs, inputs])) in layers.iter().zip(shapes).enumerate() {
        let found = [layer.weights.len(), layer.biases.len()];
        if found != [outputs * inputs, outputs] {
            return refuse(format!(
                "`{}` has {} weights and {} biases, where `{}` needs {outputs} x {inputs} and {outputs}",
                layer_name(index, layers.len()),
                found[0],
                found[1],
                game.label()
            ));
        }
    }
    Ok(())
}

/// Refuses weights whose sums could pass 32 bits.
fn check_sums(layers: &[Layer<i16>]) -> Result<()> {
    for (index, layer) in layers.iter().enumerate().skip(1) {
        let size = |row: &[i16]| {
            row.iter()
                .map(|&weight| i64::from(weight).abs())
                .sum::<i64>()
        };
        if layer.rows().any(|row| size(row) > MAX_SUM << WEIGHT_BITS) {
            return refuse(format!(
                "the weights of one output of `{}` add up to more than {MAX_SUM}, without their signs",
                layer_name(index, layers.len())
            ));
        }
    }
    Ok(())
}

/// Draws in the weights that a file could not hold, so that a long training never ends on them.
pub(crate) fn restrain(layers: &mut [Layer]) {
    for (index, layer) in layers.iter_mut().enumerate() {
        for number in layer.weights.iter_mut().chain(&mut layer.biases) {
            *number = number.clamp(-15.99, 15.99);
        }
        let inputs = layer.inputs();
        for row in layer.weights.chunks_mut(inputs).filter(|_| index > 0) {
            // Rounding adds less than 1.
            let excess = row.iter().map(|weight| weight.abs()).sum::<f32>() / (MAX_SUM - 1) as f32;
            row.iter_mut().for_each(|weight| *weight /= excess.max(1.0));
        }
    }
}
