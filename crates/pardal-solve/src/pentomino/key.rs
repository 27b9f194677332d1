//! A name for a position that leaves out what cannot affect its value.

use pardal_core::{Game, Seat};
use pardal_pentomino::{Pentomino, Position};

/// Positions with one key have one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// Twelve bits for the pool, and twelve for the pieces that each seat may place.
    pub(super) pieces: u64,
    pub(super) occupied: u64,
}

impl Key {
    pub(super) fn of(game: &Pentomino, position: &Position) -> Key {
        // Partners who share their hands need not know which of them picked a piece.
        let seats = (0..game.seats()).filter(|_| game.variant().has_picks());
        let hands = seats.map(|seat| game.playable(position, Seat::new(seat)));
        let pieces = hands.fold(u64::from(position.pool().bits()), |pieces, hand| {
            pieces << 12 | u64::from(hand.bits())
        });
        Key {
            pieces,
            occupied: position.occupied(),
        }
    }
}
