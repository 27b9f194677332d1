//! The stages in which a hunt is solved, what they cost, and the limits on that.

use pardal_core::SolveError;
use pardal_leopards::Rules;

use super::cube::{LOW_AXES, MOST_AXES};
use super::space::{Layer, Space};
use super::subsets::choose;

/// A game with more arrangements than this keeps no distances during the drops. It decides the
/// games of `perfect`, so it never changes.
const MOST_WITH_DISTANCES: u128 = 1 << 30;

const MOST_SETS_OF_THE_FEW: u64 = 1_000_000;
const MOST_GIGABYTES: f64 = 6.0;
const MOST_CPU_MINUTES: f64 = 60.0;

/// A build that takes longer than this is stored.
const QUICK_SECONDS: f64 = 2.0;

// CPU seconds on a modest core, for each position with the many on turn or, with cubes, each word.
// The last two are for each slide that the few would have on an empty board.
const SLIDING_SECONDS: f64 = 130e-9;
const FORWARD_SECONDS: f64 = 9e-9;
const CUBE_SECONDS: f64 = 10e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Both sides slide, so positions recur: work back from those that are decided.
    Sliding,
    /// A side drops, so each position takes its value from those that follow.
    Forward,
    /// The same for many positions at once, with winners only.
    Cubes,
}

/// Solves some layers with the few on turn, and then those with the many that lead to them. Only
/// the latter are kept.
#[derive(Debug)]
pub(super) struct Stage {
    pub(super) method: Method,
    pub(super) few: Vec<Layer>,
    pub(super) many: Vec<Layer>,
    pub(super) seconds: f64,
    pub(super) memory: f64,
    /// Before compression.
    pub(super) bytes: f64,
}

pub(super) struct Plan {
    pub(super) space: Space,
    pub(super) stages: Vec<Stage>,
    /// How many stages, from the first, come after the drops.
    pub(super) sliding: usize,
    pub(super) arrangements: u128,
    pub(super) keeps_distances: bool,
    pub(super) is_stored: bool,
}

/// The layers with all the few on the board and so many in hand.
fn layers(rules: &Rules, in_hand: u32) -> Vec<Layer> {
    let most = (rules.captures_to_win.unwrap_or(1) - 1).min(rules.many.pieces() - in_hand);
    let few = rules.few.pieces();
    Vec::from_iter((0..=most).map(|captured| Layer {
        few,
        in_hand,
        captured,
    }))
}

