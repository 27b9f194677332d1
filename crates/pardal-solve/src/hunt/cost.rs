//! What solving a hunt is expected to cost, and the limits on that.
//!
//! An estimate comes from the rules alone, so that every machine stores and refuses the same games.

use std::ops::Range;

use pardal_leopards::Rules;

use super::cube::LOW_AXES;
use super::plan::Plan;
use super::space::{Layer, Space};
use super::subsets::choose;
use super::turns;

const MOST_SETS_OF_THE_FEW: u64 = 1_000_000;
const MOST_GIGABYTES: f64 = 6.0;
const MOST_CPU_MINUTES: f64 = 60.0;

// CPU seconds on a modest core, for each slide of each position or, with cubes, of each word.
const SLIDING_SECONDS: f64 = 8.5e-9;
const FORWARD_SECONDS: f64 = 9e-9;
const CUBE_SECONDS: f64 = 10e-9;

// With fewer slides than these, the work for each position is most of the cost.
const LEAST_SLIDES_OF_THE_MANY: f64 = 15.0;
const LEAST_SLIDES_OF_THE_FEW: f64 = 8.0;

/// A chain is open in few positions, so looking for them costs this share of a slide.
const SLIDES_PER_CHAIN: f64 = 0.05;

// For each turn in the list of a class, however few its positions are.
const TURN_SECONDS: f64 = 0.3e-6;
const SLIDING_TURN_SECONDS: f64 = 5e-6;
const TURN_BYTES: f64 = 150.0;
const DECLINED_JUMP_BYTES: f64 = 16.0;

/// For each set of the few: itself, its frame and, on a board with no symmetry, its class.
const SET_BYTES: usize = 64;

/// Builds have taken from this share of their estimate to this multiple: a drawn position costs far
/// less than a decided one, which only the build tells apart, and machines differ.
const SPREAD: [f64; 2] = [0.5, 3.0];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub(super) seconds: f64,
    pub(super) memory: f64,
    /// The most that a thread adds to the memory in use while it works on one class.
    pub(super) class_memory: f64,
    /// Before compression.
    bytes: f64,
}

impl Cost {
    /// The cost of this work and then that.
    pub(super) fn then(self, next: Cost) -> Cost {
        Cost {
            seconds: self.seconds + next.seconds,
            memory: self.memory.max(next.memory),
            class_memory: self.class_memory.max(next.class_memory),
            bytes: self.bytes + next.bytes,
        }
    }

    /// The limit that it passes, as the end of a sentence.
    pub(super) fn excess(self) -> Option<String> {
        let (gigabytes, minutes) = (self.memory / 1e9, self.seconds / 60.0);
        if gigabytes > MOST_GIGABYTES {
            Some(format!(
                "which would take {gigabytes:.1} GB of memory; the limit is {MOST_GIGABYTES} GB"
            ))
        } else {
            (minutes > MOST_CPU_MINUTES).then(|| {
                format!(
                    "which would take {minutes:.0} CPU-minutes; the limit is {MOST_CPU_MINUTES}"
                )
            })
        }
    }
}

/// The same for the limit that must hold before the few's sets are even listed.
pub(super) fn excess_of_the_few(rules: &Rules) -> Option<String> {
    let mut numbers = rules.few.start.count_ones()..=rules.few.pieces();
    let is_past = numbers.any(|few| choose(rules.points.len() as u32, few) > MOST_SETS_OF_THE_FEW);
    let limit = in_words(MOST_SETS_OF_THE_FEW.into());
    is_past.then(|| format!("and the few can stand in more than the limit of {limit} ways"))
}

/// The memory for listing the few's sets, which comes before any estimate; 0 if they are too many.
pub(super) fn memory_of_the_few(rules: &Rules) -> usize {
    let numbers = rules.few.start.count_ones()..=rules.few.pieces();
    let sets = numbers.map(|few| choose(rules.points.len() as u32, few) as usize);
    excess_of_the_few(rules).map_or_else(|| SET_BYTES * sets.sum::<usize>(), |_| 0)
}

