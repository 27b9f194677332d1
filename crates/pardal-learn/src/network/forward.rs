//! The forward pass. Every sum is exact, so the order in which a CPU path adds does not matter.

mod kernels;
#[cfg(test)]
mod tests;

use std::collections::TryReserveError;

use kernels::{BLOCK, Block, Pair};
use pardal_core::cpu::{Cpu, tuned};

use super::{Layer, MAX_UNIT, Network, UNIT_BITS, WEIGHT_BITS};

/// The weights in the order in which they are read, with each width padded to whole blocks.
pub(super) struct Tables {
    /// For each block of the first layer: its biases, and each input's weights.
    first: Vec<([i32; BLOCK], Vec<Block>)>,
    /// So many of those weights always add up within 16 bits.
    run: usize,
    later: Vec<Vec<Pairs>>,
    /// For each action, and then for the value, the weights of the last hidden layer's blocks.
    heads: Vec<Block>,
    head_biases: Vec<i32>,
    last_blocks: usize,
}

/// One block of a later layer.
struct Pairs {
    biases: [i32; BLOCK],
    /// For each two inputs, the two weights of each output in turn.
    weights: Vec<[Block; 2]>,
}

fn blocks(width: usize) -> usize {
    width.div_ceil(BLOCK)
}

impl Layer<i16> {
    /// 0 in the padding.
    fn weight(&self, output: usize, input: usize) -> i16 {
        let is_inside = output < self.outputs() && input < self.inputs();
        match is_inside {
            true => self.weights[output * self.inputs() + input],
            false => 0,
        }
    }

    /// The biases of a block, with half of what the sum's `dropped` bits hold, so that it rounds.
    fn block_biases(&self, block: usize, raised: u32, dropped: u32) -> [i32; BLOCK] {
        std::array::from_fn(|lane| {
            let bias = self.biases.get(block * BLOCK + lane).copied();
            (i32::from(bias.unwrap_or(0)) << raised) + (1 << dropped >> 1)
        })
    }
}

impl Tables {
    pub(super) fn new(layers: &[Layer<i16>]) -> Tables {
        let [first, later @ .., policy, value] = layers else {
            unreachable!("a network has a hidden layer");
        };
        let first_block = |block| {
            let row = |input| Block::from_fn(|lane| first.weight(block * BLOCK + lane, input));
            let biases = first.block_biases(block, 0, WEIGHT_BITS - UNIT_BITS);
            (biases, (0..first.inputs()).map(row).collect())
        };
        let later_block = |layer: &Layer<i16>, block| {
            let weight = |pair, at| layer.weight(block * BLOCK + at / 2, 2 * pair + at % 2);
            let row = |pair| [0, BLOCK].map(|half| Block::from_fn(|at| weight(pair, half + at)));
            Pairs {
                biases: layer.block_biases(block, UNIT_BITS, WEIGHT_BITS),
                weights: (0..blocks(layer.inputs()) * BLOCK / 2).map(row).collect(),
            }
        };
        let last_blocks = blocks(policy.inputs());
        let (mut heads, mut head_biases) = (Vec::new(), Vec::new());
        for head in [policy, value] {
            for (output, &bias) in head.biases.iter().enumerate() {
                let row = |block| Block::from_fn(|lane| head.weight(output, block * BLOCK + lane));
                heads.extend((0..last_blocks).map(row));
                head_biases.push(i32::from(bias) << UNIT_BITS);
            }
        }
        let later = later.iter().map(|layer| {
            let blocks = 0..blocks(layer.outputs());
            blocks.map(|block| later_block(layer, block)).collect()
        });
        let largest = first
            .weights
            .iter()
            .map(|weight| weight.unsigned_abs())
            .fold(1, u16::max);
        Tables {
            run: (i16::MAX as u16 / largest).max(1).into(),
            first: (0..blocks(first.outputs())).map(first_block).collect(),
            later: later.collect(),
            heads,
            head_biases,
            last_blocks,
        }
    }

