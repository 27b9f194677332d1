//! Values of the placement games for code that knows no particular game.

use std::sync::Arc;

use pardal_core::{Oracle, SolveError, Supervisor, Value, memory};
use pardal_pentomino::{Pentomino, Position, Variant};

use super::OWN_HANDS;
use super::solver::PentominoSolver;
use super::{deals, stored};
use crate::threads::THREAD_BYTES;

/// The most free cells with which any position after the picks takes about a second or less.
const QUICK_CELLS: usize = 49;

/// The most cells with which an empty board takes only milliseconds.
const CHEAP_EMPTY_CELLS: usize = 42;

/// After this many picks few deals are left to try.
const CHEAP_PICKS: u32 = 8;

/// Solves each position when it is asked for. A value has no distance.
pub struct PentominoOracle(PentominoSolver);

impl PentominoOracle {
    /// The oracle of this game.
    pub fn new(game: &Pentomino) -> PentominoOracle {
        PentominoOracle(PentominoSolver::new(game))
    }
}

impl Oracle<Pentomino> for PentominoOracle {
    fn value(&self, position: &Position) -> Value {
        let winner = self.0.winner(position, [0, 1]);
        Value::win(winner.expect("only a checkpoint can fail"), None)
    }

    fn prepare(&self, _: &Position, _: &Arc<dyn Supervisor>) -> Result<(), SolveError> {
        Ok(memory::claim(THREAD_BYTES).map(drop)?)
    }

    fn quick_from_ply(&self) -> u32 {
        let game = &self.0.game;
        let cells = game.grid().cells();
        // After a single placement a position has no symmetry left, and nearly all its pieces.
        let placements = match cells.saturating_sub(QUICK_CELLS) {
            0 => 0,
            surplus => surplus.div_ceil(5).max(2) as u32,
        };
        // The picks multiply the work by the number of deals that have to be tried.
        let quick_picks = match game.variant() {
            Variant::Shared => return placements,
            OWN_HANDS => 30,
            _ => 36,
        };
        if cells <= quick_picks {
            0
        } else {
            12 + placements
        }
    }

    fn bearable_from_ply(&self) -> u32 {
        match stored::is_covered(&self.0.game) || deals::are_stored(&self.0.game) {
            true => 0,
            false => self.quick_from_ply(),
        }
    }

    fn cheap_from_ply(&self) -> u32 {
        let game = &self.0.game;
        let least = match game.variant() {
            Variant::Shared => u32::from(game.grid().cells() > CHEAP_EMPTY_CELLS),
            _ => CHEAP_PICKS,
        };
        self.quick_from_ply().max(least)
    }
}
