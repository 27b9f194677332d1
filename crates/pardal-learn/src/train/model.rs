//! The network in floats, with the gradient of its loss.
//!
//! Few inputs are set, few actions are legal and half the units give 0, so only their rows of
//! weights are touched. Every sum has one order, so all processors learn the same weights.

use crate::Layer;
use crate::network::UNIT_CAP;
use crate::search::softmax;

/// A number for each weight and bias. Unlike in a file, a hidden layer has a row for each *input*.
#[derive(Clone)]
pub(super) struct Model(Vec<Layer>);

/// A position, with what the network should say of it.
#[derive(Default)]
pub(super) struct Lesson {
    /// The inputs that are not 0, with their values.
    pub(super) inputs: Vec<(usize, f32)>,
    /// The legal actions, with their shares of the policy.
    pub(super) policy: Vec<(usize, f32)>,
    pub(super) value: f32,
}

/// Kept from one position to the next.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each hidden layer, the units that are not 0, with their values.
    active: Vec<Vec<(usize, f32)>>,
    /// Those of the last one, all of them.
    units: Vec<f32>,
    shares: Vec<f32>,
    /// How the loss changes with the sums of one layer, and with those of the layer before it.
    slopes: [Vec<f32>; 2],
}

impl Model {
    pub(super) fn new(layers: &[Layer]) -> Model {
        Model(turned(layers, Layer::inputs))
    }

    pub(super) fn layers(&self) -> Vec<Layer> {
        turned(&self.0, Layer::outputs)
    }

    pub(super) fn zeros(&self) -> Model {
        let mut zeros = self.clone();
        zeros.parts().for_each(|part| part.fill(0.0));
        zeros
    }

    /// All its numbers.
    pub(super) fn parts(&mut self) -> impl Iterator<Item = &mut [f32]> {
        (self.0.iter_mut()).flat_map(|layer| [&mut layer.weights[..], &mut layer.biases[..]])
    }

    /// Gives the cross-entropy of the policy and the squared error of the value, and adds to
    /// `gradient` that of the first plus `value_weight` times the second.
    #[inline(always)]
    pub(super) fn study(
        &self,
        lesson: &Lesson,
        value_weight: f32,
        gradient: &mut Model,
        scratch: &mut Scratch,
    ) -> [f32; 2] {
        let Scratch {
            active,
            units,
            shares,
            slopes: [slopes, earlier],
        } = scratch;
        let (hidden, heads) = self.0.split_at(self.0.len() - 2);
        let (hidden_gradient, heads_gradient) = gradient.0.split_at_mut(hidden.len());
        active.resize(hidden.len(), Vec::new());
        for (index, layer) in hidden.iter().enumerate() {
            units.clone_from(&layer.biases);
            for &(input, size) in if index == 0 {
                &lesson.inputs
            } else {
                &active[index - 1]
            } {
                add(units, size, &layer.weights[input * layer.outputs()..]);
            }
            // With no branch, which would be mispredicted half the time.
            let (active, mut count) = (&mut active[index], 0);
            active.resize(units.len(), (0, 0.0));
            for (place, unit) in units.iter_mut().enumerate() {
                *unit = unit.clamp(0.0, UNIT_CAP);
                active[count] = (place, *unit);
                count += usize::from(*unit > 0.0);
            }
            active.truncate(count);
        }

        let width = units.len();
        shares.clear();
        for &(action, _) in &lesson.policy {
            shares.push(heads[0].biases[action] + dot(units, &heads[0].weights[action * width..]));
        }
        softmax(shares);
        let value = libm::tanhf(heads[1].biases[0] + dot(units, &heads[1].weights));
        let (error, mut entropy) = (value - lesson.value, 0.0);
        slopes.clear();
        slopes.resize(width, 0.0);
        let outputs = (lesson.policy.iter().zip(&*shares)).map(|(&(action, target), &share)| {
            entropy -= if target > 0.0 {
                target * libm::logf(share)
            } else {
                0.0
            };
            (0, action, share - target)
        });
        for (head, output, slope) in
            outputs.chain([(1, 0, value_weight * 2.0 * error * (1.0 - value * value))])
        {
            heads_gradient[head].biases[output] += slope;
            add(
                &mut heads_gradient[head].weights[output * width..][..width],
                slope,
                units,
            );
            add(slopes, slope, &heads[head].weights[output * width..]);
        }
        for (slope, &unit) in slopes.iter_mut().zip(&*units) {
            *slope = if unit > 0.0 && unit < UNIT_CAP {
                *slope
            } else {
                0.0
            };
        }

        for (index, (layer, gradient)) in hidden.iter().zip(hidden_gradient).enumerate().rev() {
            let width = layer.outputs();
            add(&mut gradient.biases, 1.0, slopes);
            earlier.clear();
            earlier.resize(if index == 0 { 0 } else { layer.inputs() }, 0.0);
            for &(input, size) in if index == 0 {
                &lesson.inputs
            } else {
                &active[index - 1]
            } {
                add(
                    &mut gradient.weights[input * width..][..width],
                    size,
                    slopes,
                );
                if index > 0 && size < UNIT_CAP {
                    earlier[input] = dot(slopes, &layer.weights[input * width..]);
                }
            }
            std::mem::swap(slopes, earlier);
        }
        [entropy, error * error]
    }
}

/// The layers with rows and columns swapped in the hidden ones, whose rows have this length.
fn turned(layers: &[Layer], length: fn(&Layer) -> usize) -> Vec<Layer> {
    let mut layers = layers.to_vec();
    for layer in layers.iter_mut().rev().skip(2) {
        let column = |first| {
            layer.weights[first..]
                .iter()
                .copied()
                .step_by(length(layer))
        };
        layer.weights = (0..length(layer)).flat_map(column).collect();
    }
    layers
}

const LANES: usize = 16;

/// Adds `factor` times the start of `row` to `sums`.
#[inline(always)]
fn add(sums: &mut [f32], factor: f32, row: &[f32]) {
    // In blocks of 16, this would be compiled to gathers for AVX-512, which are four times as slow.
    let row = &row[..sums.len()];
    for (sum, number) in sums.iter_mut().zip(row) {
        *sum += factor * number;
    }
}

/// The product of `numbers` with the start of `row`.
#[inline(always)]
fn dot(numbers: &[f32], row: &[f32]) -> f32 {
    let (blocks, rest) = numbers.as_chunks::<LANES>();
    let (row_blocks, row_rest) = row[..numbers.len()].as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (one, other) in blocks.iter().zip(row_blocks) {
        sums = std::array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    let half: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let [a, b, c, d]: [f32; 4] = std::array::from_fn(|lane| half[lane] + half[lane + 4]);
    rest.iter()
        .zip(row_rest)
        .fold((a + c) + (b + d), |sum, (one, other)| sum + one * other)
}

#[cfg(test)]
mod tests;