    #[inline(always)]
    fn head(&self, cpu: Cpu, output: usize, units: &[Block]) -> f32 {
        let weights = &self.heads[output * units.len()..][..units.len()];
        let sum = self.head_biases[output] + kernels::dot(cpu, weights, units);
        sum as f32 / (1 << (WEIGHT_BITS + UNIT_BITS)) as f32
    }

    #[inline(always)]
    fn logits(&self, cpu: Cpu, actions: &[u16], units: &[Block], logits: &mut [f32]) {
        for (logit, &action) in logits.iter_mut().zip(actions) {
            *logit = self.head(cpu, action.into(), units);
        }
    }
}

#[inline(always)]
fn activate(sums: [i32; BLOCK], dropped: u32) -> Block {
    let mut units = Block([0; BLOCK]);
    for (unit, sum) in units.0.iter_mut().zip(sums) {
        *unit = (sum >> dropped).clamp(0, MAX_UNIT) as i16;
    }
    units
}

/// Runs a network, and remembers its last hidden layer for each position until it is cleared. So
/// the policy is worked out only where a search comes to need it.
#[derive(Default)]
pub(crate) struct Thinker {
    remembered: Vec<Block>,
    units: [Vec<Block>; 2],
    /// The pairs of units that are not both 0, each with its place.
    active: Vec<Pair>,
}

impl Thinker {
    /// Forgets every position.
    pub(crate) fn clear(&mut self) {
        self.remembered.clear();
    }

    /// Takes the memory to remember one more position.
    pub(crate) fn make_room(&mut self, network: &Network) -> Result<(), TryReserveError> {
        self.remembered.try_reserve(network.tables.last_blocks)
    }

    /// Forgets the position with this number, and those after it.
    pub(crate) fn forget(&mut self, memory: usize) {
        self.remembered.truncate(memory);
    }

    /// The value, from -1 to 1, of the position with these inputs set, and a number for
    /// [`logits`](Thinker::logits). The input of an action is its number plus the observation's size.
    ///
    /// # Panics
    /// If the network has no such input.
    pub(crate) fn value(&mut self, network: &Network, inputs: &[u16]) -> (f32, usize) {
        let (tables, memory) = (&network.tables, self.remembered.len());
        let value = tuned(
            #[inline(always)]
            |cpu| {
                let [units, next] = &mut self.units;
                units.clear();
                for (biases, rows) in &tables.first {
                    let sums = kernels::add_rows(biases, rows, inputs, tables.run);
                    units.push(activate(sums, WEIGHT_BITS - UNIT_BITS));
                }
                for layer in &tables.later {
                    let active = kernels::active_pairs(units, &mut self.active);
                    next.clear();
                    for Pairs { biases, weights } in layer {
                        let sums = kernels::add_pairs(cpu, biases, weights, active);
                        next.push(activate(sums, WEIGHT_BITS));
                    }
                    std::mem::swap(units, next);
                }
                self.remembered.extend_from_slice(units);
                tables.head(cpu, tables.head_biases.len() - 1, units)
            },
        );
        (libm::tanhf(value), memory)
    }

    /// Appends the logit of each of these actions, in the position that was given this number.
    ///
    /// # Panics
    /// If the network has no such action, or the position is forgotten.
    pub(crate) fn logits(
        &self,
        network: &Network,
        memory: usize,
        actions: &[u16],
        logits: &mut Vec<f32>,
    ) {
        let tables = &network.tables;
        let units = &self.remembered[memory..][..tables.last_blocks];
        let first = logits.len();
        logits.resize(first + actions.len(), 0.0);
        let logits = &mut logits[first..];
        tuned(
            #[inline(always)]
            |cpu| match *units {
                // A copy of one block stays in registers.
                [block] => tables.logits(cpu, actions, &[block], logits),
                _ => tables.logits(cpu, actions, units, logits),
            },
        );
    }
}
