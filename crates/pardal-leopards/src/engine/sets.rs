//! Sets of steps in as many words as a board needs, and tables that find them from sets of points.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr};

use pardal_core::cpu::Cpu;

use crate::Points;

/// A set of small numbers.
pub(crate) trait Set:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Send + Sync
{
    const CAPACITY: usize;

    /// The set whose first 64 numbers are given as bits.
    fn from_word(word: u64) -> Self;
    fn of(members: impl IntoIterator<Item = usize>) -> Self;
    fn is_empty(self) -> bool;
    fn len(self) -> u32;
    fn has(self, member: usize) -> bool;
    /// Takes out the lowest member.
    fn pop(&mut self) -> Option<usize>;
    /// The member that has `n` members below it, and whether `part` has it too.
    fn nth(self, cpu: Cpu, n: usize, part: Self) -> (usize, bool);
    /// How many runs of numbers have a member, where `tops` holds the last number of each run.
    fn runs_met(self, tops: Self) -> u32;
}

#[derive(Clone, Copy)]
pub(crate) struct Words<const N: usize>([u64; N]);

impl<const N: usize> BitAnd for Words<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        (0..N).for_each(|index| self.0[index] &= other.0[index]);
        self
    }
}

impl<const N: usize> BitOr for Words<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(mut self, other: Self) -> Self {
        (0..N).for_each(|index| self.0[index] |= other.0[index]);
        self
    }
}

impl<const N: usize> Set for Words<N> {
    const CAPACITY: usize = 64 * N;

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        Words(from_fn(|index| if index == 0 { word } else { 0 }))
    }

    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut words = [0; N];
        for member in members {
            words[member / 64] |= 1 << (member % 64);
        }
        Words(words)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    fn len(self) -> u32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones();
        }
        count
    }

    #[inline(always)]
    fn has(self, member: usize) -> bool {
        self.0[member / 64 % N] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let place = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + place);
            }
        }
        None
    }

    #[inline(always)]
    fn nth(self, cpu: Cpu, n: usize, part: Self) -> (usize, bool) {
        let (mut word, mut marks, mut base, mut rest) = (self.0[0], part.0[0], 0, n);
        let mut below = 0;
        for index in 1..N {
            below += self.0[index - 1].count_ones() as usize;
            let is_past = n >= below;
            word = select_unpredictable(is_past, self.0[index], word);
            marks = select_unpredictable(is_past, part.0[index], marks);
            base = select_unpredictable(is_past, 64 * index, base);
            rest = select_unpredictable(is_past, n.wrapping_sub(below), rest);
        }
        let bit = cpu.isolate_nth_bit(word, rest);
        (base + bit.trailing_zeros() as usize, bit & marks != 0)
    }

    #[inline(always)]
    fn runs_met(self, tops: Self) -> u32 {
        // Adding ones below a run's top carries into the top exactly if there is a member below it.
        let (mut count, mut carry) = (0, 0);
        for (word, tops) in self.0.into_iter().zip(tops.0) {
            let sum = u128::from(word & !tops) + u128::from(!tops) + carry;
            count += ((sum as u64 | word) & tops).count_ones();
            carry = sum >> 64;
        }
        count
    }
}

/// A table from sets of points to sets of steps, and so the size of board that an engine takes.
pub(crate) trait Width: Send + Sync + Sized + 'static {
    type Points: Points;
    type Steps: Set;
    const POINTS: usize;

    /// The table that gives each point its set, and a set of points the union of theirs.
    fn new(of_points: &[Self::Steps]) -> Self;
    fn get(&self, points: u64) -> Self::Steps;
}

/// Looks up `BITS` points at a time. Any such bits are an index, so a look-up needs no check; the
/// pages past the board's points are never touched, and take no memory.
pub(crate) struct Lookup<P, const WORDS: usize, const BITS: usize, const SIZE: usize>(
    Box<[[u64; WORDS]; SIZE]>,
    PhantomData<P>,
);

/// The built-in boards.
pub(crate) type Narrow = Lookup<u16, 1, 16, { 1 << 16 }>;
/// Boards up to the size of Bagh-Chal's.
pub(crate) type Medium = Lookup<u64, 2, 9, { 3 << 9 }>;
pub(crate) type Wide = Lookup<u64, 8, 9, { 6 << 9 }>;

impl<P: Points, const WORDS: usize, const BITS: usize, const SIZE: usize> Width
    for Lookup<P, WORDS, BITS, SIZE>
{
    type Points = P;
    type Steps = Words<WORDS>;
    const POINTS: usize = BITS * (SIZE >> BITS);

    fn new(of_points: &[Words<WORDS>]) -> Self {
        let mut table = vec![[0; WORDS]; SIZE];
        for (part, of_points) in table.chunks_mut(1 << BITS).zip(of_points.chunks(BITS)) {
            for (point, &steps) in of_points.iter().enumerate() {
                for lower in 0..1 << point {
                    part[1 << point | lower] = (Words(part[lower]) | steps).0;
                }
            }
        }
        let table = table.try_into().expect("the table has this length");
        Lookup(table, PhantomData)
    }

    #[inline(always)]
    fn get(&self, points: u64) -> Words<WORDS> {
        let mut steps = Words([0; WORDS]);
        for part in 0..SIZE >> BITS {
            let index = (points >> (part * BITS)) as usize % (1 << BITS);
            steps = steps | Words(self.0[(part << BITS) + index]);
        }
        steps
    }
}
