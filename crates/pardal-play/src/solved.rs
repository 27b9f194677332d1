//! Which positions are solved while a person waits.

use pardal_catalogue::Solver;
use pardal_core::{Board, GameHandle, SolveError};
use pardal_pentomino::{Grid, Pentomino, Variant};
use pardal_report::accuracy::best_move;

/// The number of plies from which a position is solved within seconds, or `None` if the game has no
/// solver. A hunt's tables may have to be built first.
pub fn solved_from_ply(game: &GameHandle) -> Option<u32> {
    let quick = game.quick_from_ply()?;
    Some(if has_stored_openings(game) { 0 } else { quick })
}

fn has_stored_openings(game: &GameHandle) -> bool {
    let placing = game.game::<Pentomino>();
    placing.is_some_and(|game| game.variant() == Variant::Shared && game.grid() == Grid::STANDARD)
}

/// A move that keeps the value of a prepared board.
pub(crate) fn best(game: &GameHandle, board: &Board) -> Result<Option<String>, SolveError> {
    // Trying the moves in order would take a minute to come upon a stored one.
    if has_stored_openings(game) && game.quick_from_ply() > Some(board.plies() as u32) {
        return Ok(Solver::new(game)?.solve(board)?.best);
    }
    Ok(best_move(board))
}
