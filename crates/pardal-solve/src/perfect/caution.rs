//! Warns of the placement games in which `perfect` would think for minutes.

use pardal_core::Side;
use pardal_pentomino::{Pentomino, Piece, Variant};

use crate::pentomino::{Book, OWN_HANDS, deals};

/// A board with more placements than 7×7 takes minutes to solve while it is nearly empty.
const LARGE_BOARD: usize = 1700;

/// Four separate hands can be dealt in so many ways that the picks are slow on 7×7 too.
const LARGE_FOR_TEAMS: usize = 1400;

/// A warning if a move of `side` after an opening of `plies` may take minutes.
pub(super) fn caution(game: &Pentomino, name: &str, side: Side, plies: u32) -> Option<String> {
    let (variant, size, picks) = (game.variant(), game.placements().len(), Piece::ALL.len());
    let (slow_plies, what) = match variant {
        Variant::Shared if size > LARGE_BOARD => (2, "an unproven opening"),
        _ if deals::are_stored(game) => return None,
        _ if size > LARGE_BOARD => (picks + 1, "a pick or the first placement"),
        OWN_HANDS if size > LARGE_FOR_TEAMS => (picks, "a pick"),
        _ => return None,
    };
    let is_booked = |ply| Book::of(game).is_some_and(|book| ply == 0 || book.is_complete());
    let is_slow = |ply| variant.seat(ply).side() == side && !is_booked(ply);
    (plies as usize..slow_plies)
        .any(is_slow)
        .then(|| words(name, what, slow_plies))
}

pub(super) fn words(name: &str, what: &str, slow_plies: usize) -> String {
    format!(
        "in {name}, `perfect` may need minutes or more to solve {what}; \
         with `opening-plies` set to {} or more, games start past that",
        slow_plies.next_multiple_of(2)
    )
}
