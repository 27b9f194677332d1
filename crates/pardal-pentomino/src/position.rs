//! Positions and moves.

use pardal_core::Seat;

use crate::{Piece, Pieces};

/// A pick or a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u16);

/// Set in a pick, beside the piece's index; a placement is its own index.
const PICK: u16 = 1 << 15;

impl Move {
    /// The pick of `piece`.
    #[inline]
    pub const fn pick(piece: Piece) -> Move {
        Move(PICK | piece as u16)
    }

    /// The placement with this index into [`placements`](crate::Pentomino::placements).
    #[inline]
    pub const fn place(index: usize) -> Move {
        Move(index as u16 & !PICK)
    }

    /// The piece, if the move is a pick.
    #[inline]
    pub const fn picked(self) -> Option<Piece> {
        match self.0.checked_sub(PICK) {
            Some(piece) => Some(Piece::ALL[piece as usize]),
            None => None,
        }
    }

    /// The placement's index, if the move is one.
    #[inline]
    pub const fn placed(self) -> Option<usize> {
        if self.0 < PICK {
            Some(self.0 as usize)
        } else {
            None
        }
    }

    /// The picks come first, and then the placements.
    #[inline]
    pub(crate) const fn number(self) -> u16 {
        match self.0.checked_sub(PICK) {
            Some(piece) => piece,
            None => Piece::ALL.len() as u16 + self.0,
        }
    }

    /// The index of a move known to be a placement.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The board and who holds which piece. The legal moves are not kept, since working them out from
/// the placements costs less than copying them with every position.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(crate) occupied: u64,
    pub(crate) placed: [Move; 12],
    pub(crate) hands: [Pieces; 4],
    pub(crate) pool: Pieces,
    pub(crate) placed_count: u8,
    pub(crate) ply: u8,
}

impl Position {
    pub(crate) const START: Position = Position {
        occupied: 0,
        placed: [Move(0); 12],
        hands: [Pieces(0); 4],
        pool: Pieces::ALL,
        placed_count: 0,
        ply: 0,
    };

    /// The covered cells, with a bit for each as [`Grid`](crate::Grid) numbers them.
    #[inline]
    pub const fn occupied(&self) -> u64 {
        self.occupied
    }

    /// The placements so far, in the order played.
    #[inline]
    pub fn placed(&self) -> &[Move] {
        &self.placed[..usize::from(self.placed_count)]
    }

    /// The pieces that are neither picked nor placed.
    #[inline]
    pub const fn pool(&self) -> Pieces {
        self.pool
    }

    /// The pieces that `seat` has picked and that are not yet placed.
    #[inline]
    pub const fn hand(&self, seat: Seat) -> Pieces {
        self.hands[seat.index() % 4]
    }

    /// The number of moves played, picks included.
    #[inline]
    pub const fn ply(&self) -> usize {
        self.ply as usize
    }
}
