//! The hot loop: covers the first free cell in every way, without a branch to mispredict.
//!
//! A recursive search loses most of its time guessing how many candidates each position has. This
//! one takes a batch of positions off a stack and plays exactly one candidate from each. Parent and
//! child are always written back, and kept by advancing an index if they have a candidate left.

use pardal_core::cpu;
use pardal_core::cpu::members;
use rayon::prelude::*;

use crate::cells::{CELLS, CellSet};
use crate::puzzle::Cover;
use crate::region::{Orientations, Region};
use crate::sweep::Sweep;

const BATCH: usize = 128;

/// The bits that name one orientation in a path.
const STEP: u32 = 6;

#[derive(Clone, Copy, Default)]
struct Node {
    free: CellSet,
    /// The orientations of the pieces not yet used.
    unused: Orientations,
    /// Those that fit at the first free cell and are still to be tried; never empty on the stack.
    candidates: Orientations,
    /// The orientations played so far, the latest in the lowest bits. Ten fit, which is enough:
    /// the plan places one piece, and a position with all twelve is never stacked.
    path: u64,
}

/// Sets of cells are in the sweep's order.
pub(crate) struct Search<'a> {
    pub region: &'a Region,
    pub sweep: &'a Sweep,
    /// For each cell, the orientations that may begin there. All lie within `free`.
    pub allowed: [Orientations; 64],
    /// The cells to cover; not empty.
    pub free: CellSet,
    /// The pieces on the other cells.
    pub begun: Cover,
}

impl Search<'_> {
    pub fn covers(&self) -> Vec<Cover> {
        let first_moves: Vec<_> =
            members(self.allowed[self.free.trailing_zeros() as usize]).collect();
        let explore = |orientation: usize| {
            let root = Node {
                free: self.free,
                unused: Orientations::MAX,
                candidates: 1 << orientation,
                path: 0,
            };
            let paths = cpu::tuned(
                #[inline(always)]
                |_| match self.sweep.reach {
                    ..=3 => self.paths::<3>(root),
                    4 => self.paths::<4>(root),
                    5 => self.paths::<5>(root),
                    _ => self.paths::<8>(root),
                },
            );
            paths.into_iter().map(|path| self.cover(path))
        };
        first_moves.into_par_iter().flat_map_iter(explore).collect()
    }

    /// Every sequence of orientations that leads from `root` to a solution.
    #[inline(always)]
    fn paths<const BYTES: usize>(&self, root: Node) -> Vec<u128> {
        let fits = self.sweep.fits::<BYTES>();
        let (placements, others) = (&*self.sweep.placements, &self.region.others);
        let lowest = |set: u64| set.trailing_zeros() as usize % 64;
        let mut paths = Vec::new();
        let mut stack = vec![root];
        let mut children = [Node::default(); BATCH];
        while !stack.is_empty() {
            let base = stack.len().saturating_sub(BATCH);
            let batch = &mut stack[base..];
            let (mut kept, mut born) = (0, 0);
            for at in 0..batch.len() {
                let mut parent = batch[at];
                let orientation = lowest(parent.candidates);
                parent.candidates &= parent.candidates - 1;
                batch[kept] = parent;
                kept += usize::from(parent.candidates != 0);

                let free = parent.free ^ placements[lowest(parent.free)][orientation];
                if free == 0 {
                    paths.push(u128::from(parent.path) << STEP | orientation as u128);
                    continue;
                }
                let first = lowest(free);
                let unused = parent.unused & others[orientation];
                let occupied = (!free >> first >> 1).to_le_bytes();
                let mut candidates = unused & self.allowed[first];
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
        }
        paths
    }

    /// Plays a path out.
    fn cover(&self, path: u128) -> Cover {
        let mut swept = [None; CELLS];
        let mut free = self.free;
        for step in (0..free.count_ones() / 5).rev() {
            let orientation = (path >> (step * STEP)) as usize % 64;
            let cells = self.sweep.placements[free.trailing_zeros() as usize][orientation];
            members(cells).for_each(|cell| swept[cell] = Some(self.region.piece_of[orientation]));
            free ^= cells;
        }
        std::array::from_fn(|cell| {
            self.begun[cell].or(swept[usize::from(self.sweep.numbers[cell])])
        })
    }
}
