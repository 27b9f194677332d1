//! Fits the weights to a generation's samples, by AdamW.

use pardal_core::cpu::tuned;
use pardal_core::{Control, Rng};

use super::Generation;
use super::episode::Sample;
use super::model::{Lesson, Model, Scratch};
use crate::Layer;
use crate::search::Lens;

const BATCH: usize = 256;
const RATE: f32 = 0.004;
/// After n times this many positions, the rate is divided by √(1 + n).
const SETTLING: f32 = 2e6;
/// The least and the most that the value's loss counts beside the policy's.
const VALUE_WEIGHTS: [f32; 2] = [1.0, 24.0];
/// The sum of the squares of the legal actions' inputs in an average position, at the most.
const MASK_ENERGY: f32 = 8.0;
const DECAY: f32 = 0.02;
/// Adam's β₁, β₂ and ε.
const MEMORIES: [f32; 2] = [0.9, 0.99];
const EPSILON: f32 = 1e-8;
const FLOOR: f32 = 1e-16;
/// The share of a generation's steps over which the rate rises; over the rest it falls to 0.
const WARMING: f32 = 0.1;

pub(super) struct Fitter {
    lens: Lens,
    /// What a legal action's input is while training, so that hundreds of them do not drown the
    /// observation.
    action_input: f32,
}

impl Fitter {
    pub(super) fn new(lens: Lens, mean_moves: f32) -> Fitter {
        Fitter {
            lens,
            action_input: (MASK_ENERGY / mean_moves).sqrt().min(1.0),
        }
    }

    /// The heads start at 0.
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
        control: &Control,
    ) -> (Vec<Layer>, [f32; 2]) {
        let (mut model, mut scratch, mut lesson) =
            (Model::new(weights), Scratch::default(), Lesson::default());
        let (mut gradient, mut moments) = (model.zeros(), [model.zeros(), model.zeros()]);
        let (count, steps) = (samples.len() as f32, samples.len().div_ceil(BATCH));
        let peak = RATE / (1.0 + last.positions as f32 / SETTLING).sqrt();
        // As in a Gaussian likelihood: values that are mostly noise must not drown the policy.
        let [least, most] = VALUE_WEIGHTS;
        let value_weight = match last.number {
            0 => least,
            _ => (0.5 / last.value_loss).clamp(least, most),
        };
        let (mut losses, mut faded) = ([0.0; 2], [1.0; 2]);
        rng.shuffle(samples);
        for (step, batch) in samples
            .chunks(BATCH)
            .enumerate()
            .take_while(|_| !control.is_stopped())
        {
            let mut sums = [0.0; 2];
            for sample in batch {
                self.show(sample, rng, &mut lesson);
                let parts = tuned(
                    #[inline(always)]
                    |_| model.study(&lesson, value_weight, &mut gradient, &mut scratch),
                );
                sums = [0, 1].map(|part| sums[part] + parts[part]);
            }
            losses = [0, 1].map(|part| losses[part] + sums[part] / count);
            faded = [0, 1].map(|moment| faded[moment] * MEMORIES[moment]);
            let done = (step as f32 + 0.5) / steps as f32;
            let rate = peak * (done / WARMING).min((1.0 - done) / (1.0 - WARMING));
            let [means, squares] = moments.each_mut().map(Model::parts);
            for parts in (model.parts().zip(gradient.parts())).zip(means.zip(squares)) {
                descend(parts, rate, 1.0 / batch.len() as f32, faded);
            }
        }
        (model.layers(), losses)
    }

    /// Makes `lesson` the sample, as seen through a random symmetry.
    fn show(&self, sample: &Sample, rng: &mut Rng, lesson: &mut Lesson) {
        let images = &self.lens.images[rng.below(self.lens.images.len())];
        let image = |&input: &u16| usize::from(images[usize::from(input)]);
        let (entries, actions) = sample
            .inputs
            .split_at(sample.inputs.len() - sample.policy.len());
        let whole: u32 = sample.policy.iter().copied().map(u32::from).sum();
        let shares = sample
            .policy
            .iter()
            .map(|&share| f32::from(share) / whole.max(1) as f32);
        lesson.inputs.clear();
        lesson
            .inputs
            .extend(entries.iter().map(|entry| (image(entry), 1.0)));
        lesson.inputs.extend(
            actions
                .iter()
                .map(|action| (image(action), self.action_input)),
        );
        lesson.policy.clear();
        lesson.policy.extend(
            actions
                .iter()
                .map(|action| image(action) - self.lens.first_action)
                .zip(shares),
        );
        lesson.value = sample.value;
    }
}

type Numbers<'a> = (&'a mut [f32], &'a mut [f32]);

/// One step of AdamW, which clears the gradient. `scale` makes that a mean, and
/// `faded` is what the two moments still keep of their start at 0.
fn descend(
    ((weights, gradient), (means, squares)): (Numbers<'_>, Numbers<'_>),
    rate: f32,
    scale: f32,
    faded: [f32; 2],
) {
    let [pace, unbias] = [rate / (1.0 - faded[0]), 1.0 / (1.0 - faded[1])];
    tuned(
        #[inline(always)]
        |_| {
            for ((weight, slope), (mean, square)) in
                (weights.iter_mut().zip(gradient)).zip(means.iter_mut().zip(squares))
            {
                // It keeps the moments of unused weights from numbers too small to be quick.
                let slope = scale * std::mem::take(slope) + FLOOR;
                *mean = MEMORIES[0] * *mean + (1.0 - MEMORIES[0]) * slope;
                *square = MEMORIES[1] * *square + (1.0 - MEMORIES[1]) * slope * slope;
                *weight = *weight * (1.0 - rate * DECAY)
                    - pace * *mean / ((*square * unbias).sqrt() + EPSILON);
            }
        },
    );
}
