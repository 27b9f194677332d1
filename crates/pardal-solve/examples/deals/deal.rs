//! Who holds which pieces.

use pardal_core::Game;
use pardal_pentomino::{Move, Pentomino, Piece, Position};

/// For each seat in the order of picking, a bit for each of its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Deal<const SEATS: usize>(pub [u16; SEATS]);

fn pieces(bits: u16) -> impl Iterator<Item = Piece> {
    (Piece::ALL.into_iter()).filter(move |piece| bits >> piece.index() & 1 == 1)
}

impl<const SEATS: usize> Deal<SEATS> {
    pub const NOTHING: Self = Deal([0; SEATS]);

    /// Reads whole hands, such as `FIL`.
    pub fn parse(hands: [&str; SEATS]) -> Option<Self> {
        let mut deal = Self::NOTHING;
        for (bits, hand) in deal.0.iter_mut().zip(hands) {
            for letter in hand.chars() {
                *bits |= 1 << Piece::from_letter(letter)?.index();
            }
        }
        let is_even = |bits: &u16| bits.count_ones() as usize * SEATS == Piece::ALL.len();
        (deal.pool().next().is_none() && deal.0.iter().all(is_even)).then_some(deal)
    }

    pub fn hand(self, seat: usize) -> impl Iterator<Item = Piece> {
        pieces(self.0[seat])
    }

    pub fn letters(self) -> [String; SEATS] {
        std::array::from_fn(|seat| self.hand(seat).map(Piece::letter).collect())
    }

    pub fn pool(self) -> impl Iterator<Item = Piece> {
        pieces(!self.0.iter().fold(0, |all, bits| all | bits))
    }

    /// After the seat on turn has picked `piece`.
    pub fn with(mut self, piece: Piece) -> Self {
        let picks: u32 = self.0.iter().map(|bits| bits.count_ones()).sum();
        self.0[picks as usize % SEATS] |= 1 << piece.index();
        self
    }

    /// The position after the last pick.
    pub fn position(self, game: &Pentomino) -> Position {
        let mut position = game.start();
        for ply in 0..Piece::ALL.len() {
            let piece = self.hand(ply % SEATS).nth(ply / SEATS);
            game.play(&mut position, Move::pick(piece.expect("the deal is whole")));
        }
        position
    }
}
