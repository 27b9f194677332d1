//! What a position is worth to the tigers: material, their mobility and their threats.

pub(crate) const NAMES: &[&str] = &["standard", "material", "mobility"];

/// The slides of a tiger that is neither cramped nor free, which count as 0.
const USUAL_SLIDES: i32 = 2;

pub(crate) struct Weights {
    capture: i32,
    slide: i32,
    /// For each number of jumps open to the tigers: on the leopards' turn, and on their own.
    jumps: [[i32; 8]; 2],
}

/// In the order of [`NAMES`].
pub(crate) static WEIGHTS: [Weights; 3] = [
    Weights {
        capture: 100,
        slide: 15,
        // The leopards can parry one threat but seldom two; on the tigers' turn one is nearly a capture.
        jumps: [
            [0, 25, 70, 70, 70, 70, 70, 70],
            [0, 85, 100, 100, 100, 100, 100, 100],
        ],
    },
    Weights {
        capture: 100,
        slide: 0,
        jumps: [[0; 8]; 2],
    },
    Weights {
        capture: 0,
        slide: 1,
        jumps: [[0, 1, 2, 3, 4, 5, 6, 7]; 2],
    },
];

impl Weights {
    /// The part of the value that only a capture or a tiger's drop changes.
    #[inline(always)]
    pub(crate) fn material(&self, captures: u32, tigers: u32) -> i32 {
        self.capture * captures as i32 - self.slide * USUAL_SLIDES * tigers as i32
    }

    /// The rest, from the steps along which the tigers can slide and jump.
    #[inline(always)]
    pub(crate) fn freedom(&self, slides: u64, jumps: u64, tigers_turn: bool) -> i32 {
        self.slide * slides.count_ones() as i32
            + self.jumps[usize::from(tigers_turn)][jumps.count_ones() as usize % 8]
    }
}
