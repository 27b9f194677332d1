//! `pardal.Batch`

use numpy::ndarray::Array2;
use numpy::{
    Element, PyArray1, PyArray2, PyArrayDescrMethods, PyReadonlyArray1, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pardal_core::{Board, Ending, GameHandle, Rng, Seed};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::call::Call;
use crate::errors::{IllegalMove, OrRaise, checked_seed, within};
use crate::game::{Game, GivenGame};
use crate::state::{State, why_illegal};

/// A step of this many pentomino games has 170 MB of arrays.
const MAX_SIZE: u64 = 65_536;

/// Many games at once, stepped into NumPy arrays with a row for each.
///
/// `game` is a `Game` or its spec, and `size` is from 1 to 65,536. A finished game starts again in
/// the same step. The seed is that of `random_actions`.
#[pyclass(module = "pardal")]
pub(crate) struct Batch {
    /// The game that all rows play.
    #[pyo3(get)]
    game: Py<Game>,
    start: Slot,
    slots: Vec<Slot>,
    seed: u64,
    rng: Rng,
    /// The words that `rng` has given, from which a pickle finds its state again.
    draws: u64,
}

/// One game, with its legal actions at hand: the mask, the check and a random choice all need them.
#[derive(Clone)]
struct Slot {
    board: Board,
    /// Never empty between steps.
    legal: Vec<u32>,
}

impl Slot {
    fn list_actions(&mut self, scratch: &mut Vec<usize>) {
        scratch.clear();
        self.board.legal_actions(scratch);
        self.legal.clear();
        self.legal
            .extend(scratch.iter().map(|&action| action as u32));
    }
}

/// What `Batch.step` gives. The arrays are new, and have a row for each game.
#[pyclass(module = "pardal", frozen, get_all)]
pub(crate) struct Step {
    /// float32: each position as its mover sees it. Where `done`, that is the next game's start.
    observations: Py<PyArray2<f32>>,
    /// bool: the legal actions in those positions.
    masks: Py<PyArray2<bool>>,
    /// int8: who moves next, 0 for "first" and 1 for "second". A side may move twice.
    sides: Py<PyArray1<i8>>,
    /// float32: 1, 0 or -1, for the side that just moved.
    rewards: Py<PyArray1<f32>>,
    /// bool: whether the move ended its game, in any way.
    done: Py<PyArray1<bool>>,
    /// bool: whether the move cap ended it.
    truncated: Py<PyArray1<bool>>,
}

#[pymethods]
impl Step {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.get_type::<Step>().getattr("_restore")?;
        let arrays = (
            &self.observations,
            &self.masks,
            &self.sides,
            &self.rewards,
            &self.done,
            &self.truncated,
        );
        (restore, arrays).into_pyobject(py)
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, PyType>,
        observations: Py<PyArray2<f32>>,
        masks: Py<PyArray2<bool>>,
        sides: Py<PyArray1<i8>>,
        rewards: Py<PyArray1<f32>>,
        done: Py<PyArray1<bool>>,
        truncated: Py<PyArray1<bool>>,
    ) -> Step {
        Step {
            observations,
            masks,
            sides,
            rewards,
            done,
            truncated,
        }
    }
}

/// The arrays of a [`Step`], before Python has them.
struct Rows {
    observations: Vec<f32>,
    masks: Vec<bool>,
    sides: Vec<i8>,
    rewards: Vec<f32>,
    done: Vec<bool>,
    truncated: Vec<bool>,
}

impl Rows {
    fn new(game: &GameHandle, size: usize) -> Rows {
        Rows {
            observations: vec![0.0; size * game.observation_size()],
            masks: vec![false; size * game.actions()],
            sides: vec![0; size],
            rewards: vec![0.0; size],
            done: vec![false; size],
            truncated: vec![false; size],
        }
    }

    fn observe(&mut self, game: &GameHandle, slots: &[Slot]) {
        let observations = self.observations.chunks_exact_mut(game.observation_size());
        let rows = observations.zip(self.masks.chunks_exact_mut(game.actions()));
        for ((slot, side), (entries, mask)) in slots.iter().zip(&mut self.sides).zip(rows) {
            let seat = slot.board.turn();
            *side = seat.side().index() as i8;
            slot.board.observe(seat, entries);
            for &action in &slot.legal {
                mask[action as usize] = true;
            }
        }
    }

    fn into_step(self, py: Python<'_>) -> Step {
        let size = self.sides.len();
        Step {
            observations: matrix(py, size, self.observations),
            masks: matrix(py, size, self.masks),
            sides: PyArray1::from_vec(py, self.sides).unbind(),
            rewards: PyArray1::from_vec(py, self.rewards).unbind(),
            done: PyArray1::from_vec(py, self.done).unbind(),
            truncated: PyArray1::from_vec(py, self.truncated).unbind(),
        }
    }
}

pub(crate) fn matrix<T: Element>(py: Python<'_>, rows: usize, cells: Vec<T>) -> Py<PyArray2<T>> {
    let array = Array2::from_shape_vec((rows, cells.len() / rows), cells);
    PyArray2::from_owned_array(py, array.expect("the rows are of one length")).unbind()
}

impl Batch {
    fn read_actions(&self, given: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
        let array = given
            .py()
            .import("numpy")?
            .call_method1("asarray", (given,))?;
        let (array, size) = (array.cast::<PyUntypedArray>()?, self.slots.len());
        if array.shape() != [size] {
            return Err(PyValueError::new_err(format!(
                "`actions` must have the shape ({size},), with one for each game, and has {}",
                array.getattr("shape")?
            )));
        }
        if !matches!(array.dtype().kind(), b'i' | b'u') {
            return Err(PyTypeError::new_err(format!(
                "`actions` must be integers, and are {}",
                array.dtype()
            )));
        }
        // The copy is contiguous, aligned and in this machine's byte order.
        let copy: PyReadonlyArray1<'_, i64> =
            array.call_method1("astype", ("int64",))?.extract()?;
        Ok(copy.as_slice()?.to_vec())
    }