/// Gives the cost of a stage by each method. `later` has the layers that the few's turns lead to.
pub(super) struct Estimator<'a> {
    space: &'a Space,
    /// The few's, on an empty board.
    slides: f64,
    /// Theirs too, by the number of jumps.
    chains: Vec<f64>,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(space: &'a Space) -> Estimator<'a> {
        let few = &space.rules.few;
        let slides = few.slides.len() as f64 / space.rules.points.len() as f64;
        Estimator {
            space,
            slides: (slides * f64::from(few.pieces())).max(LEAST_SLIDES_OF_THE_FEW),
            chains: turns::estimate_chains(space),
        }
    }

    pub(super) fn sliding(&self, layer: Layer, later: &[Layer]) -> Cost {
        let (space, rules) = (self.space, &self.space.rules);
        let (positions, classes) = (self.positions(&[layer]), self.classes(layer));
        let [points, many] = [rules.points.len() as u32, space.size(layer)].map(f64::from);
        let open = many / points * (f64::from(space.axes(layer)) - many) / (points - 1.0);
        let slides = (open * rules.many.slides.len() as f64).max(LEAST_SLIDES_OF_THE_MANY);
        let chains = self.chains(&[layer]);
        let declined = if rules.must_capture { self.slides } else { 0.0 };
        let lists = classes * self.slides * (TURN_BYTES + DECLINED_JUMP_BYTES * declined);
        Cost {
            seconds: positions
                * (SLIDING_SECONDS * slides + FORWARD_SECONDS * SLIDES_PER_CHAIN * chains)
                + classes * (SLIDING_TURN_SECONDS * self.slides + TURN_SECONDS * chains),
            // Two values and a place in a queue for each position, and the list of the many's sets.
            memory: 8.0 * (positions + space.width(layer) as f64)
                + 2.0 * self.positions(later)
                + lists
                + TURN_BYTES * chains,
            class_memory: 8.0 * space.width(layer) as f64
                + (2.0 * self.positions(later) + lists) / classes
                + TURN_BYTES * chains,
            bytes: 2.0 * positions,
        }
    }

    pub(super) fn forward(&self, few: &[Layer], many: &[Layer], later: &[Layer]) -> Cost {
        let read = self.positions(few).max(self.positions(later));
        let widths = few
            .iter()
            .chain(many)
            .map(|&it| self.space.width(it) as f64);
        let lists = 12.0 * widths.sum::<f64>();
        let cost = Cost {
            seconds: FORWARD_SECONDS * read,
            memory: 2.0 * read + lists,
            class_memory: 2.0 * read / self.classes(few[0]) + lists,
            bytes: 2.0 * self.positions(many),
        };
        self.for_each_turn(few, cost)
    }

    pub(super) fn cubes(&self, few: &[Layer], many: &[Layer]) -> Cost {
        let classes = self.classes(few[0]);
        let words = classes * 2f64.powi(self.space.axes(few[0]) as i32 - LOW_AXES as i32);
        let cost = Cost {
            seconds: CUBE_SECONDS * words,
            memory: 16.0 * words * (1.0 + 4.0 / classes),
            class_memory: 16.0 * words * 4.0 / classes,
            bytes: self.positions(many) / 4.0,
        };
        self.for_each_turn(few, cost)
    }

    /// The cost of a stage of the drops, from one whose time is that of a single slide.
    fn for_each_turn(&self, few: &[Layer], cost: Cost) -> Cost {
        let chains = self.chains(few);
        Cost {
            seconds: cost.seconds * (self.slides + SLIDES_PER_CHAIN * chains)
                + TURN_SECONDS * self.classes(few[0]) * (self.slides + chains),
            memory: cost.memory + TURN_BYTES * chains,
            class_memory: cost.class_memory + TURN_BYTES * chains,
            ..cost
        }
    }

    /// The chains of two jumps or more that are tried in an average position of these layers.
    fn chains(&self, layers: &[Layer]) -> f64 {
        let to_win = self.space.rules.captures_to_win.unwrap_or(0);
        let tries = |&layer: &Layer| {
            let longest = (self.space.size(layer)).min(to_win.saturating_sub(layer.captured));
            let chains = self.chains.iter().take(longest as usize).skip(1);
            chains.sum::<f64>() * self.positions(&[layer])
        };
        layers.iter().map(tries).sum::<f64>() / self.positions(layers)
    }

    fn classes(&self, layer: Layer) -> f64 {
        self.space.classes(layer).len() as f64
    }

    fn positions(&self, layers: &[Layer]) -> f64 {
        let of = |&layer: &Layer| self.classes(layer) * self.space.width(layer) as f64;
        layers.iter().map(of).sum()
    }
}

/// What building these stages of the game called `label` will take.
pub(super) fn in_a_sentence(
    plan: &Plan,
    label: &str,
    stages: Range<usize>,
    threads: usize,
) -> String {
    let rest = if stages.start > 0 { "the rest of " } else { "" };
    let classes = plan.space.classes(plan.stages[stages.start].few[0]).len();
    let cost = plan.cost(stages);
    let [least, most] = SPREAD.map(|factor| factor * cost.seconds / threads.min(classes) as f64);
    let (seconds, unit) = match most < 150.0 {
        true => (1.0, "s"),
        false => (60.0, "minutes"),
    };
    let least = (least / seconds).round().max(1.0);
    let most = (most / seconds).round().max(least + 1.0);
    let [memory, disk] =
        [cost.memory, cost.bytes].map(|bytes| (bytes / 1e8).ceil().max(1.0) / 10.0);
    format!(
        "Solving {rest}{label} ({} arrangements) will take about {least} to {most} {unit}, \
         {memory:.1} GB of memory and at most {disk:.1} GB of disk.",
        in_words(plan.arrangements),
    )
}

/// A large number in words, such as `33 billion`.
pub(super) fn in_words(count: u128) -> String {
    let units = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match units.iter().find(|(unit, _)| count as f64 >= *unit) {
        None => count.to_string(),
        Some((unit, word)) => {
            let digits = usize::from((count as f64) < 10.0 * unit);
            format!("{:.digits$} {word}", count as f64 / unit)
        }
    }
}
