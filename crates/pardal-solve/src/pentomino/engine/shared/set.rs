//! Some placements of a long list, as bits.

use pardal_core::cpu::Cpu;

use super::list::BLOCKS;

/// Words past the list's last block are stale.
pub(super) struct Set([[u8; 8]; BLOCKS]);

impl Set {
    pub(super) const EMPTY: Set = Set([[0; 8]; BLOCKS]);

    #[inline(always)]
    pub(super) fn word(&self, block: usize) -> u64 {
        u64::from_le_bytes(self.0[block])
    }

    #[inline(always)]
    pub(super) fn set_word(&mut self, block: usize, word: u64) {
        self.0[block] = word.to_le_bytes();
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, block: usize, lanes: u64) {
        self.set_word(block, self.word(block) & !lanes);
    }

    /// The number of members before `index`, if that is a member itself.
    #[inline(always)]
    pub(super) fn rank(&self, index: usize) -> Option<usize> {
        let (block, lane) = (index / 64, index % 64);
        let mut rank = (self.word(block) & ((1 << lane) - 1)).count_ones();
        for earlier in 0..block {
            rank += self.word(earlier).count_ones();
        }
        (self.word(block) >> lane & 1 == 1).then_some(rank as usize)
    }

    /// The member that has `rank` members before it.
    #[inline(always)]
    pub(super) fn nth(&self, cpu: Cpu, mut rank: usize) -> usize {
        let mut block = 0;
        while rank >= self.word(block).count_ones() as usize {
            rank -= self.word(block).count_ones() as usize;
            block += 1;
        }
        64 * block + cpu.nth_bit(self.word(block), rank)
    }

    #[inline(always)]
    pub(super) fn groups(&self) -> &[u8] {
        self.0.as_flattened()
    }
}
