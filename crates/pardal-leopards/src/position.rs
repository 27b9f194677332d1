//! Positions and moves.

/// A drop, a slide or a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The point left and the point reached, as bits; only the latter in a drop.
    pub(crate) path: u16,
    /// The point jumped over, as a bit, or 0.
    pub(crate) captured: u16,
    /// The point reached, as a bit.
    pub(crate) to: u16,
}

impl Move {
    #[inline(always)]
    pub(crate) const fn drop(to: u16) -> Move {
        Move {
            path: to,
            captured: 0,
            to,
        }
    }

    /// The point left, as a bit; 0 in a drop.
    #[inline(always)]
    pub(crate) const fn from(self) -> u16 {
        self.path ^ self.to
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
