//! The proven openings of 8×8 that ship with the crate.

use std::sync::OnceLock;

use pardal_core::Side;
use pardal_pentomino::{Grid, Pentomino, Position, Variant};

use super::deals;
use super::first_moves::FirstMoves;
use super::solver::{PentominoSolver, Solution};

const PROOFS: &str = include_str!("../../data/pentomino-proofs.csv");

pub(super) fn is_covered(game: &Pentomino) -> bool {
    game.variant() == Variant::Shared && game.grid() == Grid::STANDARD
}

/// A copy of the stored results to add to, if there are any for this game.
pub(super) fn read(game: &Pentomino) -> Option<FirstMoves> {
    is_covered(game)
        .then(|| FirstMoves::from_proofs(game, PROOFS).expect("the stored proofs are well formed"))
}

/// The stored results, if there are any for this game.
pub(super) fn openings(game: &Pentomino) -> Option<&'static FirstMoves> {
    static STORED: OnceLock<Option<FirstMoves>> = OnceLock::new();
    is_covered(game).then(|| STORED.get_or_init(|| read(game)).as_ref())?
}

impl PentominoSolver {
    /// The solution of a position, if the stored results have it.
    pub(super) fn stored_solution(&self, position: &Position) -> Option<Solution> {
        if !self.uses_stored() {
            return None;
        }
        if self.game.variant().has_picks() {
            return deals::solution(&self.game, position);
        }
        if position.ply() > 2 {
            return None;
        }
        let known = openings(&self.game)?;
        let wins = |first| known.winner(first) == Some(Side::First);
        let winning_move = match *position.placed() {
            [] => {
                let winners = known.rows().iter().filter(|row| wins(row.placement()));
                Some(winners.min_by_key(|row| row.replies())?.placement())
            }
            [first] if wins(first) => None,
            [first] => Some(known.refutation(first)?),
            [one, other]
                if known.refutation(one) == Some(other) || known.refutation(other) == Some(one) =>
            {
                None
            }
            [one, other] => Some(
                known
                    .answer(one, other)
                    .or_else(|| known.answer(other, one))?,
            ),
            _ => return None,
        };
        Some(Solution::with(&self.game, position, winning_move))
    }
}