    fn advance(&mut self, actions: &[i64]) -> PyResult<Rows> {
        let game = &self.game.get().handle;
        for (row, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
            if !u32::try_from(action).is_ok_and(|action| slot.legal.contains(&action)) {
                return Err(IllegalMove::new_err(format!(
                    "in row {row}, {}; no game has moved",
                    why_illegal(game, &slot.board, action.try_into().ok(), action)
                )));
            }
        }
        let (mut rows, mut scratch) = (Rows::new(game, actions.len()), Vec::new());
        for (row, (slot, &action)) in self.slots.iter_mut().zip(actions).enumerate() {
            let mover = slot.board.turn().side();
            assert!(
                slot.board.play_action(action as usize),
                "it was checked above"
            );
            slot.list_actions(&mut scratch);
            if slot.legal.is_empty() {
                let outcome = slot.board.outcome().expect("a game with no move is over");
                rows.rewards[row] = outcome.sign(mover) as f32;
                rows.done[row] = true;
                rows.truncated[row] = outcome.ending == Ending::MOVE_CAP;
                slot.board.clone_from(&self.start.board);
                slot.legal.clone_from(&self.start.legal);
            }
        }
        rows.observe(game, &self.slots);
        Ok(rows)
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, size, seed=1))]
    fn new(game: GivenGame, size: i128, seed: i128) -> PyResult<Batch> {
        let (size, handle) = (within("size", size, [1, MAX_SIZE])?, &game.0.get().handle);
        if handle.home().is_some() {
            return Err(PyValueError::new_err(
                "a Batch is for Pardal's own games; step one from Python through its states",
            ));
        }
        let mut start = Slot {
            board: handle.board(),
            legal: Vec::new(),
        };
        start.list_actions(&mut Vec::new());
        if start.legal.is_empty() {
            let label = handle.label();
            return Err(PyValueError::new_err(format!(
                "`{label}` is over before its first move"
            )));
        }
        let seed = checked_seed(seed)?;
        Ok(Batch {
            seed,
            rng: Seed::new(seed, &["batch", handle.identity()]).rng(0),
            draws: 0,
            slots: vec![start.clone(); size as usize],
            start,
            game: game.0,
        })
    }

    /// The games as they stand, with nothing played: no reward, and none done.
    fn observe(&self, py: Python<'_>) -> Step {
        let game = &self.game.get().handle;
        let mut rows = Rows::new(game, self.slots.len());
        py.detach(|| rows.observe(game, &self.slots));
        rows.into_step(py)
    }

    /// Plays one action in each game. If any is illegal, it raises `IllegalMove` and plays none.
    fn step(&mut self, py: Python<'_>, actions: &Bound<'_, PyAny>) -> PyResult<Step> {
        let actions = self.read_actions(actions)?;
        Ok(py.detach(|| self.advance(&actions))?.into_step(py))
    }

    /// A uniformly random legal action for each game, as int64.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        self.draws += self.slots.len() as u64;
        let actions = self
            .slots
            .iter()
            .map(|slot| i64::from(slot.legal[self.rng.below(slot.legal.len())]));
        PyArray1::from_iter(py, actions)
    }

    /// The solved value of each position for its mover, as float32: 1, 0 or -1.
    ///
    /// It is NaN where the next move comes before `from_ply`, counting from 1. The default is the
    /// first ply that `grade` grades, since earlier pentomino positions may take hours.
    #[pyo3(signature = (from_ply=None))]
    fn values<'py>(
        &self,
        py: Python<'py>,
        from_ply: Option<i128>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let game = self.game.get();
        let from_ply = match from_ply {
            Some(ply) => within("from_ply", ply, [1, u32::MAX.into()])? as u32,
            None => game.handle.reach().or_raise()?.cheap + 1,
        };
        let is_due = move |board: &Board| board.plies() as u32 + 1 >= from_ply;
        let boards = Vec::from_iter(self.slots.iter().map(|slot| slot.board.clone()));
        let values = Call::new().run(py, move |control| {
            let mut due = boards.iter().filter(|board| is_due(board));
            due.try_for_each(|board| board.prepare(control))?;
            pardal_lab::parallel(boards.len(), control, &|index, control| {
                let board = &boards[index];
                let value = is_due(board).then(|| board.value(control)).transpose()?;
                Ok(value.map_or(f32::NAN, |value| value.sign(board.turn().side()) as f32))
            })
        })?;
        Ok(PyArray1::from_vec(py, values))
    }

    /// Each game as a `State`.
    fn states(&self, py: Python<'_>) -> Vec<State> {
        let state = |slot: &Slot| State::new(self.game.clone_ref(py), slot.board.clone());
        self.slots.iter().map(state).collect()
    }

    fn __len__(&self) -> usize {
        self.slots.len()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.get_type::<Batch>().getattr("_restore")?;
        let games = Vec::from_iter(self.slots.iter().map(|slot| slot.board.to_string()));
        (restore, (&self.game, games, self.seed, self.draws)).into_pyobject(py)
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, PyType>,
        game: GivenGame,
        games: Vec<String>,
        seed: i128,
        draws: u64,
    ) -> PyResult<Batch> {
        let mut batch = Batch::new(game, games.len() as i128, seed)?;
        for (slot, moves) in batch.slots.iter_mut().zip(games) {
            slot.board.play_all(&moves).or_raise()?;
            slot.list_actions(&mut Vec::new());
        }
        for _ in 0..draws {
            batch.rng.word();
        }
        Ok(Batch { draws, ..batch })
    }
}
