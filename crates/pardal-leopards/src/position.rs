//! Positions and moves.

/// A drop, a slide or a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(
    /// Sets of points in 16-bit fields, from the lowest: path, captured, to, changed.
    u64,
);

impl Move {
    /// A move between points given as bits, with 0 for no point.
    #[inline(always)]
    pub(crate) const fn new(from: u16, captured: u16, to: u16) -> Move {
        let (path, captured) = ((from | to) as u64, captured as u64);
        Move(path | captured << 16 | (to as u64) << 32 | (path | captured) << 48)
    }

    #[inline(always)]
    pub(crate) const fn drop(to: u16) -> Move {
        Move::new(0, 0, to)
    }

    /// The point left and the point reached.
    #[inline(always)]
    pub(crate) const fn path(self) -> u16 {
        self.0 as u16
    }

    /// The point jumped over, if any.
    #[inline(always)]
    pub(crate) const fn captured(self) -> u16 {
        (self.0 >> 16) as u16
    }

    #[inline(always)]
    pub(crate) const fn to(self) -> u16 {
        (self.0 >> 32) as u16
    }

    /// The points that are emptied or filled.
    #[inline(always)]
    pub(crate) const fn changed(self) -> u16 {
        (self.0 >> 48) as u16
    }

    /// The point left; none in a drop.
    #[inline(always)]
    pub(crate) const fn from(self) -> u16 {
        self.path() ^ self.to()
    }
}

/// Where the pieces are. A set of points has a bit for each, numbered row by row:
///
/// ```text
///       0
///     1 2 3
///    4  5  6
///   7   8   9
/// 10   11   12
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) tigers: u16,
    pub(crate) leopards: u16,
    pub(crate) ply: u16,
    pub(crate) in_hand: u8,
    /// The leopards on the board and in hand together.
    pub(crate) alive: u8,
}

impl Position {
    /// The points with a tiger.
    #[inline]
    pub const fn tigers(&self) -> u16 {
        self.tigers
    }

    /// The points with a leopard.
    #[inline]
    pub const fn leopards(&self) -> u16 {
        self.leopards
    }

    /// The leopards still to be dropped.
    #[inline]
    pub const fn in_hand(&self) -> u32 {
        self.in_hand as u32
    }

    /// The number of moves played.
    #[inline]
    pub const fn ply(&self) -> u32 {
        self.ply as u32
    }
}
