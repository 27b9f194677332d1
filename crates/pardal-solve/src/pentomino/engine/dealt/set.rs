//! Some placements of one side, by their places in a graph.

#[derive(Clone, Copy)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Set([0; WORDS]);

    #[inline(always)]
    fn combined(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn and(self, other: &Self) -> Self {
        self.combined(other, |one, other| one & other)
    }

    #[inline(always)]
    pub(super) fn or(self, other: &Self) -> Self {
        self.combined(other, |one, other| one | other)
    }

    #[inline(always)]
    pub(super) fn without(self, other: &Self) -> Self {
        self.combined(other, |one, other| one & !other)
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        let mut len = 0;
        for word in self.0 {
            len += word.count_ones() as usize;
        }
        len
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        let mut any = 0;
        for word in self.0 {
            any |= word;
        }
        any == 0
    }

    #[inline(always)]
    pub(super) fn contains(&self, place: usize) -> bool {
        self.0[place / 64 % WORDS] >> (place % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, place: usize) {
        self.0[place / 64 % WORDS] |= 1 << (place % 64);
    }

    /// It takes the condition so as to spare a branch that cannot be predicted.
    #[inline(always)]
    pub(super) fn remove_if(&mut self, place: usize, condition: bool) {
        self.0[place / 64 % WORDS] &= !(u64::from(condition) << (place % 64));
    }

    /// The first member that passes the test.
    #[inline(always)]
    pub(super) fn find(self, mut test: impl FnMut(usize) -> bool) -> Option<usize> {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                let place = 64 * index + word.trailing_zeros() as usize;
                if test(place) {
                    return Some(place);
                }
                word &= word - 1;
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn for_each(self, mut work: impl FnMut(usize)) {
        self.find(
            #[inline(always)]
            |place| {
                work(place);
                false
            },
        );
    }
}
