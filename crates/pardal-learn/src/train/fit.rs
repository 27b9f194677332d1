//! Fits the weights to a generation's samples, in floats. The one user of candle.

use std::sync::atomic::{AtomicBool, Ordering};

use candle_core::{Device, Tensor, Var};
use candle_nn::{AdamW, Linear, Module, Optimizer, ParamsAdamW};
use pardal_core::Rng;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Generation;
use super::episode::Sample;
use crate::Layer;
use crate::error::{Error, Result};
use crate::network::UNIT_CAP;
use crate::search::{Lens, softmax};

const BATCH: usize = 256;
const RATE: f32 = 0.004;
/// After n times this many positions, the rate is divided by √(1 + n).
const SETTLING: f32 = 2e6;
/// The least and the most that the value's loss counts beside the policy's.
const VALUE_WEIGHTS: [f32; 2] = [1.0, 24.0];
/// The sum of the squares of the legal actions' inputs in an average position, at the most.
const MASK_ENERGY: f32 = 8.0;
const DECAY: f32 = 0.02;
/// The share of a generation's steps over which the rate rises; over the rest it falls to 0.
const WARMING: f32 = 0.1;

pub(super) struct Fitter {
    lens: Lens,
    /// What a legal action's input is while training, so that hundreds of them do not drown the
    /// observation.
    action_input: f32,
    /// A matrix product shares itself out among its pool's threads, at a loss at these sizes.
    alone: ThreadPool,
}

/// The weights as variables.
struct Model {
    variables: Vec<Var>,
    layers: Vec<Linear>,
}

impl Model {
    fn new(weights: &[Layer]) -> candle_core::Result<Model> {
        let (mut variables, mut layers) = (Vec::new(), Vec::new());
        for layer in weights {
            let shape = (layer.outputs(), layer.inputs());
            let weights = Var::from_slice(&layer.weights, shape, &Device::Cpu)?;
            let biases = Var::from_slice(&layer.biases, shape.0, &Device::Cpu)?;
            layers.push(Linear::new(
                weights.as_tensor().clone(),
                Some(biases.as_tensor().clone()),
            ));
            variables.extend([weights, biases]);
        }
        Ok(Model { variables, layers })
    }

    /// The logits and the values.
    fn forward(&self, inputs: Tensor) -> candle_core::Result<[Tensor; 2]> {
        let [hidden @ .., policy, value] = &self.layers[..] else {
            unreachable!("a network has two heads");
        };
        let units = hidden.iter().try_fold(inputs, |units, layer| {
            layer.forward(&units)?.relu()?.minimum(UNIT_CAP)
        })?;
        Ok([policy.forward(&units)?, value.forward(&units)?.tanh()?])
    }

    fn weights(&self) -> candle_core::Result<Vec<Layer>> {
        let numbers = |variable: &Var| variable.flatten_all()?.to_vec1();
        let layers = self.variables.chunks(2);
        layers
            .map(|pair| Ok(Layer::new(numbers(&pair[0])?, numbers(&pair[1])?)))
            .collect()
    }
}

impl Fitter {
    pub(super) fn new(lens: Lens, mean_moves: f32) -> Result<Fitter> {
        let alone = ThreadPoolBuilder::new().num_threads(1).build();
        Ok(Fitter {
            lens,
            action_input: (MASK_ENERGY / mean_moves).sqrt().min(1.0),
            alone: alone.map_err(|error| Error(format!("cannot start a thread: {error}")))?,
        })
    }

    /// Drawn here, since candle's generator cannot be seeded. The heads start at 0.
    pub(super) fn first_weights(&self, shapes: &[[usize; 2]], rng: &mut Rng) -> Vec<Layer> {
        let layer = |(index, &[outputs, inputs]): (usize, &[usize; 2])| {
            let bound = match index {
                0 => 0.2,
                _ if index + 2 >= shapes.len() => 0.0,
                _ => (6.0 / inputs as f64).sqrt(),
            };
            let weights =
                (0..outputs * inputs).map(|_| (bound * (2.0 * rng.fraction() - 1.0)) as f32);
            Layer::new(weights.collect(), vec![0.0; outputs])
        };
        shapes.iter().enumerate().map(layer).collect()
    }

    /// The weights for inputs that are all 0 or 1.
    pub(super) fn for_play(&self, weights: &[Layer]) -> Vec<Layer> {
        let (mut weights, inputs) = (weights.to_vec(), weights[0].inputs());
        for row in weights[0].weights.chunks_mut(inputs) {
            (row[self.lens.first_action..].iter_mut())
                .for_each(|weight| *weight *= self.action_input);
        }
        weights
    }

