//! What `pardal.Guided` and `pardal.self_play` need. They stay on the caller's thread, since a
//! library's settings, such as `torch.no_grad`, hold for one thread alone.

use std::sync::atomic::{AtomicU64, Ordering};

use numpy::{PyArray1, PyReadonlyArray1};
use pardal::pardal_learn::guided::{self, Answers, Episodes, Model, Questions};
use pardal_core::{Error, GameHandle, Result, Seed, plain};
use pardal_leopards::{FileHunt, Hunt};
use pardal_placement::Placing;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::batch::matrix;
use crate::errors::{OrRaise, checked_seed, within};
use crate::game::GivenGame;
use crate::guest::{self, Guest, guarded};
use crate::state::State;

const MAX_BATCH: u64 = 65_536;
const MAX_SIMULATIONS: u64 = 100_000;

/// Evaluates `$work` with `$game` as the rules in a handle, whatever their type.
macro_rules! typed {
    ($handle:expr, |$game:ident: $kind:ident| $work:expr) => {
        typed!($handle, $game, $kind, $work, pardal::pardal_pentomino::Pentomino, Hunt, FileHunt, Placing, Guest)
    };
    ($handle:expr, $game:ident, $kind:ident, $work:expr, $($types:ty),*) => {
        $(if let Some($game) = $handle.game::<$types>() {
            type $kind = $types;
            $work
        } else)* {
            unreachable!("Python has no other type of game")
        }
    };
}

/// Does `work` without the interpreter's lock. `ask` takes observations and masks, and gives flat arrays.
fn with_model<T: Send>(
    py: Python<'_>,
    game: &GameHandle,
    ask: impl Fn(Python<'_>, Bound<'_, PyTuple>) -> PyResult<Py<PyAny>> + Sync,
    work: impl FnOnce(&mut Model<'_>) -> Result<T> + Send,
) -> PyResult<T> {
    crate::game::check_numbers(game)?;
    let mut raised = None;
    let answers = |py: Python<'_>,
                   Questions {
                       rows,
                       observations,
                       masks,
                   }|
     -> PyResult<Answers> {
        guest::raise_any_fault()?;
        let arrays = (matrix(py, rows, observations), matrix(py, rows, masks)).into_pyobject(py)?;
        let (logits, values): (PyReadonlyArray1<'_, f32>, PyReadonlyArray1<'_, f32>) =
            ask(py, arrays)?.into_bound(py).extract()?;
        Ok(Answers {
            logits: logits.as_slice()?.to_vec(),
            values: values.as_slice()?.to_vec(),
        })
    };
    let mut model = |questions| {
        Python::attach(|py| answers(py, questions)).map_err(|error| {
            raised = Some(error);
            Error::failure("the model has failed")
        })
    };
    let result = guarded(game, || py.detach(|| work(&mut model)))?;
    raised.map_or(result.or_raise(), Err)
}

/// The move of the search that `ask` guides.
#[pyfunction]
pub(crate) fn guided_move(
    py: Python<'_>,
    state: &State,
    ask: Py<PyAny>,
    simulations: u64,
    c: f32,
) -> PyResult<String> {
    let (handle, board) = (state.handle(), &state.board);
    if guarded(handle, || board.outcome())?.is_some() {
        return Err(Error::input(
            "the game is over, so there is no move to choose",
        ))
        .or_raise();
    }
    with_model(
        py,
        handle,
        |py, arrays| ask.call1(py, arrays),
        |model| {
            typed!(handle, |game: G| {
                let root = board.position::<G>().expect("a state is of its game");
                Ok(plain::move_text(
                    game,
                    guided::choose(game, root, simulations, c, model)?,
                ))
            })
        },
    )
}

/// Gives the fields of `pardal.Lessons`. `sizes` are the episodes, the batch, the simulations and the opening plies.
#[pyfunction]
pub(crate) fn self_play(
    py: Python<'_>,
    game: GivenGame,
    ask: Py<PyAny>,
    sizes: [i128; 4],
    seed: i128,
    progress: Py<PyAny>,
) -> PyResult<Bound<'_, PyTuple>> {
    let handle = &guest::current(py, &game.0.get().handle)?;
    let episodes = Episodes {
        count: within("episodes", sizes[0], [1, u32::MAX.into()])?,
        batch: within("batch", sizes[1], [1, MAX_BATCH])? as usize,
        simulations: within("simulations", sizes[2], [2, MAX_SIMULATIONS])? as usize,
        opening_plies: within("opening_plies", sizes[3], [0, 1000])? as usize,
        seed: Seed::new(checked_seed(seed)?, &["self-play", handle.identity()]),
    };
    let done = AtomicU64::new(0);
    let ask = |py: Python<'_>, arrays: Bound<'_, PyTuple>| {
        progress.call1(py, (done.load(Ordering::Relaxed),))?;
        ask.call1(py, arrays)
    };
    let count = |count| done.store(count, Ordering::Relaxed);
    let lessons = with_model(py, handle, ask, |model| {
        typed!(handle, |game: G| guided::self_play::<G>(
            game, &episodes, model, &count
        ))
    })?;
    progress.call1(py, (episodes.count,))?;
    let Questions {
        rows,
        observations,
        masks,
    } = lessons.questions;
    (
        matrix(py, rows, observations),
        matrix(py, rows, masks),
        matrix(py, rows, lessons.policies),
        PyArray1::from_vec(py, lessons.values),
        lessons.simulations,
    )
        .into_pyobject(py)
}
