//! The search of one position on one thread.
//!
//! Once the picks are over, the game is played on a graph: the placements that still fit are its
//! vertices, and a move keeps only the partners of the one chosen. The search needs no table of
//! positions, so its memory is a few megabytes however long it runs.

mod dealt;
mod shared;

use pardal_pentomino::{Move, Pentomino, Piece, Position};

use super::OWN_HANDS;

/// The search was asked to stop.
#[derive(Debug)]
pub(super) struct Stopped;

/// A searcher with its working memory, and its experience of which placements win.
pub(super) enum Engine {
    Shared(shared::Search),
    Dealt(dealt::Search),
}

impl Engine {
    pub(super) fn new(game: &Pentomino) -> Engine {
        match game.variant().has_picks() {
            false => Engine::Shared(shared::Search::new(game)),
            true => Engine::Dealt(dealt::Search::new(game)),
        }
    }

    /// Whether this position is the engine's to search. It knows nothing of picks or of symmetry.
    ///
    /// With shared pieces it needs the free cells and the pieces to be at most 64 together. With six
    /// pieces a side, any earlier position is slow enough to be shared among threads.
    pub(super) fn accepts(game: &Pentomino, position: &Position) -> bool {
        let resources = match game.variant() {
            OWN_HANDS => 0,
            _ => game.grid().cells() + Piece::ALL.len(),
        };
        position.placed().len() >= resources.saturating_sub(64).div_ceil(6).max(1)
    }

    /// A winning move of the side on turn, or `None` if it loses. Which one is found depends on
    /// earlier searches, and with shared pieces on `advice`: what to add to the rank of a move in
    /// this position.
    pub(super) fn winning_move(
        &mut self,
        position: &Position,
        advice: impl Fn(Move) -> i8,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Move>, Stopped> {
        match self {
            Engine::Shared(search) => search.winning_move(position, advice, stop),
            Engine::Dealt(search) => search.winning_move(position, stop),
        }
    }
}

/// The index of a placement.
pub(super) fn number(placement: Move) -> usize {
    placement.placed().expect("a placement, not a pick")
}
