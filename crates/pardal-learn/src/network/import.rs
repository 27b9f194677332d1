//! Weights that were trained elsewhere, with no limit to what a unit gives.
//!
//! A ReLU passes a positive factor through. So a unit can be made smaller, and the weights that
//! read it larger, and the network says what it said before.

use pardal_core::{Error, GameHandle, Result, Rng};

use super::{Layer, Network, Thinker, UNIT_CAP};
use crate::refuse;
use crate::search::softmax;

/// The units are watched in so many positions. A bound that held for all inputs would be hundreds
/// of times what a deep unit ever gives, and leave it no precision.
const POSITIONS: usize = 10_000;
/// The most that a unit may give in them, which leaves room for other positions.
const HIGHEST: f32 = UNIT_CAP / 2.0;
/// How far the integers may be from the floats on average, in the policy and in the value.
const MOST_ERROR: f32 = 0.02;

impl Network {
    /// As [`from_floats`](Network::from_floats), but it scales down the units that would meet the
    /// cap of play, and refuses weights that then say something else than the floats.
    /// `is_symmetric` lets its agent see the board through any symmetry.
    pub fn import(game: &GameHandle, layers: &[Layer], is_symmetric: bool) -> Result<Network> {
        Network::from_floats(game, layers)?;
        let positions = random_positions(game);
        let mut highest = Vec::from_iter(layers.iter().map(|layer| vec![HIGHEST; layer.outputs()]));
        highest.truncate(layers.len() - 2);
        let opinions = Vec::from_iter(positions.iter().map(|position| {
            let units = hidden_units(layers, position);
            for (most, &unit) in highest.iter_mut().flatten().zip(units.iter().flatten()) {
                *most = most.max(unit);
            }
            Opinion::of_floats(layers, &units[units.len() - 1], position)
        }));
        let network = Network::from_floats(game, &scaled(layers, &highest)).map_err(|error| {
            let most = highest.iter().flatten().copied().fold(0.0, f32::max);
            Error::input(format!(
                "a hidden unit gives up to {most:.0}, and play needs less than 16; but once it is scaled down, {error}"
            ))
        })?;
        let errors = (positions.iter().zip(opinions))
            .map(|(position, opinion)| opinion.distance(&Opinion::of(&network, position)));
        let error = errors.sum::<f32>() / POSITIONS as f32;
        if error > MOST_ERROR {
            return refuse(format!(
                "rounded to steps of 1/2048, these weights give a policy or a value that is off by {error:.2} on average; train them with weight decay, so that they are of like sizes"
            ));
        }
        Ok(Network {
            is_symmetric,
            ..network
        })
    }
}

struct Position {
    /// Those that are 1.
    inputs: Vec<u16>,
    legal_actions: Vec<u16>,
}

/// The unfinished positions of seeded random games.
fn random_positions(game: &GameHandle) -> Vec<Position> {
    let (mut board, mut rng) = (game.board(), Rng::new(1));
    let mut entries = vec![0.0; game.observation_size()];
    let next = || {
        if board.outcome().is_some() {
            board.rewind(0);
        }
        let mut actions = Vec::new();
        board.legal_actions(&mut actions);
        board.observe(board.turn(), &mut entries);
        let seen = (0..entries.len()).filter(|&entry| entries[entry] > 0.0);
        let inputs = seen.chain(actions.iter().map(|action| entries.len() + action));
        board.play_random(&mut rng).then(|| Position {
            inputs: inputs.map(|input| input as u16).collect(),
            legal_actions: actions.iter().map(|&action| action as u16).collect(),
        })
    };
    std::iter::from_fn(next).take(POSITIONS).collect()
}

impl Layer {
    fn output(&self, output: usize, units: &[f32]) -> f32 {
        let row = &self.weights[output * units.len()..][..units.len()];
        let products = row.iter().zip(units).map(|(weight, unit)| weight * unit);
        self.biases[output] + products.sum::<f32>()
    }
}

/// What each hidden layer gives, in floats.
fn hidden_units(layers: &[Layer], position: &Position) -> Vec<Vec<f32>> {
    let first = layers[0].rows().zip(&layers[0].biases).map(|(row, bias)| {
        let weights = position.inputs.iter().map(|&input| row[usize::from(input)]);
        (bias + weights.sum::<f32>()).max(0.0)
    });
    let mut all = vec![Vec::from_iter(first)];
    for layer in &layers[1..layers.len() - 2] {
        let unit = |output| layer.output(output, &all[all.len() - 1]).max(0.0);
        all.push((0..layer.outputs()).map(unit).collect());
    }
    all
}

/// The same network, in which each hidden unit gives [`HIGHEST`] where it gave its `highest`.
fn scaled(layers: &[Layer], highest: &[Vec<f32>]) -> Vec<Layer> {
    let mut layers = layers.to_vec();
    let (hidden, all) = (highest.len(), layers.len());
    for (index, highest) in highest.iter().enumerate() {
        let (inputs, layer) = (layers[index].inputs(), &mut layers[index]);
        let rows = layer.weights.chunks_mut(inputs);
        for ((row, bias), most) in rows.zip(&mut layer.biases).zip(highest) {
            (row.iter_mut().chain([bias])).for_each(|number| *number *= HIGHEST / most);
        }
        let end = if index + 1 == hidden { all } else { index + 2 };
        for reader in &mut layers[index + 1..end] {
            for (weight, most) in reader.weights.iter_mut().zip(highest.iter().cycle()) {
                *weight *= most / HIGHEST;
            }
        }
    }
    layers
}

/// What a network says of a position.
struct Opinion {
    /// For each legal action.
    policy: Vec<f32>,
    value: f32,
}

impl Opinion {
    fn of(network: &Network, position: &Position) -> Opinion {
        let (mut thinker, mut policy) = (Thinker::default(), Vec::new());
        let (value, memory) = thinker.value(network, &position.inputs);
        thinker.logits(network, memory, &position.legal_actions, &mut policy);
        softmax(&mut policy);
        Opinion { policy, value }
    }

    /// From the units of the last hidden layer.
    fn of_floats(layers: &[Layer], units: &[f32], position: &Position) -> Opinion {
        let [policy, value] = layers.last_chunk().expect("a network has two heads");
        let logit = |&action: &u16| policy.output(action.into(), units);
        let mut policy = Vec::from_iter(position.legal_actions.iter().map(logit));
        softmax(&mut policy);
        let value = libm::tanhf(value.output(0, units));
        Opinion { policy, value }
    }

    /// The share of the policy that goes to other moves, or the gap of the values if that is more.
    fn distance(&self, other: &Opinion) -> f32 {
        let gaps = (self.policy.iter().zip(&other.policy)).map(|(one, other)| (one - other).abs());
        (gaps.sum::<f32>() / 2.0).max((self.value - other.value).abs())
    }
}
