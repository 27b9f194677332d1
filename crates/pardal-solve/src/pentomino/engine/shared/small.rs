//! The search of at most 64 placements on AVX-512, where a position is one word and the graph fits in
//! registers. On that path nearly all positions are searched here.

use pardal_core::cpu::Cpu;

use super::bytes::{Bytes, is_wide};
use super::list::List;
#[cfg(target_arch = "x86_64")]
use super::tiny::Tiny;

/// Some winning placements of the seat on turn, as lanes: none if it loses.
#[inline(always)]
pub(super) fn winners(cpu: Cpu, list: &List) -> u64 {
    match list.len() {
        #[cfg(target_arch = "x86_64")]
        0..=16 => Tiny::<1>::winners_of_list(cpu, list),
        #[cfg(target_arch = "x86_64")]
        17..=32 => Tiny::<2>::winners_of_list(cpu, list),
        ..=48 => Small::<6>::winners(cpu, list),
        _ => Small::<8>::winners(cpu, list),
    }
}

/// The graph of up to `8 * WIDTH` placements, as [`List::connect`] lays it out.
struct Small<const WIDTH: usize> {
    planes: [Bytes; WIDTH],
    /// The partners of each placement, and none for one more.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    rows: [u64; 65],
}

impl<const WIDTH: usize> Small<WIDTH> {
    #[inline(always)]
    fn winners(cpu: Cpu, list: &List) -> u64 {
        cpu.tuned(
            #[inline(always)]
            move |cpu| {
                assert!(is_wide(cpu));
                let mut graph = Self {
                    planes: [Bytes::ZERO; WIDTH],
                    rows: [0; 65],
                };
                list.connect(cpu, &mut graph.planes, WIDTH);
                let open = list.lanes(0);
                let unanswerable = graph.leaving(cpu, open, 0) & open;
                if unanswerable != 0 {
                    return unanswerable;
                }
                for index in 0..8 * WIDTH {
                    graph.rows[index] = graph.partners(cpu, index);
                }
                graph.try_each(cpu, open)
            },
        )
    }

    #[inline(always)]
    fn partners(&self, cpu: Cpu, index: usize) -> u64 {
        self.planes[index / 8].having(cpu, index % 8)
    }

    /// The placements whose partners `among` some are exactly those `left`.
    #[inline(always)]
    fn leaving(&self, cpu: Cpu, among: u64, left: u64) -> u64 {
        let mut differences = Bytes::ZERO;
        for (group, partners) in self.restricted(cpu, among).iter().enumerate() {
            let expected = Bytes::splat_part(cpu, left, group);
            differences = differences.or(cpu, partners.xor(cpu, expected));
        }
        differences.zeros(cpu)
    }

    #[inline(always)]
    fn restricted(&self, cpu: Cpu, among: u64) -> [Bytes; WIDTH] {
        let mut planes = self.planes;
        for (group, plane) in planes.iter_mut().enumerate() {
            *plane = plane.and(cpu, Bytes::splat_part(cpu, among, group));
        }
        planes
    }

    #[inline(always)]
    fn count_partners(&self, cpu: Cpu, among: u64) -> Bytes {
        let mut counts = Bytes::ZERO;
        for plane in &self.restricted(cpu, among) {
            counts = counts.plus(cpu, plane.count_ones(cpu));
        }
        counts
    }

    /// The placements that an `open` one answers so that no other is left.
    #[inline(always)]
    fn losing_at_once(&self, cpu: Cpu, open: u64) -> u64 {
        let (mut replies, later) = (open, self.restricted(cpu, open));
        let mut least = Bytes::FULL;
        while replies != 0 {
            let reply = replies.trailing_zeros() as usize % 64;
            replies &= replies - 1;
            // A lane stays 0 if it goes with the reply and shares no partner with it.
            let clashes = self.planes[reply / 8].xor(cpu, Bytes::FULL);
            let mut left = clashes.within(cpu, 1 << (reply % 8));
            for (later, plane) in later.iter().zip(&self.planes) {
                left = left.or(cpu, later.within(cpu, plane.0[reply]));
            }
            least = least.min(cpu, left);
        }
        least.zeros(cpu)
    }

    /// A winning placement as a lane, or 0. No placement may end the game at once.
    #[inline(always)]
    fn search(&self, cpu: Cpu, open: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        match open.count_ones() {
            0..=16 => return Tiny::<1>::winners_within(cpu, &self.rows, open),
            17..=32 => return Tiny::<2>::winners_within(cpu, &self.rows, open),
            _ => {}
        }
        cpu.tuned(
            #[inline(always)]
            move |cpu| self.try_each(cpu, open),
        )
    }

    #[inline(always)]
    fn try_each(&self, cpu: Cpu, open: u64) -> u64 {
        assert!(is_wide(cpu));
        let ranks = self.count_partners(cpu, open);
        let mut untried = open & !self.losing_at_once(cpu, open);
        while untried != 0 {
            let ranks = ranks.only(cpu, untried);
            let least = ranks.least(cpu);
            let chosen = ranks.equal(cpu, least).trailing_zeros() as usize;
            // Neither of two replies ends the game, so they go together and the mover ends it.
            if least == 2 {
                return 1 << chosen;
            }
            let next = open & self.partners(cpu, chosen);
            let answer = self.search(cpu, next);
            if answer == 0 {
                return 1 << chosen;
            }
            // The answer beats every placement with which it leaves the same lost position.
            let beside = open & self.partners(cpu, answer.trailing_zeros() as usize);
            untried &= !(beside & self.leaving(cpu, beside, beside & next)) & !answer;
        }
        0
    }
}
