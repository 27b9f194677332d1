//! Positions and moves.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;

/// The type of a set of points, with a bit for each: `u16` in a [`Hunt`](crate::Hunt), and `u64` in
/// a [`FileHunt`](crate::FileHunt).
pub trait Points: Packing + Copy + Debug + Eq + Hash + Into<u64> + Send + Sync + 'static {}

impl Points for u16 {}
impl Points for u64 {}

/// How sets of one width are stored. No other crate can name it, so none can implement [`Points`].
pub trait Packing {
    /// The most points.
    const POINTS: u32;
    /// The bits of a key that hold the many's hand.
    const HAND_BITS: u32;

    fn narrow(set: u64) -> Self;

    /// Three sets in one word: a move's path, and the at most one point captured and reached.
    fn pack(sets: [u64; 3]) -> u64;
    /// Those three, and the points that the move empties or fills.
    fn unpack(word: u64) -> [u64; 4];
}

impl Packing for u16 {
    const POINTS: u32 = 16;
    const HAND_BITS: u32 = 8;

    #[inline(always)]
    fn narrow(set: u64) -> u16 {
        set as u16
    }

    #[inline(always)]
    fn pack([path, captured, to]: [u64; 3]) -> u64 {
        path | captured << 16 | to << 32 | (path | captured) << 48
    }

    #[inline(always)]
    fn unpack(word: u64) -> [u64; 4] {
        [0, 16, 32, 48].map(|place| word >> place & 0xffff)
    }
}

impl Packing for u64 {
    const POINTS: u32 = 49;
    const HAND_BITS: u32 = 6;

    #[inline(always)]
    fn narrow(set: u64) -> u64 {
        set
    }

    #[inline(always)]
    fn pack([path, captured, to]: [u64; 3]) -> u64 {
        // No point has the number 63.
        let number = |point: u64| u64::from((point | 1 << 63).trailing_zeros());
        path | number(captured) << 52 | number(to) << 58
    }

    #[inline(always)]
    fn unpack(word: u64) -> [u64; 4] {
        let sets = [word, 1 << (word >> 52 & 63), 1 << (word >> 58)];
        let [path, captured, to] = sets.map(|set| set & ((1 << Self::POINTS) - 1));
        [path, captured, to, path | captured]
    }
}

/// A drop, a slide, a jump, or the `stop` that ends a chain of jumps. Its points are indices into
/// [`Rules::points`](crate::Rules::points).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move<P = u16>(u64, PhantomData<P>);

fn only(set: u64) -> Option<usize> {
    (set != 0).then(|| set.trailing_zeros() as usize)
}

impl<P: Points> Move<P> {
    /// The point left; none in a drop or a `stop`.
    #[inline]
    pub fn origin(self) -> Option<usize> {
        only(self.left())
    }

    /// The point reached; none in a `stop`.
    #[inline]
    pub fn target(self) -> Option<usize> {
        only(self.reached())
    }

    /// The point jumped over, if any.
    #[inline]
    pub fn captured(self) -> Option<usize> {
        only(self.over())
    }

    /// A move between points given as bits, with 0 for no point.
    #[inline(always)]
    pub(crate) fn new(left: u64, over: u64, reached: u64) -> Self {
        Move(P::pack([left | reached, over, reached]), PhantomData)
    }

    /// The point left and the point reached.
    #[inline(always)]
    pub(crate) fn path(self) -> u64 {
        P::unpack(self.0)[0]
    }

    #[inline(always)]
    pub(crate) fn over(self) -> u64 {
        P::unpack(self.0)[1]
    }

    #[inline(always)]
    pub(crate) fn reached(self) -> u64 {
        P::unpack(self.0)[2]
    }

    #[inline(always)]
    pub(crate) fn changed(self) -> u64 {
        P::unpack(self.0)[3]
    }

    /// A number for the points left and reached.
    #[inline(always)]
    pub(crate) fn ends(self) -> u16 {
        let number = |point: u64| point.trailing_zeros().min(P::POINTS);
        (number(self.left()) * (P::POINTS + 1) + number(self.reached())) as u16
    }

    #[inline(always)]
    pub(crate) fn left(self) -> u64 {
        self.path() ^ self.reached()
    }
}

impl<P: Points> Debug for Move<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = [self.origin(), self.captured(), self.target()];
        write!(f, "Move{:?}", Vec::from_iter(points.into_iter().flatten()))
    }
}

/// Who is to move, and how. From the lowest bit: the side, one more than the point from which a
/// chain goes on, and whether the last move reached a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Phase(pub(crate) u8);

impl Phase {
    const GOAL: u8 = 1 << 7;

    #[inline(always)]
    pub(crate) fn side(self) -> u8 {
        self.0 & 1
    }

    /// The other side's plain turn.
    #[inline(always)]
    pub(crate) fn next(self) -> Phase {
        Phase(!self.0 & 1)
    }

    #[inline(always)]
    pub(crate) fn at_goal(self) -> Phase {
        Phase(self.0 | Phase::GOAL)
    }

    #[inline(always)]
    pub(crate) fn is_at_goal(self) -> bool {
        self.0 & Phase::GOAL != 0
    }

    /// The same side's turn again, with the piece on this point.
    #[inline(always)]
    pub(crate) fn jumping_from(self, point: u64) -> Phase {
        Phase(self.side() | (point.trailing_zeros() as u8 + 1) << 1)
    }

    /// The point from which a chain goes on, as a set.
    #[inline(always)]
    pub(crate) fn jumper(self) -> u64 {
        1 << (self.0 >> 1 & 63) >> 1
    }
}

/// Where the pieces are. The points of a [`Hunt`](crate::Hunt) are numbered row by row:
///
/// ```text
///       0
///     1 2 3
///    4  5  6
///   7   8   9
/// 10   11   12
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<P = u16> {
    pub(crate) few: P,
    pub(crate) many: P,
    pub(crate) ply: u16,
    pub(crate) in_hand: u8,
    pub(crate) few_in_hand: u8,
    pub(crate) captures: u8,
    pub(crate) phase: Phase,
}

impl<P: Points> Position<P> {
    /// The points that the few hold.
    #[inline(always)]
    pub fn few(&self) -> u64 {
        self.few.into()
    }

    /// The points that the many hold.
    #[inline(always)]
    pub fn many(&self) -> u64 {
        self.many.into()
    }

    /// The pieces that the many have still to drop.
    #[inline]
    pub const fn in_hand(&self) -> u32 {
        self.in_hand as u32
    }

    /// The number of moves played since the start or a setup.
    #[inline]
    pub const fn ply(&self) -> u32 {
        self.ply as u32
    }
}
