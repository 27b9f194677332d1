//! Seeds and the generator behind every random choice. Their output is part of the promise that an
//! experiment plays the same games in every release, so golden tests pin it.

use std::hash::{DefaultHasher, Hasher};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng as _, SeedableRng};
use sha2::{Digest, Sha256};

/// The key to a family of independent streams, such as those of one pairing's rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed([u8; 32]);

impl Seed {
    /// The SHA-256 of the user's seed and of what the streams are for.
    pub fn new(seed: u64, parts: &[&str]) -> Seed {
        let mut digest = Sha256::new();
        digest.update(seed.to_le_bytes());
        for part in parts {
            // The length keeps ["ab", "c"] apart from ["a", "bc"].
            digest.update((part.len() as u64).to_le_bytes());
            digest.update(part);
        }
        Seed(digest.finalize().into())
    }

    /// The first words of ChaCha8's stream with this number; each is a seed for an [`Rng`].
    pub fn words<const N: usize>(&self, stream: u64) -> [u64; N] {
        let mut words = [0; N];
        self.fill(stream, &mut words);
        words
    }

    fn fill(&self, stream: u64, words: &mut [u64]) {
        let mut chacha = ChaCha8Rng::from_seed(self.0);
        chacha.set_stream(stream);
        words.fill_with(|| chacha.next_u64());
    }

    /// A generator seeded by the first word of the stream with this number.
    pub fn rng(&self, stream: u64) -> Rng {
        let [word] = self.words(stream);
        Rng::new(word)
    }
}

/// A word that tells texts apart within one process. Other releases may give another.
#[inline(never)]
pub fn quick_hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// SplitMix64 (Steele, Lea and Flood, 2014): cheap enough for playouts, and the same everywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(u64);

impl Rng {
    /// A generator that starts from `seed`.
    #[inline]
    pub const fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    /// The next 64 random bits.
    #[inline(always)]
    pub const fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..bound`, or 0 if `bound` is 0. It always takes one word; the bias is below
    /// `bound` / 2⁶⁴.
    #[inline(always)]
    pub const fn below(&mut self, bound: usize) -> usize {
        ((self.word() as u128 * bound as u128) >> 64) as usize
    }

    /// A number in `0.0..1.0`.
    #[inline]
    pub const fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// 128 bits that stand for these words. Among a million million lists, two share theirs about once in
/// 10¹⁵ tries.
#[inline(always)]
pub fn digest(words: impl IntoIterator<Item = u64>) -> u128 {
    let (mut low, mut high) = (0x243f_6a88_85a3_08d3_u64, 0x1319_8a2e_0370_7344_u64);
    for word in words {
        // A round of a Feistel network, so that no step loses a bit of what came before.
        let mixed = Rng::new(low ^ word).word();
        (low, high) = (high ^ mixed, low ^ word);
        (low, high) = (high ^ Rng::new(low).word(), low);
    }
    u128::from(high) << 64 | u128::from(low)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_splitmix64() {
        let mut rng = Rng::new(0);
        assert_eq!(
            [rng.word(), rng.word(), rng.word()],
            [
                0xe220_a839_7b1d_cdaf,
                0x6e78_9e6a_a1b9_65f4,
                0x06c4_5d18_8009_454f
            ]
        );
    }

    #[test]
    fn derived_numbers_never_change() {
        let mut rng = Seed::new(1, &["leopards", "random"]).rng(3);
        let mut order = [0, 1, 2, 3, 4, 5];
        rng.shuffle(&mut order);
        let drawn = format!("{order:?} {} {:.6}", rng.below(2308), rng.fraction());
        assert_eq!(drawn, "[0, 4, 1, 5, 2, 3] 105 0.936407");
    }

    #[test]
    fn every_part_of_a_seed_matters() {
        let word = |seed, parts: &[&str], stream| Seed::new(seed, parts).words::<1>(stream);
        let base = word(1, &["ab", "c"], 1);
        assert_ne!(base, word(2, &["ab", "c"], 1));
        assert_ne!(base, word(1, &["a", "bc"], 1));
        assert_ne!(base, word(1, &["ab", "c"], 2));
    }
}
