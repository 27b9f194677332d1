//! A hunt's rules as data.

use pardal_core::Side;

use crate::{Points, Position};

/// The values of the option `jumps`.
pub(crate) const JUMPS: [&str; 3] = ["single", "chain", "none"];

pub(crate) const MAX_PLIES: u32 = 10_000;

/// Everything that decides how a hunt is played. A point is an index into `points`, and a set of
/// points has a bit for each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The points' names.
    pub points: Vec<String>,
    /// The side that captures.
    pub few: Party,
    /// The side that blocks.
    pub many: Party,
    /// The jumps that the few may make, each as the points left, jumped over and reached; sorted.
    pub jumps: Vec<[usize; 3]>,
    /// Whether a piece that has jumped may jump again.
    pub chains: bool,
    /// Whether the few must jump when they can.
    pub must_capture: bool,
    /// The captures at which the few win, or `None` if they never jump.
    pub captures_to_win: Option<u32>,
    /// The number of plies after which an undecided game is drawn.
    pub max_plies: u32,
}

impl Rules {
    /// Whether both sides have dropped all their pieces.
    pub fn are_drops_over<P: Points>(&self, position: &Position<P>) -> bool {
        position.in_hand() == 0 && position.few().count_ones() == self.few.pieces()
    }

    /// The value of the option `jumps` that gives these rules.
    pub fn jumps_option(&self) -> &'static str {
        match (self.captures_to_win, self.chains) {
            (None, _) => "none",
            (_, true) => "chain",
            _ => "single",
        }
    }
}

/// One side of a hunt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// Whether it moves first or second.
    pub side: Side,
    /// The points that it holds at the start.
    pub start: u64,
    /// The pieces that it has to drop.
    pub hand: u32,
    /// The points on which a slide or jump of its own wins.
    pub goal: u64,
    /// The slides that it may make, each as the points left and reached; sorted.
    pub slides: Vec<[usize; 2]>,
}

impl Party {
    /// Its pieces at the start, on the board and in hand together.
    pub fn pieces(&self) -> u32 {
        self.start.count_ones() + self.hand
    }
}

/// Every run of `N` points along a line, in both directions, sorted and once each.
pub(crate) fn runs<const N: usize>(lines: &[Vec<usize>]) -> Vec<[usize; N]> {
    let windows = lines.iter().flat_map(|line| line.windows(N));
    let both_ways = windows.flat_map(|run| {
        [
            std::array::from_fn(|index| run[index]),
            std::array::from_fn(|index| run[N - 1 - index]),
        ]
    });
    let mut runs = Vec::from_iter(both_ways);
    runs.sort_unstable();
    runs.dedup();
    runs
}
