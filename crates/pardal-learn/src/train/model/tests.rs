use pardal_core::Rng;

use super::*;
use crate::Network;
use crate::network::{Thinker, shapes};
use crate::samples::hunt;

const VALUE_WEIGHT: f32 = 3.0;

/// Widths with and without a whole block, and some units at their cap.
fn sample(seed: u64) -> (Vec<Layer>, Lesson) {
    let (mut rng, shapes) = (Rng::new(seed), shapes(&hunt(20), &[19, 35, 7]).unwrap());
    let mut numbers = |count| {
        (0..count)
            .map(|_| 0.2 * (rng.fraction() as f32 - 0.5))
            .collect()
    };
    let layer =
        |&[outputs, inputs]: &[usize; 2]| Layer::new(numbers(outputs * inputs), numbers(outputs));
    let mut layers = Vec::from_iter(shapes.iter().map(layer));
    layers[..3]
        .iter_mut()
        .for_each(|layer| layer.biases[..2].fill(15.9));
    let inputs = (0..shapes[0][1]).filter(|_| rng.below(3) == 0);
    let inputs = inputs.map(|input| (input, 1.0)).collect();
    (
        layers,
        Lesson {
            inputs,
            policy: vec![(1, 0.25), (4, 0.0), (9, 0.75)],
            value: 0.4,
        },
    )
}

/// The loss, by dense layers and in doubles.
fn plain_loss(layers: &[Layer], lesson: &Lesson) -> f64 {
    let through = |layer: &Layer, units: &[f64]| {
        let rows = layer.weights.chunks(units.len()).zip(&layer.biases);
        Vec::from_iter(rows.map(|(row, &bias)| {
            (row.iter().zip(units)).fold(f64::from(bias), |sum, (&weight, unit)| {
                sum + f64::from(weight) * unit
            })
        }))
    };
    let mut units = vec![0.0; layers[0].inputs()];
    (lesson.inputs.iter()).for_each(|&(input, size)| units[input] = size.into());
    for layer in &layers[..3] {
        units = Vec::from_iter(
            through(layer, &units)
                .iter()
                .map(|sum| sum.clamp(0.0, UNIT_CAP.into())),
        );
    }
    let (logits, value) = (
        through(&layers[3], &units),
        through(&layers[4], &units)[0].tanh(),
    );
    let whole: f64 = lesson
        .policy
        .iter()
        .map(|&(action, _)| logits[action].exp())
        .sum();
    let terms = lesson
        .policy
        .iter()
        .map(|&(action, target)| f64::from(target) * (whole.ln() - logits[action]));
    terms.sum::<f64>() + f64::from(VALUE_WEIGHT) * (value - f64::from(lesson.value)).powi(2)
}

#[test]
fn the_gradient_is_that_of_finite_differences() {
    const STEP: f32 = 1.0 / 65_536.0;
    for seed in 0..2 {
        let (layers, mut lesson) = sample(seed);
        lesson.inputs[0].1 = 0.3;
        let model = Model::new(&layers);
        let mut gradient = model.zeros();
        let [entropy, error] = model.study(
            &lesson,
            VALUE_WEIGHT,
            &mut gradient,
            &mut Scratch::default(),
        );
        assert!(
            (f64::from(entropy + VALUE_WEIGHT * error) - plain_loss(&layers, &lesson)).abs() < 0.01
        );
        let mut sloping = 0;
        for (part, slopes) in gradient.parts().enumerate() {
            for (index, &slope) in slopes.iter().enumerate() {
                let [below, above] = [-STEP, STEP].map(|step| {
                    let mut moved = model.clone();
                    moved.parts().nth(part).unwrap()[index] += step;
                    plain_loss(&moved.layers(), &lesson)
                });
                let expected = ((above - below) / f64::from(2.0 * STEP)) as f32;
                // The softmax is right to a thousandth, and a unit gives up to 16.
                let allowed = 0.01 * expected.abs() + if part == 6 { 0.02 } else { 0.002 };
                assert!(
                    (slope - expected).abs() < allowed,
                    "{part} {index}: {slope}, not {expected}"
                );
                sloping += usize::from(expected.abs() > 0.01);
            }
        }
        assert!(sloping > 50, "{sloping}");
    }
}

#[test]
fn training_and_play_agree_where_units_meet_the_cap() {
    for seed in 0..20 {
        let (layers, lesson) = sample(seed);
        let network = Network::from_floats(&hunt(20), &layers).unwrap();
        let inputs = Vec::from_iter(lesson.inputs.iter().map(|&(input, _)| input as u16));
        let (value, _) = Thinker::default().value(&network, &inputs);
        let model = Model::new(&network.to_floats());
        let lesson = Lesson { value, ..lesson };
        let [_, error] = model.study(&lesson, 1.0, &mut model.zeros(), &mut Scratch::default());
        assert!(error < 1e-5, "{error}");
    }
}