    /// The weights after one pass over the samples, and the policy's and the value's loss in it.
    pub(super) fn fit(
        &self,
        weights: &[Layer],
        samples: &mut [Sample],
        last: Generation,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) -> Result<(Vec<Layer>, [f32; 2])> {
        let fit = || {
            let model = Model::new(weights)?;
            let settings = ParamsAdamW {
                beta2: 0.99,
                weight_decay: DECAY.into(),
                ..ParamsAdamW::default()
            };
            let mut optimiser = AdamW::new(model.variables.clone(), settings)?;
            let (count, steps) = (samples.len() as f32, samples.len().div_ceil(BATCH));
            let peak = RATE / (1.0 + last.positions as f32 / SETTLING).sqrt();
            // As in a Gaussian likelihood: values that are mostly noise must not drown the policy.
            let [least, most] = VALUE_WEIGHTS;
            let value_weight = match last.number {
                0 => least,
                _ => (0.5 / last.value_loss).clamp(least, most),
            };
            let mut losses = [0.0; 2];
            rng.shuffle(samples);
            let batches = samples.chunks(BATCH).enumerate();
            for (step, batch) in batches.take_while(|_| !stop.load(Ordering::Relaxed)) {
                let done = (step as f32 + 0.5) / steps as f32;
                let rate = peak * (done / WARMING).min((1.0 - done) / (1.0 - WARMING));
                optimiser.set_learning_rate(rate.into());
                let (loss, parts) = self.loss(&model, batch, value_weight, rng)?;
                optimiser.backward_step(&loss)?;
                losses = [0, 1].map(|part| losses[part] + parts[part] / count);
            }
            Ok((model.weights()?, losses))
        };
        // A thread of its own, since one of a pool would take on other work while it waits.
        let fitted = std::thread::scope(|scope| scope.spawn(|| self.alone.install(fit)).join());
        let fitted: candle_core::Result<_> =
            fitted.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        fitted.map_err(|error| Error(format!("training failed: {error}")))
    }

    /// What to minimise, and the sums of the policy's and the value's loss. Each sample is seen
    /// through a random symmetry.
    fn loss(
        &self,
        model: &Model,
        batch: &[Sample],
        value_weight: f32,
        rng: &mut Rng,
    ) -> candle_core::Result<(Tensor, [f32; 2])> {
        let (first_action, width) = (self.lens.first_action, self.lens.images[0].len());
        let actions = width - first_action;
        let mut inputs = vec![0f32; batch.len() * width];
        // The places of the legal actions among all logits.
        let mut legal = Vec::new();
        for (row, sample) in batch.iter().enumerate() {
            let images = &self.lens.images[rng.below(self.lens.images.len())];
            for &input in &sample.inputs {
                let input = usize::from(images[usize::from(input)]);
                let action = input.checked_sub(first_action);
                inputs[row * width + input] = action.map_or(1.0, |_| self.action_input);
                legal.extend(action.map(|action| (row * actions + action) as u32));
            }
        }
        let inputs = Tensor::from_vec(inputs, (batch.len(), width), &Device::Cpu)?;
        let [logits, values] = model.forward(inputs)?;
        let logits = logits
            .flatten_all()?
            .gather(&Tensor::new(legal, &Device::Cpu)?, 0)?;

        // A softmax over lists of several lengths is no tensor operation. But the cross-entropy has
        // the same gradient as the sum of the logits, each times its excess over the target.
        let (mut excess, mut policy_loss) = (logits.to_vec1::<f32>()?, 0.0);
        let mut rest = &mut excess[..];
        for sample in batch {
            let shares = rest
                .split_off_mut(..sample.policy.len())
                .expect("each action has a logit");
            softmax(shares);
            let whole: f32 = sample.policy.iter().copied().map(f32::from).sum();
            for (share, &target) in shares
                .iter_mut()
                .zip(&sample.policy)
                .filter(|(_, target)| **target > 0)
            {
                let target = f32::from(target) / whole;
                policy_loss -= target * share.ln();
                *share -= target;
            }
        }
        let policy = (logits * Tensor::new(excess, &Device::Cpu)?)?.sum_all()?;
        let targets = Tensor::from_iter(batch.iter().map(|sample| sample.value), &Device::Cpu)?;
        let value = (values.flatten_all()? - targets)?.sqr()?.sum_all()?;
        let losses = [policy_loss, value.to_scalar()?];
        Ok((
            ((policy + (value * f64::from(value_weight))?)? / batch.len() as f64)?,
            losses,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Thinker;
    use crate::samples::{hunt, network};

    #[test]
    fn training_and_play_agree_where_units_meet_the_cap() {
        let game = hunt(20);
        let mut layers = network(&game, 1).to_floats();
        for layer in &mut layers[..2] {
            layer.biases[..4].fill(15.5);
        }
        let network = crate::Network::from_floats(&game, &layers).unwrap();
        let (model, mut rng) = (Model::new(&layers).unwrap(), Rng::new(2));
        for _ in 0..20 {
            let dense = Vec::from_iter((0..layers[0].inputs()).map(|_| rng.below(2) as f32));
            let set = (0..dense.len() as u16).filter(|&input| dense[usize::from(input)] > 0.0);
            let (mut thinker, mut played) = (Thinker::default(), Vec::new());
            let (_, memory) = thinker.value(&network, &Vec::from_iter(set));
            let actions = Vec::from_iter(0..game.actions() as u16);
            thinker.logits(&network, memory, &actions, &mut played);

            let inputs = Tensor::from_slice(&dense, (1, ()), &Device::Cpu).unwrap();
            let [trained, _] = model.forward(inputs).unwrap();
            for (trained, played) in trained.to_vec2::<f32>().unwrap()[0].iter().zip(played) {
                assert!((trained - played).abs() < 0.02, "{trained} {played}");
            }
        }
    }
}
