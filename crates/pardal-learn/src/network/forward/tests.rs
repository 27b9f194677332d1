//! Forcing a CPU path changes the whole process, so this test has a program to itself.

use pardal_core::{GameHandle, Rng, cpu};
use pardal_leopards::{Hunt, Variant};

use super::Thinker;
use crate::{Layer, Network};

/// The logits and then the value before its `tanh`, by the arithmetic that the manual gives.
fn plain(layers: &[Layer], inputs: &[u16]) -> Vec<f32> {
    let whole = |number: f32| (number * 2048.0) as i64;
    let sums = |layer: &Layer, units: &[i64]| {
        let rows = layer.weights.chunks(units.len()).zip(&layer.biases);
        Vec::from_iter(rows.map(|(row, &bias)| {
            let products = row
                .iter()
                .zip(units)
                .map(|(&weight, unit)| whole(weight) * unit);
            256 * whole(bias) + products.sum::<i64>()
        }))
    };
    let mut units = vec![0; layers[0].weights.len() / layers[0].biases.len()];
    inputs
        .iter()
        .for_each(|&input| units[usize::from(input)] = 256);
    let (hidden, heads) = layers.split_at(layers.len() - 2);
    for layer in hidden {
        let unit = |sum: i64| (sum + 1024).div_euclid(2048).clamp(0, 4095);
        units = sums(layer, &units).into_iter().map(unit).collect();
    }
    let outputs = heads.iter().flat_map(|head| sums(head, &units));
    outputs.map(|sum| sum as f32 / (2048.0 * 256.0)).collect()
}

#[test]
fn every_cpu_path_gives_the_plain_numbers() {
    let game = GameHandle::new("hunt", Hunt::standard(Variant::Large), None);
    let (actions, mut rng) = (game.actions(), Rng::new(1));
    let all = game.observation_size() + actions;
    // The large weights fill some units to their limit.
    for (widths, size) in [
        (&[1][..], 1.0),
        (&[64, 65], 0.3),
        (&[130, 7, 200], 0.3),
        (&[30, 30], 8.0),
    ] {
        let (mut layers, mut inputs) = (Vec::new(), all);
        for (index, &outputs) in widths.iter().chain(&[actions, 1]).enumerate() {
            let mut numbers = |count| {
                (0..count)
                    .map(|_| size * (2.0 * rng.fraction() as f32 - 1.0) * 0.8)
                    .collect()
            };
            layers.push(Layer::new(numbers(outputs * inputs), numbers(outputs)));
            inputs = if index < widths.len() {
                outputs
            } else {
                inputs
            };
        }
        let network = Network::from_floats(&game, &layers).unwrap();
        for _ in 0..40 {
            let inputs = Vec::from_iter((0..all as u16).filter(|_| rng.below(4) == 0));
            let mut expected = plain(&network.to_floats(), &inputs);
            let expected_value = libm::tanhf(expected.pop().unwrap());
            for path in cpu::Path::available() {
                cpu::force(path).unwrap();
                let (mut thinker, mut logits) = (Thinker::default(), Vec::new());
                let (value, memory) = thinker.value(&network, &inputs);
                thinker.value(&network, &[0]);
                thinker.logits(
                    &network,
                    memory,
                    &Vec::from_iter(0..actions as u16),
                    &mut logits,
                );
                assert_eq!(
                    (value, &logits),
                    (expected_value, &expected),
                    "{path} {widths:?}"
                );
            }
        }
    }
}
