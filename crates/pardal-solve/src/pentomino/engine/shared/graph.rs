//! The graph of a long list on AVX-512: which placements go together, and what follows for all at once.

use pardal_core::cpu::Cpu;

use super::bytes::Bytes;
use super::list::List;
use super::set::Set;

/// Planes as [`List::connect`] lays them out.
pub(super) struct Graph {
    planes: Vec<Bytes>,
    width: usize,
}

impl Graph {
    pub(super) const EMPTY: Graph = Graph {
        planes: Vec::new(),
        width: 0,
    };

    #[inline(always)]
    pub(super) fn connect(&mut self, cpu: Cpu, list: &List) {
        self.width = list.len().div_ceil(8);
        let size = self.width * list.blocks();
        if self.planes.len() < size {
            self.planes.resize(size, Bytes::ZERO);
        }
        list.connect(cpu, &mut self.planes[..size], self.width);
    }

    #[inline(always)]
    fn planes(&self, block: usize) -> &[Bytes] {
        &self.planes[block * self.width..][..self.width]
    }

    /// The lanes of a block that go with the placement at `index`.
    #[inline(always)]
    pub(super) fn partners(&self, cpu: Cpu, block: usize, index: usize) -> u64 {
        self.planes[block * self.width + index / 8].having(cpu, index % 8)
    }

    /// How many partners each lane of a block has `among` some placements.
    #[inline(always)]
    pub(super) fn count_partners(&self, cpu: Cpu, block: usize, among: &Set) -> [u16; 64] {
        // The most planes whose counts cannot overflow a byte.
        const RUN: usize = 31;
        let mut totals = [0; 64];
        for (planes, groups) in self
            .planes(block)
            .chunks(RUN)
            .zip(among.groups().chunks(RUN))
        {
            let mut counts = Bytes::ZERO;
            for (plane, &group) in planes.iter().zip(groups) {
                counts = counts.plus(cpu, plane.within(cpu, group).count_ones(cpu));
            }
            for (total, count) in totals.iter_mut().zip(counts.0) {
                *total += u16::from(count);
            }
        }
        totals
    }

    /// The lanes of a block whose partners `among` some placements are exactly those in `left`.
    #[inline(always)]
    pub(super) fn leaving(&self, cpu: Cpu, block: usize, among: &Set, left: &Set) -> u64 {
        let mut differences = Bytes::ZERO;
        let groups = among.groups().iter().zip(left.groups());
        for (plane, (&among, &left)) in self.planes(block).iter().zip(groups) {
            let changed = plane.xor(cpu, Bytes::splat(cpu, left));
            differences = differences.or(cpu, changed.within(cpu, among));
        }
        differences.zeros(cpu)
    }

    /// The lanes of a block that one of the `listed` placements answers so that none is left.
    #[inline(always)]
    pub(super) fn losing_at_once(&self, cpu: Cpu, block: usize, listed: &Set) -> u64 {
        let planes = self.planes(block);
        let mut least = Bytes::FULL;
        for (group, (plane, &members)) in planes.iter().zip(listed.groups()).enumerate() {
            if members == 0 {
                continue;
            }
            // For each of eight replies, a lane stays 0 if it goes with the reply and shares no
            // partner with it.
            let clashes = plane.within(cpu, members).xor(cpu, Bytes::FULL);
            let mut left = [clashes; 8];
            for (bit, left) in left.iter_mut().enumerate() {
                *left = left.within(cpu, 1 << bit);
            }
            let both = planes.iter().zip(self.planes(group / 8));
            for ((own, theirs), &later) in both.zip(listed.groups()) {
                let own = own.within(cpu, later);
                for (left, &theirs) in left.iter_mut().zip(&theirs.0.as_chunks::<8>().0[group % 8])
                {
                    *left = left.or(cpu, own.within(cpu, theirs));
                }
            }
            for left in left {
                least = least.min(cpu, left);
            }
        }
        least.zeros(cpu)
    }
}
