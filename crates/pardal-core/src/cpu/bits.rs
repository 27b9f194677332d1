//! Picks and spreads the bits of a word: in one instruction where that is quick, and else by hand.

use super::Cpu;

/// The places of the set bits, from the lowest.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
            set &= set - 1;
            Some(member)
        },
    )
}

impl Cpu {
    /// Whether this path uses BMI2's `pdep` and `pext`.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    const fn has_quick_pdep(self) -> bool {
        matches!(self.0, super::Path::Avx2 | super::Path::Avx512)
    }

    /// The place of the set bit of `word` that has `n` set bits below it; 64 if there is none.
    /// `n` is below 64.
    #[inline(always)]
    pub fn nth_bit(self, word: u64, n: usize) -> usize {
        self.isolate_nth_bit(word, n).trailing_zeros() as usize
    }

    /// A word with only that bit set.
    #[inline(always)]
    pub fn isolate_nth_bit(self, mut word: u64, n: usize) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_quick_pdep() {
            // SAFETY: such a path includes BMI2, and a `Cpu` exists only for an available path.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << n, word) };
        }
        for _ in 0..n {
            word &= word.wrapping_sub(1);
        }
        word & word.wrapping_neg()
    }

    /// Spreads the low bits of `bits`, in order, over the set bits of `places`.
    #[inline(always)]
    pub fn deposit(self, mut bits: u64, mut places: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_quick_pdep() {
            // SAFETY: such a path includes BMI2, and a `Cpu` exists only for an available path.
            return unsafe { std::arch::x86_64::_pdep_u64(bits, places) };
        }
        let mut spread = 0;
        while bits != 0 && places != 0 {
            spread |= (bits & 1) << places.trailing_zeros();
            places &= places - 1;
            bits >>= 1;
        }
        spread
    }

    /// Gathers the bits of `word` at the set bits of `places`, in order, into the low bits.
    #[inline(always)]
    pub fn extract(self, word: u64, places: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_quick_pdep() {
            // SAFETY: such a path includes BMI2, and a `Cpu` exists only for an available path.
            return unsafe { std::arch::x86_64::_pext_u64(word, places) };
        }
        let (mut gathered, mut left) = (0, word & places);
        while left != 0 {
            gathered |= 1 << (places & (left - 1) & !left).count_ones();
            left &= left - 1;
        }
        gathered
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::cpu::Path;

    #[test]
    fn every_path_agrees_with_a_list_of_the_bits() {
        let mut rng = Rng::new(1);
        let random = (0..400).map(|turn| (0..turn % 4).fold(rng.word(), |it, _| it & rng.word()));
        for word in random.chain([0, 1, 1 << 63, u64::MAX]) {
            let places = Vec::from_iter((0..64).filter(|place| word >> place & 1 == 1));
            let bits = Rng::new(word).word();
            let spread = (0..).zip(&places).map(|(n, at)| (bits >> n & 1) << at);
            let spread: u64 = spread.sum();
            for cpu in Path::available().map(Cpu) {
                assert_eq!(cpu.tuned(|cpu| cpu.deposit(bits, word)), spread, "{cpu:?}");
                let gathered = cpu.tuned(|cpu| cpu.extract(spread | !word, word));
                assert_eq!(gathered.count_ones(), spread.count_ones(), "{cpu:?}");
                assert_eq!(cpu.deposit(gathered, word), spread, "{cpu:?}");
                for n in 0..64 {
                    let found = cpu.tuned(|cpu| cpu.nth_bit(word, n));
                    assert_eq!(found, *places.get(n).unwrap_or(&64), "{cpu:?}");
                }
            }
        }
    }
}
