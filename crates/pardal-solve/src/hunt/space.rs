//! How positions are numbered.
//!
//! The few's points, up to symmetry, make a *class*. The other points are numbered again from 0 as
//! the class's *axes*, and the many's set of axes has a rank among the sets of its size. So a
//! position is a layer, a class and a rank.

use pardal_core::cpu::{Cpu, members};
use pardal_leopards::Rules;

use super::subsets;
use super::symmetry::{self, Symmetry};

/// The positions with the same numbers of pieces, and one side on turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layer {
    /// The few's pieces on the board.
    pub(super) few: u32,
    /// The many's pieces in hand.
    pub(super) in_hand: u32,
    pub(super) captured: u32,
}

/// One set of points that the few may hold, standing for all its images.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub(super) few: u64,
    /// How many sets it stands for.
    pub(super) weight: u64,
    /// A point's axis has the point's own number where it can, so that neighbouring classes differ
    /// little. The `spares` are the points whose numbers are too high, and they take the `holes`
    /// that the few leave.
    holes: u64,
    spares: u64,
}

impl Class {
    fn new(points: u32, few: u64) -> Class {
        let axes = (1 << (points - few.count_ones())) - 1;
        Class {
            few,
            weight: 0,
            holes: few & axes,
            spares: ((1 << points) - 1) & !axes & !few,
        }
    }

    /// The axes of points that the few do not hold.
    #[inline(always)]
    pub(super) fn axes(self, cpu: Cpu, points: u64) -> u64 {
        points & !self.spares | cpu.deposit(cpu.extract(points, self.spares), self.holes)
    }

    #[inline(always)]
    pub(super) fn points(self, cpu: Cpu, axes: u64) -> u64 {
        axes & !self.holes | cpu.deposit(cpu.extract(axes, self.holes), self.spares)
    }
}

/// A class, and the symmetry that takes a board to it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) class: u32,
    symmetry: u8,
}

/// The classes with one number of the few.
#[derive(Default)]
struct Classes {
    list: Vec<Class>,
    /// By the rank of the few's set.
    frames: Vec<Frame>,
}

pub(super) struct Space {
    pub(super) rules: Rules,
    symmetries: Vec<Symmetry>,
    /// By the number of the few on the board.
    classes: Vec<Classes>,
}

impl Space {
    pub(super) fn new(rules: &Rules) -> Space {
        let (points, symmetries) = (rules.points.len() as u32, symmetry::find(rules));
        let classes =
            (0..=rules.few.pieces()).map(|few| match few < rules.few.start.count_ones() {
                true => Classes::default(),
                false => Classes::new(points, few, &symmetries),
            });
        Space {
            rules: rules.clone(),
            classes: classes.collect(),
            symmetries,
        }
    }

    pub(super) fn classes(&self, layer: Layer) -> &[Class] {
        &self.classes[layer.few as usize].list
    }

    pub(super) fn axes(&self, layer: Layer) -> u32 {
        self.rules.points.len() as u32 - layer.few
    }

    /// The many's pieces on the board.
    pub(super) fn size(&self, layer: Layer) -> u32 {
        self.rules.many.pieces() - layer.in_hand - layer.captured
    }

    /// The positions in each class.
    pub(super) fn width(&self, layer: Layer) -> usize {
        subsets::choose(self.axes(layer), self.size(layer)) as usize
    }

    #[inline(always)]
    pub(super) fn frame(&self, few: u64) -> Frame {
        self.classes[few.count_ones() as usize].frames[subsets::rank(few)]
    }

    /// A set of points as the frame's class sees it.
    #[inline(always)]
    pub(super) fn turn_to(&self, frame: Frame, points: u64) -> u64 {
        match frame.symmetry {
            0 => points,
            other => self.symmetries[usize::from(other)].forth.of(points),
        }
    }

    #[inline(always)]
    pub(super) fn turn_back(&self, frame: Frame, points: u64) -> u64 {
        match frame.symmetry {
            0 => points,
            other => self.symmetries[usize::from(other)].back.of(points),
        }
    }
}

impl Classes {
    fn new(points: u32, few: u32, symmetries: &[Symmetry]) -> Classes {
        let mut sets = subsets::all(points, few);
        // Taking the image that lies lowest keeps the chosen sets close together, so that most
        // moves lead from one to another with no symmetry.
        sets.sort_by_key(|&set| members(set).sum::<usize>());
        let mut is_covered = vec![false; sets.len()];
        sets.retain(|&set| {
            let is_new = !is_covered[subsets::rank(set)];
            for symmetry in symmetries.iter().filter(|_| is_new) {
                is_covered[subsets::rank(symmetry.back.of(set))] = true;
            }
            is_new
        });
        sets.sort_unstable();

        let mut list = Vec::from_iter(sets.iter().map(|&set| Class::new(points, set)));
        let mut frames = vec![None; is_covered.len()];
        for (symmetry, Symmetry { back, .. }) in (0..).zip(symmetries) {
            for (class, Class { few, weight, .. }) in (0..).zip(&mut list) {
                frames[subsets::rank(back.of(*few))].get_or_insert_with(|| {
                    *weight += 1;
                    Frame { class, symmetry }
                });
            }
        }
        let frames = frames.into_iter().collect::<Option<_>>();
        Classes {
            list,
            frames: frames.expect("every set is the image of a chosen one"),
        }
    }
}
