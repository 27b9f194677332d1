//! Values of the placement games for code that knows no particular game.

use std::sync::atomic::Ordering;

use pardal_core::{
    Control, Oracle, Reach, Result, SolverSettings, THREAD_BYTES, Value, memory, plain,
};
use pardal_pentomino::{Move, Pentomino, Piece, Position, Variant};

use super::checkpoint::Checkpoint;
use super::solver::{PentominoSolver, Question};
use super::{OWN_HANDS, deals, stored};

/// The most free cells with which any position after the picks takes about a second or less.
const QUICK_CELLS: usize = 49;

/// The most cells with which an empty board takes only milliseconds.
const CHEAP_EMPTY_CELLS: usize = 42;

/// After this many picks few deals are left to try.
const CHEAP_PICKS: u32 = 8;

/// It solves each position when it is asked for, and a value has no distance.
impl Oracle<Pentomino> for PentominoSolver {
    fn value(&self, position: &Position, control: &Control) -> Result<Value> {
        control.check()?;
        Ok(Value::win(
            self.winner(position, [0, 1], &Question::new(control, false))?,
            None,
        ))
    }

    fn prepare(&self, _: &Position, _: &Control) -> Result<()> {
        Ok(memory::claim(THREAD_BYTES).map(drop)?)
    }

    fn each_move(
        &self,
        game: &Pentomino,
        position: &Position,
        control: &Control,
    ) -> Result<Vec<Value>> {
        if position.ply() == 0
            && let Some(table) = self.first_moves(control, &|_| Ok(()))?
        {
            let value = |first| Value::win(table.winner(first).expect("all are decided"), None);
            return Ok(plain::moves(game, position)
                .into_iter()
                .map(value)
                .collect());
        }
        let winners = self.winners(position, control)?.into_iter();
        Ok(winners.map(|winner| Value::win(winner, None)).collect())
    }

    fn best(&self, _: &Pentomino, position: &Position, control: &Control) -> Result<(Value, Move)> {
        let solution = self.solve(position, control)?;
        Ok((
            Value::win(solution.winner, None),
            solution.best.expect("the game is not over"),
        ))
    }

    fn reach(&self) -> Reach {
        let (game, picks) = (&self.game, Piece::ALL.len() as u32);
        let (quick, has_deals) = (quick_from_ply(game), deals::are_stored(game));
        let least_cheap = match game.variant() {
            Variant::Shared => u32::from(game.grid().cells() > CHEAP_EMPTY_CELLS),
            _ => CHEAP_PICKS,
        };
        Reach {
            bearable: if has_deals || stored::is_covered(game) {
                0
            } else {
                quick
            },
            quick,
            cheap: quick.max(least_cheap),
            // A stored deal has one winning placement, and says nothing of the others.
            best_only: has_deals.then_some(picks),
        }
    }

    /// The process may be ended at any moment, and one checkpoint serves all positions of a game.
    fn adjust(&self, settings: &SolverSettings) -> Result<bool> {
        self.is_fresh.store(settings.fresh, Ordering::Relaxed);
        if let Some(path) = &settings.checkpoint {
            let opened = Checkpoint::open(&self.game, path, |fact| {
                self.remember(fact.key, fact.winner)
            })?;
            self.checkpoint.get_or_init(|| opened);
        }
        Ok(true)
    }
}

fn quick_from_ply(game: &Pentomino) -> u32 {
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
