//! A placement game as data.

use pardal_core::Side;
use pardal_core::cpu::members;

use crate::{Piece, Shape, Square, Turning};

/// The most cells of a board.
pub const MAX_CELLS: usize = 256;

/// Where a piece may lie beside those of its own side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// Anywhere.
    Any,
    /// At a corner of one, and along an edge of none.
    Corner,
}

/// Who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Win {
    /// The side on turn with no move loses.
    LastMove,
    /// It wins.
    Misere,
    /// It is skipped, and in the end the side that has covered more cells wins.
    MostCells,
}

/// What a game's file says, with the options of its spec.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// The cells.
    pub board: Shape,
    /// Every piece once, from the largest, and then by name.
    pub pieces: Vec<Piece>,
    /// Each side's pieces at the start, a bit each.
    pub hands: [u64; 2],
    /// Whether the two hands are one.
    pub is_shared: bool,
    /// How often each piece may be laid from a hand, if there is a limit.
    pub copies: Option<u8>,
    /// How pieces may be turned.
    pub turning: Turning,
    /// Where they may lie.
    pub touch: Touch,
    /// Who wins.
    pub win: Win,
    /// For each side, any cell that its first piece must cover.
    pub starts: [Option<Square>; 2],
    /// The words for the sides.
    pub roles: [&'static str; 2],
}

impl Rules {
    /// The pieces of a hand.
    pub fn pieces_of(&self, hand: u64) -> impl Iterator<Item = &Piece> {
        members(hand).map(|piece| &self.pieces[piece])
    }

    /// The number of the hand that `side` takes its pieces from.
    #[inline(always)]
    pub(crate) fn holder(&self, side: Side) -> usize {
        side.index() * usize::from(!self.is_shared)
    }

    /// Whether some piece must lie near a certain cell.
    #[inline(always)]
    pub(crate) fn has_seeds(&self) -> bool {
        self.touch == Touch::Corner || self.starts != [None; 2]
    }

    /// Whether both sides always have the same moves.
    pub(crate) fn is_impartial(&self) -> bool {
        !self.has_seeds()
            && self.hands[0] == self.hands[1]
            && (self.is_shared || self.copies.is_none())
    }
}

/// Such as `c4`.
pub(crate) fn cell_name([column, row]: Square) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// The square with such a name, in either case.
pub(crate) fn named_cell(name: &str) -> Option<Square> {
    let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let row: u16 = name[1..].parse().ok().filter(|_| !name.contains('+'))?;
    Some([
        (letter.to_ascii_lowercase() - b'a').into(),
        i32::from(row) - 1,
    ])
}
