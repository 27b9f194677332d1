//! The stages in which a hunt is solved.

use std::ops::Range;

use pardal_core::{Error, Seed};
use pardal_leopards::Rules;

use super::cost::{self, Cost, Estimator};
use super::cube::{LOW_AXES, MOST_AXES};
use super::space::{Layer, Space};
use super::subsets::choose;

/// A game with more arrangements than this keeps no distances during the drops. It decides the
/// games of `perfect`, so it never changes.
const MOST_WITH_DISTANCES: u128 = 1 << 30;

/// A build that takes longer than this is stored.
const QUICK_SECONDS: f64 = 2.0;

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
    pub(super) cost: Cost,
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

/// The layers that one turn of the few can lead to from `layer`, by the pieces that it captures.
pub(super) fn after(rules: &Rules, layer: Layer) -> Vec<Layer> {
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

/// For each stage of the drops, from the last, its layers with the few on turn and with the many.
fn drops(rules: &Rules) -> Vec<[Vec<Layer>; 2]> {
    let mut stages = Vec::new();
    // The last of these keeps nothing, and is there for the counts.
    for in_hand in (0..=rules.many.hand).filter(|_| rules.many.hand > 0) {
        let mut many = Vec::new();
        if in_hand < rules.many.hand {
            many = layers(rules, in_hand + 1);
        }
        stages.push([layers(rules, in_hand), many]);
    }
    // While the few drop, the sides alternate and nothing is captured.
    let has_begun = 1 - rules.few.side.index() as u32;
    for dropped in (has_begun..rules.few.hand).rev() {
        let [before, after] = [0, 1].map(|more| Layer {
            few: rules.few.start.count_ones() + dropped,
            in_hand: rules.many.hand.saturating_sub(dropped - has_begun + more),
            captured: 0,
        });
        stages.push([vec![after], vec![before]]);
    }
    stages
}

impl Plan {
    /// The plan for the game called `label`, or a refusal with its size.
    pub(super) fn new(rules: &Rules, label: &str) -> Result<Plan, Error> {
        let arrangements = arrangements(rules);
        let within = |excess: Option<String>| match excess {
            None => Ok(()),
            Some(excess) => Err(Error::unsolvable(format!(
                "`{label}` is too large to solve: it has {} arrangements, {excess}",
                cost::in_words(arrangements)
            ))),
        };
        within(cost::excess_of_the_few(rules))?;
        let plan = Plan::of(rules, arrangements <= MOST_WITH_DISTANCES);
        within(plan.cost(0..plan.stages.len()).excess())?;
        Ok(plan)
    }

    pub(super) fn of(rules: &Rules, keeps_distances: bool) -> Plan {
        let space = Space::new(rules);
        let estimator = Estimator::new(&space);
        let mut stages = Vec::from_iter(layers(rules, 0).into_iter().rev().map(|layer| Stage {
            method: Method::Sliding,
            few: vec![layer],
            many: vec![layer],
            cost: estimator.sliding(layer, &after(rules, layer)[1..]),
        }));
        let sliding = stages.len();
        for [few, many] in drops(rules) {
            let forward = estimator.forward(&few, &many, &after(rules, few[0]));
            let cubes = estimator.cubes(&few, &many);
            let fits_cubes = !keeps_distances
                && few[0].few == rules.few.pieces()
                && (LOW_AXES..=MOST_AXES).contains(&space.axes(few[0]));
            let (method, cost) = match fits_cubes && cubes.seconds < forward.seconds {
                true => (Method::Cubes, cubes),
                false => (Method::Forward, forward),
            };
            stages.push(Stage {
                method,
                few,
                many,
                cost,
            });
        }
        let mut plan = Plan {
            space,
            stages,
            sliding,
            arrangements: arrangements(rules),
            keeps_distances,
            is_stored: false,
        };
        plan.is_stored = plan.cost(0..plan.stages.len()).seconds > QUICK_SECONDS;
        plan
    }

    pub(super) fn cost(&self, stages: Range<usize>) -> Cost {
        let costs = self.stages[stages].iter().map(|stage| stage.cost);
        costs.fold(Cost::default(), Cost::then)
    }

    /// Covers all that decides a table's content. If it changes, users build their tables anew.
    pub(super) fn digest(&self) -> u64 {
        let rules = &self.space.rules;
        let parties =
            [&rules.few, &rules.many].map(|party| (&party.slides, party.goal, party.pieces()));
        let capturing = (
            &rules.jumps,
            rules.chains,
            rules.must_capture,
            rules.captures_to_win,
        );
        let mut parts = vec![format!("{} {parties:?} {capturing:?}", rules.points.len())];
        let layout = |stage: &Stage| format!("{:?} {:?} {:?}", stage.method, stage.few, stage.many);
        parts.extend(self.stages.iter().map(layout));
        let [digest] = Seed::new(0, &Vec::from_iter(parts.iter().map(String::as_str))).words(0);
        digest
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
