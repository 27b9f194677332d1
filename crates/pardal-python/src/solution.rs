//! `pardal.Solution`

use pardal_core::{Board, Control, ErrorKind, Side, Value};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::call::Call;
use crate::errors::OrRaise;
use crate::state::State;

/// What a position leads to under perfect play.
#[pyclass(module = "pardal", frozen, eq, hash, get_all)]
#[derive(PartialEq, Hash)]
pub(crate) struct Solution {
    /// "first", "second" or "draw".
    winner: String,
    /// The length of the win. None for a draw, in placement games, and during the drops of a large hunt.
    plies: Option<u32>,
    /// A move that keeps the value, or None if the game is over.
    best: Option<String>,
    /// With `each_move`: each legal move, with the winner and the length of the win after it.
    moves: Option<Moves>,
}

type Moves = Vec<(String, String, Option<u32>)>;

impl Solution {
    pub(crate) fn of(py: Python<'_>, state: &State, each_move: bool) -> PyResult<Solution> {
        let solve = if each_move {
            Board::solve_each_move
        } else {
            Board::solve
        };
        // A thread costs more than a cheap position does, but a game from Python may have to be listed.
        let is_cheap = state.handle().reach().or_raise()?.cheap as usize <= state.board.depth()
            && state.handle().home().is_none();
        let hasty = Control::default().with_threads(1).impatient();
        let answer = match is_cheap.then(|| py.detach(|| solve(&state.board, &hasty))) {
            Some(Ok(answer)) => answer,
            Some(Err(error)) if error.kind() != ErrorKind::Costly => return Err(error).or_raise(),
            _ => {
                let board = state.board.clone();
                Call::playing(state.handle()).run(py, move |control| solve(&board, control))?
            }
        };
        let winner = |value: Value| Side::winner_name(value.winner).to_owned();
        let row = |(text, after): (_, Value)| (text, winner(after), after.with_move().plies);
        Ok(Solution {
            winner: winner(answer.value),
            plies: answer.value.plies,
            best: answer.best,
            moves: answer
                .moves
                .map(|moves| moves.into_iter().map(row).collect()),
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
        (restore, (&self.winner, self.plies, &self.best, &self.moves)).into_pyobject(py)
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, PyType>,
        winner: String,
        plies: Option<u32>,
        best: Option<String>,
        moves: Option<Moves>,
    ) -> Solution {
        Solution {
            winner,
            plies,
            best,
            moves,
        }
    }
}
