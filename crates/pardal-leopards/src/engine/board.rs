//! The ways across a board, as tables that give all moves at once.
//!
//! A step is a way from a point to its neighbour on a line. It allows a slide if the neighbour is
//! empty and a jump if one of the many stands there, never both, so a set of moves is a set of
//! steps. Steps are numbered by starting point, then by neighbour, which is the game's order. After
//! the last comes `stop`.

use super::sets::{Set, Width};
use crate::{Move, Rules};

pub(crate) struct StepBoard<W: Width> {
    points: u64,
    /// The steps that start on the points.
    pub(super) from: W,
    /// The steps whose neighbour is among the points.
    pub(super) to: W,
    /// The steps whose jump lands on the points.
    pub(super) behind: W,
    /// The steps along which the few and the many may slide.
    pub(super) allowed: [W::Steps; 2],
    /// The last step from each point.
    pub(super) last_steps: W::Steps,
    pub(super) stop: W::Steps,
    /// Each step's slide and jump.
    moves: Vec<[Move<W::Points>; 2]>,
}

/// The steps that some move uses, in their order.
pub(super) fn steps(rules: &Rules) -> Vec<[usize; 2]> {
    let mut steps = [&rules.few.slides[..], &rules.many.slides].concat();
    steps.extend(rules.jumps.iter().map(|&[from, over, _]| [from, over]));
    steps.sort_unstable();
    steps.dedup();
    steps
}

impl<W: Width> StepBoard<W> {
    pub(super) fn new(rules: &Rules) -> Self {
        let steps = steps(rules);
        let behind = |step: &[usize; 2]| {
            let jump = rules.jumps.iter().find(|jump| jump.starts_with(step));
            jump.map(|&[.., landing]| landing)
        };
        let those = |wanted: &dyn Fn(usize) -> bool| {
            W::Steps::of((0..steps.len()).filter(|&index| wanted(index)))
        };
        let table = |point_of: &dyn Fn(&[usize; 2]) -> Option<usize>| {
            let ends = Vec::from_iter(steps.iter().map(point_of));
            let of_point = |point| those(&|index| ends[index] == Some(point));
            W::new(&Vec::from_iter((0..rules.points.len()).map(of_point)))
        };
        let moves = steps.iter().map(|step| {
            let [from, to] = step.map(|point| 1 << point);
            let landing = behind(step).map_or(0, |point| 1 << point);
            [Move::new(from, 0, to), Move::new(from, to, landing)]
        });
        let origin = |index: usize| steps.get(index).map(|step| step[0]);
        StepBoard {
            points: (1 << rules.points.len()) - 1,
            from: table(&|step| Some(step[0])),
            to: table(&|step| Some(step[1])),
            behind: table(&behind),
            allowed: [&rules.few, &rules.many]
                .map(|party| those(&|index| party.slides.contains(&steps[index]))),
            last_steps: those(&|index| origin(index) != origin(index + 1)),
            stop: W::Steps::of([steps.len()]),
            moves: moves.chain([[Move::new(0, 0, 0); 2]]).collect(),
        }
    }

    /// The slide or the jump along a step.
    #[inline(always)]
    pub(super) fn along(&self, step: usize, jumps: bool) -> Move<W::Points> {
        self.moves[step][usize::from(jumps)]
    }

    #[inline(always)]
    pub(super) fn empty(&self, few: u64, many: u64) -> u64 {
        self.points ^ few ^ many
    }

    /// The steps from one of the points `own` to an empty one, whether or not they are `allowed`.
    #[inline(always)]
    pub(super) fn slides(&self, own: u64, empty: u64) -> W::Steps {
        self.from.get(own) & self.to.get(empty)
    }

    /// The steps along which a piece on one of the points `few` can jump.
    #[inline(always)]
    pub(super) fn jumps(&self, few: u64, many: u64, empty: u64) -> W::Steps {
        self.from.get(few) & self.to.get(many) & self.behind.get(empty)
    }
}
