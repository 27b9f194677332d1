//! A game's solver, for a program that needs no more of Pardal.

use pardal_core::{Answer, Board, Control, GameHandle, Result};

/// Solves the positions of one game, as `pardal solve` does.
pub struct Solver(Control);

impl Solver {
    /// The solver of `game`, or a refusal if it has none.
    pub fn new(game: &GameHandle) -> Result<Solver> {
        game.reach().map(|_| Solver(Control::default()))
    }

    /// See [`Board::solve`].
    pub fn solve(&self, board: &Board) -> Result<Answer> {
        board.solve(&self.0)
    }

    /// See [`Board::solve_each_move`].
    pub fn each_move(&self, board: &Board) -> Result<Answer> {
        board.solve_each_move(&self.0)
    }
}
