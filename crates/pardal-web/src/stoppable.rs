//! Lets a job stop the pentomino solver, which may search for hours with no supervisor.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pardal_core::{GameHandle, Oracle, SolveError, Supervisor, Value};
use pardal_pentomino::{Pentomino, Position};
use pardal_solve::PentominoSolver;

struct Stoppable {
    usual: Arc<dyn Oracle<Pentomino>>,
    /// For the slow positions, since it looks at `stop` after each of its small searches.
    search: PentominoSolver,
    stop: Arc<AtomicBool>,
}

/// The same game, whose oracle unwinds to [`pardal_play::catch_unsolved`] once `stop` is raised.
pub(crate) fn game(handle: &GameHandle, stop: &Arc<AtomicBool>) -> GameHandle {
    let Some((game, usual)) = handle.game::<Pentomino>().zip(handle.oracle()) else {
        return handle.clone();
    };
    let watched = Arc::clone(stop);
    let oracle = Stoppable {
        usual,
        search: PentominoSolver::new(game).with_progress(move |_| heed(&watched)),
        stop: Arc::clone(stop),
    };
    GameHandle::new(handle.identity(), game.clone(), Some(Arc::new(oracle)))
        .with_label(handle.label())
}

fn heed(stop: &AtomicBool) {
    if stop.load(Ordering::Relaxed) {
        resume_unwind(Box::new(SolveError::Stopped));
    }
}

impl Oracle<Pentomino> for Stoppable {
    fn value(&self, position: &Position) -> Value {
        heed(&self.stop);
        if position.ply() as u32 >= self.quick_from_ply() {
            return self.usual.value(position);
        }
        let solution = self.search.solve(position);
        Value::win(solution.expect("only a checkpoint can fail").winner, None)
    }

    fn prepare(&self, from: &Position, supervisor: &Arc<dyn Supervisor>) -> Result<(), SolveError> {
        self.usual.prepare(from, supervisor)
    }

    fn quick_from_ply(&self) -> u32 {
        self.usual.quick_from_ply()
    }

    fn bearable_from_ply(&self) -> u32 {
        self.usual.bearable_from_ply()
    }
}