/// The positions with all the few on the board and either side on turn, reachable or not.
fn arrangements(rules: &Rules) -> u128 {
    let (points, few) = (rules.points.len() as u32, rules.few.pieces());
    let layers = (0..=rules.many.hand).flat_map(|in_hand| layers(rules, in_hand));
    let sizes = layers.map(|layer| rules.many.pieces() - layer.in_hand - layer.captured);
    let of_the_many: u128 = sizes
        .map(|size| u128::from(choose(points - few, size)))
        .sum();
    2 * u128::from(choose(points, few)) * of_the_many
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

impl Plan {
    /// The plan for the game called `label`, or a refusal with its size.
    pub(super) fn new(rules: &Rules, label: &str) -> Result<Plan, SolveError> {
        let arrangements = arrangements(rules);
        let refuse = |reason: String| {
            let size = in_words(arrangements);
            Err(SolveError::Refused(format!(
                "`{label}` is too large to solve: it has {size} arrangements, {reason}"
            )))
        };
        let numbers = rules.few.start.count_ones()..=rules.few.pieces();
        if numbers
            .into_iter()
            .any(|few| choose(rules.points.len() as u32, few) > MOST_SETS_OF_THE_FEW)
        {
            let limit = in_words(MOST_SETS_OF_THE_FEW.into());
            return refuse(format!(
                "and the few can stand in more than the limit of {limit} ways"
            ));
        }
        let plan = Plan::of(rules, arrangements <= MOST_WITH_DISTANCES);
        let gigabytes = plan
            .stages
            .iter()
            .map(|stage| stage.memory)
            .fold(0.0, f64::max)
            / 1e9;
        let minutes = plan.seconds() / 60.0;
        if gigabytes > MOST_GIGABYTES {
            refuse(format!(
                "which would take {gigabytes:.1} GB of memory; the limit is {MOST_GIGABYTES} GB"
            ))
        } else if minutes > MOST_CPU_MINUTES {
            refuse(format!(
                "which would take {minutes:.0} CPU-minutes; the limit is {MOST_CPU_MINUTES}"
            ))
        } else {
            Ok(plan)
        }
    }

    pub(super) fn of(rules: &Rules, keeps_distances: bool) -> Plan {
        let mut plan = Plan {
            space: Space::new(rules),
            stages: Vec::new(),
            sliding: 0,
            arrangements: arrangements(rules),
            keeps_distances,
            is_stored: false,
        };
        for layer in layers(rules, 0).into_iter().rev() {
            plan.add_sliding(layer);
        }
        plan.sliding = plan.stages.len();
        // The last of these keeps nothing, and is there for the counts.
        for in_hand in (0..=rules.many.hand).filter(|_| rules.many.hand > 0) {
            let mut many = Vec::new();
            if in_hand < rules.many.hand {
                many = layers(rules, in_hand + 1);
            }
            plan.add_drops(layers(rules, in_hand), many);
        }
        // While the few drop, the sides alternate and nothing is captured.
        let has_begun = 1 - rules.few.side.index() as u32;
        for dropped in (has_begun..rules.few.hand).rev() {
            let [before, after] = [0, 1].map(|more| Layer {
                few: rules.few.start.count_ones() + dropped,
                in_hand: rules.many.hand.saturating_sub(dropped - has_begun + more),
                captured: 0,
            });
            plan.add_drops(vec![after], vec![before]);
        }
        plan.is_stored = plan.seconds() > QUICK_SECONDS;
        plan
    }

    fn seconds(&self) -> f64 {
        self.stages.iter().map(|stage| stage.seconds).sum()
    }

    fn positions(&self, layers: &[Layer]) -> f64 {
        let space = &self.space;
        let of = |&layer: &Layer| space.classes(layer).len() as f64 * space.width(layer) as f64;
        layers.iter().map(of).sum()
    }

    /// The layers that one turn of the few can lead to from `layer`, by the pieces that it captures.
    pub(super) fn after(&self, layer: Layer) -> Vec<Layer> {
        let rules = &self.space.rules;
        if layer.few < rules.few.pieces() {
            return vec![Layer {
                few: layer.few + 1,
                ..layer
            }];
        }
        let reach = if rules.chains { usize::MAX } else { 2 };
        let later = layers(rules, layer.in_hand)
            .into_iter()
            .skip(layer.captured as usize);
        later.take(reach).collect()
    }

    fn add_sliding(&mut self, layer: Layer) {
        let (positions, later) = (
            self.positions(&[layer]),
            self.positions(&self.after(layer)[1..]),
        );
        self.stages.push(Stage {
            method: Method::Sliding,
            few: vec![layer],
            many: vec![layer],
            seconds: SLIDING_SECONDS * positions,
            // Two values and a place in a queue for each position, and the list of the many's sets.
            memory: 8.0 * positions + 2.0 * later + 8.0 * self.space.width(layer) as f64,
            bytes: 2.0 * positions,
        });
    }

    fn add_drops(&mut self, few: Vec<Layer>, many: Vec<Layer>) {
        let (space, kept) = (&self.space, self.positions(&many));
        let (axes, classes) = (space.axes(few[0]), space.classes(few[0]).len() as f64);
        let read = self
            .positions(&few)
            .max(self.positions(&self.after(few[0])));
        let widest = few
            .iter()
            .chain(&many)
            .map(|&layer| space.width(layer) as f64)
            .sum::<f64>();
        let slides = space.rules.few.slides.len() as f64 / space.rules.points.len() as f64;
        let slides = (slides * f64::from(space.rules.few.pieces())).max(8.0);
        let mut stage = Stage {
            method: Method::Forward,
            seconds: FORWARD_SECONDS * slides * read,
            memory: 2.0 * read + 12.0 * widest,
            bytes: 2.0 * kept,
            few,
            many,
        };
        let words = classes * 2f64.powi(axes as i32 - LOW_AXES as i32);
        let fits_cubes = !self.keeps_distances
            && stage.few[0].few == space.rules.few.pieces()
            && (LOW_AXES..=MOST_AXES).contains(&axes);
        if fits_cubes && CUBE_SECONDS * slides * words < stage.seconds {
            (stage.method, stage.seconds) = (Method::Cubes, CUBE_SECONDS * slides * words);
            (stage.memory, stage.bytes) = (16.0 * words * (1.0 + 4.0 / classes), kept / 4.0);
        }
        self.stages.push(stage);
    }

    /// The stage that keeps a layer with the many on turn, and the layer's place in it.
    pub(super) fn home(&self, layer: Layer) -> (usize, usize) {
        let rules = &self.space.rules;
        match (rules.few.pieces() - layer.few, layer.in_hand as usize) {
            (0, 0) => (self.sliding - 1 - layer.captured as usize, 0),
            (0, in_hand) => (self.sliding + in_hand - 1, layer.captured as usize),
            (missing, _) => {
                let of_the_many = rules.many.hand + rules.many.hand.min(1);
                (self.sliding + (of_the_many + missing - 1) as usize, 0)
            }
        }
    }

    /// The most plies that can pass before both hands are empty.
    pub(super) fn drop_plies(&self) -> u32 {
        let rules = &self.space.rules;
        let parties = [&rules.few, &rules.many];
        let ends =
            parties.map(|party| (2 * party.hand + party.side.index() as u32).saturating_sub(1));
        // A chain takes at most one ply more than a single move for each piece that it captures.
        let in_chains = rules.captures_to_win.filter(|_| rules.chains).unwrap_or(0);
        ends[0].max(ends[1]) + in_chains
    }
}
