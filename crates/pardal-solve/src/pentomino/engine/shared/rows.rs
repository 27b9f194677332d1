//! The graph of a long list without AVX-512: the partners of each placement, as words.

use pardal_core::cpu::members;

use super::list::{List, Users};
use super::set::Set;

/// `words[block * len + index]` has the lanes of that block that go with the placement at `index`.
pub(super) struct Rows {
    words: Vec<u64>,
    len: usize,
}

impl Rows {
    pub(super) const EMPTY: Rows = Rows {
        words: Vec::new(),
        len: 0,
    };

    #[inline(always)]
    pub(super) fn connect(&mut self, list: &List) {
        self.len = list.len();
        self.words.resize(list.blocks() * self.len, 0);
        for block in 0..list.blocks() {
            let (mut users, listed) = (Users::NONE, list.lanes(block));
            for lane in 0..listed.count_ones() as usize {
                users.add(list.needs(64 * block + lane), lane);
            }
            for (index, word) in self.words[block * self.len..][..self.len]
                .iter_mut()
                .enumerate()
            {
                *word = listed & !users.clashing(list.needs(index));
            }
        }
    }

    #[inline(always)]
    pub(super) fn partners(&self, block: usize, index: usize) -> u64 {
        self.words[block * self.len + index]
    }

    #[inline(always)]
    pub(super) fn count_partners(&self, block: usize) -> [u16; 64] {
        let mut totals = [0; 64];
        for words in self.words.chunks_exact(self.len) {
            for (total, word) in totals.iter_mut().zip(&words[64 * block..]) {
                *total += word.count_ones() as u16;
            }
        }
        totals
    }

    /// Those of a block's `lanes` whose partners `among` some placements are none, or exactly
    /// those in `left`.
    #[inline(always)]
    pub(super) fn leaving(&self, block: usize, lanes: u64, among: &Set, left: &Set) -> u64 {
        // Most lists have two blocks, and a constant lets the compiler keep the sets in registers.
        match self.len.div_ceil(64) {
            2 => self.leaving_in(2, block, lanes, [among, left]),
            blocks => self.leaving_in(blocks, block, lanes, [among, left]),
        }
    }

    #[inline(always)]
    fn leaving_in(&self, blocks: usize, block: usize, lanes: u64, [among, left]: [&Set; 2]) -> u64 {
        let mut found = 0;
        for lane in members(lanes) {
            let (mut any, mut differences) = (0, 0);
            for part in 0..blocks {
                let partners = self.partners(part, 64 * block + lane);
                any |= partners & among.word(part);
                differences |= (partners ^ left.word(part)) & among.word(part);
            }
            found |= u64::from(any.min(differences) == 0) << lane;
        }
        found
    }
}
