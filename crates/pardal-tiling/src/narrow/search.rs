//! The hot loop: covers the first free cell in every way, without a branch to mispredict.
//!
//! A recursive search loses most of its time guessing how many candidates each position has. This
//! one takes a batch of positions off a stack and plays exactly one candidate from each. Parent and
//! child are always written back, and kept by advancing an index if they have a candidate left.

use pardal_core::cpu;
use pardal_core::cpu::members;
use rayon::prelude::*;

use super::cells::CellSet;
use super::region::{Orientations, Region};
use super::sweep::Sweep;
use crate::finds::Finds;
use crate::puzzle::{Cover, lay};

const BATCH: usize = 128;

/// The bits that name one orientation in a path.
const STEP: u32 = 6;

/// The most pieces that a search lays: its first, ten in a path, and its last.
pub(super) const MAX_STEPS: usize = 12;

#[derive(Clone, Copy, Default)]
struct Node {
    free: CellSet,
    /// The orientations of the pieces not yet used.
    unused: Orientations,
    /// Those that fit at the first free cell and are still to be tried; never empty on the stack.
    candidates: Orientations,
    /// A 1, and then the orientations played after the first, the latest in the lowest bits.
    path: u64,
}

/// Sets of cells are in the sweep's order.
pub(super) struct Search<'a> {
    pub region: &'a Region,
    pub sweep: &'a Sweep,
    /// For each cell, the orientations that may begin there. All lie within `free`.
    pub allowed: [Orientations; 64],
    /// The cells to cover.
    pub free: CellSet,
    /// The pieces on the other cells.
    pub begun: Cover,
    pub found: &'a (dyn Fn(Cover) + Sync),
    pub finds: &'a Finds<'a>,
}

impl Search<'_> {
    pub fn run(&self) {
        if self.free == 0 {
            return (self.found)(self.begun.clone());
        }
        let (start, placements) = (self.free.trailing_zeros() as usize, &self.sweep.placements);
        Vec::from_iter(members(self.allowed[start]))
            .into_par_iter()
            .for_each(|first| {
                let (free, unused) = (
                    self.free ^ placements[start][first],
                    self.region.others[first],
                );
                if free == 0 {
                    return self.report(first, 1);
                }
                let next = free.trailing_zeros() as usize;
                let fitting = members(unused & self.allowed[next])
                    .filter(|&own| placements[next][own] & !free == 0);
                let stack = Vec::from_iter(fitting.map(|own| Node {
                    free,
                    unused,
                    candidates: 1 << own,
                    path: 1,
                }));
                cpu::tuned(
                    #[inline(always)]
                    |_| match self.sweep.reach {
                        ..=3 => self.explore::<3>(first, stack),
                        4 => self.explore::<4>(first, stack),
                        5 => self.explore::<5>(first, stack),
                        _ => self.explore::<8>(first, stack),
                    },
                );
            });
    }

    /// Reports every solution that these positions lead to, which come after the orientation `opening`.
    #[inline(always)]
    fn explore<const BYTES: usize>(&self, opening: usize, mut stack: Vec<Node>) {
        let fits = self.sweep.fits::<BYTES>();
        let (placements, others) = (&*self.sweep.placements, &self.region.others);
        let allowed = self.allowed;
        let lowest = |set: u64| set.trailing_zeros() as usize % 64;
        let mut paths = [0; BATCH];
        let mut children = [Node::default(); BATCH];
        while !stack.is_empty() && self.finds.goes_on() {
            let base = stack.len().saturating_sub(BATCH);
            let batch = &mut stack[base..];
            let (mut kept, mut born, mut solved) = (0, 0, 0);
            for at in 0..batch.len() {
                let mut parent = batch[at];
                let orientation = lowest(parent.candidates);
                parent.candidates &= parent.candidates - 1;
                batch[kept] = parent;
                kept += usize::from(parent.candidates != 0);

                let free = parent.free ^ placements[lowest(parent.free)][orientation];
                if free == 0 {
                    paths[solved % BATCH] = u128::from(parent.path) << STEP | orientation as u128;
                    solved += 1;
                    continue;
                }
                let first = lowest(free);
                let unused = parent.unused & others[orientation];
                let occupied = (!free >> first >> 1).to_le_bytes();
                let mut candidates = unused & allowed[first];
                for (table, byte) in fits[first].iter().zip(occupied) {
                    candidates &= table[usize::from(byte)];
                }
                let path = parent.path << STEP | orientation as u64;
                children[born % BATCH] = Node {
                    free,
                    unused,
                    candidates,
                    path,
                };
                born += usize::from(candidates != 0);
            }
            stack.truncate(base + kept);
            stack.extend_from_slice(&children[..born]);
            for &path in &paths[..solved] {
                self.report(opening, path);
            }
        }
    }

    /// Plays a path out.
    #[inline(never)]
    fn report(&self, opening: usize, path: u128) {
        let (mut cover, mut free) = (self.begun.clone(), self.free);
        let steps = (0..path.ilog2() / STEP)
            .rev()
            .map(|step| (path >> (step * STEP)) as usize % 64);
        for orientation in [opening].into_iter().chain(steps) {
            let cells = self.sweep.placements[free.trailing_zeros() as usize][orientation];
            lay(
                &mut cover,
                self.region.piece_of[orientation],
                members(cells).map(|number| usize::from(self.sweep.cells[number])),
            );
            free ^= cells;
        }
        (self.found)(cover);
    }
}
