//! `pardal.Solution`

use std::sync::Arc;

use pardal::Solver;
use pardal_core::Side;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::errors::OrRaise;
use crate::job::Job;
use crate::state::State;

/// What a position leads to under perfect play.
#[pyclass(module = "pardal", frozen, eq, hash, get_all)]
#[derive(PartialEq, Hash)]
pub(crate) struct Solution {
    /// "first", "second" or "draw".
    winner: String,
    /// The length of the win. None for a draw, in pentomino, and during the drops of a large hunt.
    plies: Option<u32>,
    /// A move that keeps the value, or None if the game is over.
    best: Option<String>,
}

impl Solution {
    pub(crate) fn of(py: Python<'_>, state: &State) -> PyResult<Solution> {
        let (solver, game) = (state.game.get().solver()?, state.handle());
        state.game.get().prepare(py, &state.board)?;
        let answer = if game.cheap_from_ply() <= Some(state.board.plies() as u32) {
            py.detach(|| solver.solve(&state.board)).or_raise()?
        } else {
            let (solver, board) = (Solver::new(game).or_raise()?, state.board.clone());
            Job::default().run(py, move |job| {
                let (solver, job) = (solver.with_threads(job.thread_count()), Arc::clone(job));
                let solver = solver.with_progress(move |_| job.unwind_if_stopped());
                solver.solve(&board).or_raise()
            })?
        };
        Ok(Solution {
            winner: Side::winner_name(answer.value.winner).to_owned(),
            plies: answer.value.plies,
            best: answer.best,
        })
    }
}

#[pymethods]
impl Solution {
    fn __repr__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let form = "Solution(winner={!r}, plies={!r}, best={!r})".into_pyobject(py)?;
        Ok((form.call_method1("format", (&self.winner, self.plies, &self.best))?).unbind())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.get_type::<Solution>().getattr("_restore")?;
        (restore, (&self.winner, self.plies, &self.best)).into_pyobject(py)
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, PyType>,
        winner: String,
        plies: Option<u32>,
        best: Option<String>,
    ) -> Solution {
        Solution {
            winner,
            plies,
            best,
        }
    }
}
