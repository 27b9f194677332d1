//! What to ask of a solver, for a person who waits.

use pardal_catalogue::Solver;
use pardal_core::{Board, GameHandle, Side, SolveError, Value};
use pardal_report::accuracy::best_move;

/// A move that keeps the value of a prepared board.
pub(crate) fn best(game: &GameHandle, board: &Board) -> Result<Option<String>, SolveError> {
    // Trying the moves in order would take a minute to come upon a stored one.
    let plies = Some(board.plies() as u32);
    if game.bearable_from_ply() <= plies && plies < game.quick_from_ply() {
        return Ok(Solver::new(game)?.solve(board)?.best);
    }
    Ok(best_move(board))
}

/// Whether `side` has lost with no distance to tell, so that every move has the position's value.
pub fn is_hopeless(value: Value, side: Side) -> bool {
    value.sign(side) < 0 && value.plies.is_none()
}
