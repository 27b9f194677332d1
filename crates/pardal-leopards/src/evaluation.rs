//! What a position is worth to the few: material, their mobility, their threats, the goals and the
//! shape of the pieces.

use crate::Party;

pub(crate) const NAMES: &[&str] = &["standard", "material", "mobility", "positional"];
const MOBILITY_INDEX: usize = 2;

/// What `positional` counts along the lines, in both directions: `f` is one of the few, `m` one of
/// the many and `o` an open point.
const PATTERNS: [&str; 11] = [
    "ff", "mm", "mo", "fmf", "fmm", "mfm", "mfo", "mmm", "mmo", "ofo", "omo",
];

/// The slides of a piece that is neither cramped nor free, which count as 0.
const USUAL_SLIDES: i32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Weights {
    capture: i32,
    slide: i32,
    jump: i32,
    /// For no jump, one, and more that are open to the few: on the many's turn, and on their own.
    threats: [[i32; 3]; 2],
    /// For each of the few's pieces that can move.
    mover: i32,
    /// For each step gained towards a goal.
    progress: i32,
    pub(crate) shape: Option<Shape>,
    /// Whether the sum may pass the greatest evaluation, as with a shape or a user's weights.
    pub(crate) is_unbounded: bool,
}

/// The weights that only `positional` has.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) base: i32,
    /// For being on turn.
    pub(crate) turn: i32,
    /// For each piece that the many have in hand.
    pub(crate) hand: i32,
    /// For each open point that has only the many around it.
    pub(crate) hole: i32,
    /// In the order of [`PATTERNS`].
    pub(crate) patterns: [i32; 11],
}

const NOTHING: Weights = Weights {
    capture: 0,
    slide: 0,
    jump: 0,
    threats: [[0; 3]; 2],
    mover: 0,
    progress: 0,
    shape: None,
    is_unbounded: false,
};

const STANDARD: Weights = Weights {
    capture: 100,
    slide: 15,
    // The many can parry one threat but seldom two; on the few's turn one is nearly a capture.
    threats: [[0, 25, 70], [0, 85, 100]],
    ..NOTHING
};

const MATERIAL: Weights = Weights {
    capture: 100,
    ..NOTHING
};

const MOBILITY: Weights = Weights {
    slide: 1,
    jump: 1,
    ..NOTHING
};

/// Fitted to solved positions of `leopards-large` by the example `fit_weights`.
const POSITIONAL: Weights = Weights {
    capture: 17,
    slide: 15,
    jump: 35,
    threats: [[0, -2, 12], [0, 40, 26]],
    mover: 20,
    progress: 0,
    shape: Some(Shape {
        base: 47,
        turn: 12,
        hand: -24,
        hole: -3,
        patterns: [7, -8, -12, 21, 9, -5, -11, 3, 8, -6, 10],
    }),
    is_unbounded: true,
};

/// Fitted to `bagh-chal`, which has no goal to fit progress to.
const POSITIONAL_OF_FILES: Weights = Weights {
    capture: 85,
    slide: 4,
    jump: 51,
    threats: [[0, -19, -44], [0, 25, 19]],
    mover: 22,
    progress: 10,
    shape: Some(Shape {
        base: 5,
        turn: 20,
        hand: -7,
        hole: -24,
        patterns: [-1, -2, -5, 10, -3, -2, -6, -2, -2, -3, 8],
    }),
    is_unbounded: true,
};

/// In the order of [`NAMES`].
pub(crate) type Evaluations = [Weights; 4];

const BUILT_IN: Evaluations = [STANDARD, MATERIAL, MOBILITY, POSITIONAL];

/// The same for games from files.
const OF_FILES: Evaluations = [
    Weights {
        mover: 30,
        progress: 10,
        ..STANDARD
    },
    MATERIAL,
    MOBILITY,
    POSITIONAL_OF_FILES,
];

/// The default weights of the built-in hunts, whose sets are `u16`, or of those from files.
#[inline(always)]
pub(crate) const fn defaults<P>() -> &'static Evaluations {
    match size_of::<P>() == size_of::<u16>() {
        true => &BUILT_IN,
        false => &OF_FILES,
    }
}

/// See [`Game::scale`](pardal_core::Game::scale).
pub(crate) fn scale(evaluation: usize) -> i32 {
    if evaluation == MOBILITY_INDEX { 5 } else { 100 }
}

impl Weights {
    /// The weights by name, with that of progress only in a game that `has_goal`.
    pub(crate) fn named(&mut self, has_goal: bool) -> Vec<(&'static str, &mut i32)> {
        let [[_, threat, fork], [_, strike, strikes]] = &mut self.threats;
        let mut named = vec![
            ("capture", &mut self.capture),
            ("slide", &mut self.slide),
            ("jump", &mut self.jump),
            ("threat", threat),
            ("fork", fork),
            ("strike", strike),
            ("strikes", strikes),
            ("mover", &mut self.mover),
        ];
        named.extend(has_goal.then_some(("progress", &mut self.progress)));
        if let Some(shape) = &mut self.shape {
            named.extend([
                ("base", &mut shape.base),
                ("turn", &mut shape.turn),
                ("hand", &mut shape.hand),
                ("hole", &mut shape.hole),
            ]);
            named.extend(PATTERNS.into_iter().zip(&mut shape.patterns));
        }
        named
    }

    /// The part of the value that only a capture or a drop of the few changes.
    #[inline(always)]
    pub(crate) fn material(&self, captures: u32, few: u32) -> i32 {
        self.capture * captures as i32 - self.slide * USUAL_SLIDES * few as i32
    }

    /// The part that comes from the few's slides and jumps, and their pieces that have any.
    #[inline(always)]
    pub(crate) fn freedom(
        &self,
        slides: u32,
        jumps: u32,
        movers: impl FnOnce() -> u32,
        fews_turn: bool,
    ) -> i32 {
        let movers = if self.mover == 0 { 0 } else { movers() };
        self.slide * slides as i32
            + self.jump * jumps as i32
            + self.threats[usize::from(fews_turn)][jumps.min(2) as usize]
            + self.mover * movers as i32
    }

    #[inline(always)]
    pub(crate) fn progress(&self, steps: i32) -> i32 {
        self.progress * steps
    }
}

/// How near a side is to its goal: by the slides that its nearest piece would need on an empty board.
pub(crate) struct Approach {
    /// The points from which the goal takes 0, 1, 2… slides. Any other counts one more than those.
    rings: Vec<u64>,
    at_start: usize,
}

impl Approach {
    pub(crate) fn new(party: &Party, points: usize) -> Approach {
        let (mut rings, mut ring, mut unseen) = (Vec::new(), party.goal, (1 << points) - 1);
        while ring != 0 {
            rings.push(ring);
            unseen &= !ring;
            let into_ring = party.slides.iter().filter(|&&[_, to]| ring >> to & 1 == 1);
            ring = into_ring.fold(0, |next, &[from, _]| next | 1 << from) & unseen;
        }
        let mut approach = Approach { rings, at_start: 0 };
        approach.at_start = approach.distance(party.start);
        approach
    }

    #[inline(always)]
    fn distance(&self, pieces: u64) -> usize {
        let rings = self.rings.iter();
        rings.take_while(|&ring| ring & pieces == 0).count()
    }

    /// How many steps nearer these pieces are than those at the start.
    #[inline(always)]
    pub(crate) fn steps_gained(&self, pieces: u64) -> i32 {
        self.at_start as i32 - self.distance(pieces) as i32
    }
}
