//! `pardal.State`

use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pardal_core::{Board, Control, GameHandle, Rng, Seat, Side, unknown};
use pardal_draw::Figure;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyString, PyTuple};

use crate::errors::{IllegalMove, OrRaise, checked_seed, within};
use crate::game::{Game, check_actions, check_numbers};
use crate::guest::{Guest, guarded};
use crate::solution::Solution;

/// A position with the moves that led to it, from `Game.start` or `Game.position`. It never changes.
///
/// Two states are equal when the game goes on alike from both, whatever moves led there.
#[pyclass(module = "pardal", frozen)]
pub(crate) struct State {
    pub(crate) game: Py<Game>,
    pub(crate) board: Board,
}

impl State {
    pub(crate) fn new(game: Py<Game>, board: Board) -> State {
        State { game, board }
    }

    pub(crate) fn handle(&self) -> &GameHandle {
        &self.game.get().handle
    }

    /// What `look` finds, unless the game is from Python and fails.
    pub(crate) fn look<T>(&self, look: impl FnOnce(&Board) -> T) -> PyResult<T> {
        guarded(self.handle(), || look(&self.board))
    }

    /// Equal for states from which the game goes on alike, as far as can be seen.
    fn name(&self) -> PyResult<(u128, usize)> {
        match self.game.get().guest().is_some_and(Guest::hides_history) {
            true => self.look(|board| (board.key_within(0), board.plies())),
            false => self.look(|board| (board.key(), 0)),
        }
    }

    /// The board after a move or an action.
    pub(crate) fn after(&self, chosen: &Bound<'_, PyAny>) -> PyResult<Board> {
        let mut board = self.board.clone();
        play(self.handle(), &mut board, chosen)?;
        Ok(board)
    }

    fn figure(&self) -> Figure {
        pardal_lab::position_figure(self.handle(), &self.board)
    }
}

/// Plays a move or an action.
pub(crate) fn play(
    game: &GameHandle,
    board: &mut Board,
    chosen: &Bound<'_, PyAny>,
) -> PyResult<()> {
    if let Ok(text) = chosen.cast::<PyString>() {
        let text = text.to_str()?;
        return guarded(game, || board.play(text))?.or_raise();
    }
    let action = chosen.extract::<usize>();
    let is_no_number = |error: &PyErr| error.is_instance_of::<PyTypeError>(chosen.py());
    if chosen.is_instance_of::<PyBool>() || action.as_ref().is_err_and(is_no_number) {
        return Err(PyTypeError::new_err(format!(
            "a move is a str and an action is an int, and this is of type {}",
            chosen.get_type().name()?
        )));
    }
    check_actions(game)?;
    match action.ok() {
        Some(action) if guarded(game, || board.play_action(action))? => Ok(()),
        action => Err(IllegalMove::new_err(why_illegal(
            game, board, action, chosen,
        ))),
    }
}

/// `action` is `None` if the number that was `given` is negative or huge.
pub(crate) fn why_illegal(
    game: &GameHandle,
    board: &Board,
    action: Option<usize>,
    given: impl Display,
) -> String {
    let text = action.and_then(|action| game.action_text(action));
    match text.and_then(|text| board.clone().play(&text).err()) {
        Some(illegal) => format!("action {given}: {illegal}"),
        None => format!(
            "there is no action {given}: those of `{}` are 0 to {}",
            game.label(),
            game.actions() - 1
        ),
    }
}

/// A side's name, or that of a draw, as one string for all calls.
pub(crate) fn side_name(py: Python<'_>, side: Option<Side>) -> &Bound<'_, PyString> {
    match side {
        Some(Side::First) => intern!(py, Side::First.name()),
        Some(Side::Second) => intern!(py, Side::Second.name()),
        None => intern!(py, Side::winner_name(None)),
    }
}

#[pymethods]
impl State {
    /// The game that this is a state of.
    #[getter]
    fn game(&self) -> &Py<Game> {
        &self.game
    }

    /// The list that leads here: the moves, after the setup that they start from, if any.
    #[getter]
    fn moves(&self) -> Vec<String> {
        Vec::from_iter(self.board.to_string().split_whitespace().map(str::to_owned))
    }

    /// The position as one word, with which a list of moves may begin. A game from Python has none.
    #[getter]
    fn setup(&self) -> Option<String> {
        self.board.setup()
    }

    /// Draws the board in a file whose name ends in .svg, .png or .pdf.
    fn draw(&self, path: PathBuf) -> PyResult<()> {
        self.look(|board| {
            pardal_lab::draw_position(self.handle(), board, &[path], &Control::default())
        })?
        .or_raise()
    }

    /// How many moves led here.
    #[getter]
    fn plies(&self) -> usize {
        self.board.plies()
    }

    /// The side to move: "first" or "second". A side may move twice in a row.
    #[getter]
    fn side<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.look(|board| side_name(py, Some(board.turn().side())).clone())
    }

    /// The seat to move, from 0. Even seats play for "first".
    #[getter]
    fn seat(&self) -> PyResult<usize> {
        self.look(|board| board.turn().index())
    }

    /// Whether the game has ended.
    #[getter]
    fn over(&self) -> PyResult<bool> {
        self.look(|board| board.outcome().is_some())
    }

    /// "first", "second" or "draw"; None until the game is over.
    #[getter]
    fn winner<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        self.look(|board| Some(side_name(py, board.outcome()?.winner).clone()))
    }

    /// Why the game ended, such as "no-move" or "move-cap"; None until it is over.
    #[getter]
    fn ending(&self) -> PyResult<Option<&'static str>> {
        self.look(|board| Some(board.outcome()?.ending.name()))
    }

    /// In a game from Python, its own position, or a copy of OpenSpiel's state; otherwise None.
    #[getter]
    fn native(&self) -> PyResult<Option<Py<PyAny>>> {
        self.look(|board| self.game.get().guest()?.native(board.position::<Guest>()?))
    }

    /// The legal moves, in the game's fixed order; none once it is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if self.handle().actions() == 0 {
            return PyList::new(py, self.look(Board::legal_moves)?);
        }
        let moves = self.game.get().moves(py);
        PyList::new(
            py,
            self.legal_actions()?
                .into_iter()
                .map(|action| &moves[action]),
        )
    }

    /// The same moves as action numbers.
    fn legal_actions(&self) -> PyResult<Vec<usize>> {
        check_actions(self.handle())?;
        let mut actions = Vec::new();
        self.look(|board| board.legal_actions(&mut actions))
            .map(|()| actions)
    }

    /// The state after a move or an action. One that is not legal raises `IllegalMove`.
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<State> {
        Ok(State::new(
            self.game.clone_ref(r#move.py()),
            self.after(r#move)?,
        ))
    }

    /// The position as a seat sees it, by default the mover's: float32 entries, which in Pardal's games are 0 or 1.
    #[pyo3(signature = (seat=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i128>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let seat = match seat {
            Some(seat) => {
                Seat::new(within("seat", seat, [0, self.handle().seats() as u64 - 1])? as usize)
            }
            None => self.look(Board::turn)?,
        };
        check_numbers(self.handle())?;
        let mut entries = vec![0.0; self.handle().observation_size()];
        self.look(|board| board.observe(seat, &mut entries))?;
        Ok(PyArray1::from_slice(py, &entries))
    }

    /// The mover's observation as `Game.planes` lays it out.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.game.get().planes(self.observation(py, None)?.as_any())
    }

    /// For each action, whether it is legal.
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let mut mask = vec![false; self.handle().actions()];
        for action in self.legal_actions()? {
            mask[action] = true;
        }
        Ok(PyArray1::from_slice(py, &mask))
    }

    /// What the position leads to under perfect play.
    ///
    /// A large hunt first builds its tables, and an early pentomino position may take hours. A game
    /// that is beyond the solver raises `SolveError`.
    #[pyo3(signature = (*, each_move=false))]
    fn solve(&self, py: Python<'_>, each_move: bool) -> PyResult<Solution> {
        Solution::of(py, self, each_move)
    }

    /// The winner of one random game from here: "first", "second" or "draw".
    ///
    /// With no seed, it takes one from the module `random`.
    #[pyo3(signature = (seed=None))]
    fn playout<'py>(&self, py: Python<'py>, seed: Option<i128>) -> PyResult<Bound<'py, PyString>> {
        let seed = match seed {
            Some(seed) => checked_seed(seed)?,
            None => (py.import("random")?.call_method1("getrandbits", (64,))?).extract()?,
        };
        let wins = self
            .look(|board| board.playouts(1, &mut Rng::new(seed)))?
            .wins;
        let winner = Side::BOTH.into_iter().find(|side| wins[side.index()] > 0);
        Ok(side_name(py, winner).clone())
    }

    /// How good the position looks for the side to move, by one of the game's evaluations.
    ///
    /// A finished game scores 1,000,000, 0 or -1,000,000, and any other is within 100,000 of 0.
    #[pyo3(signature = (evaluation="standard"))]
    fn evaluate(&self, evaluation: &str) -> PyResult<i32> {
        let names = self.handle().evaluations();
        let index = names.iter().position(|&name| name == evaluation);
        let stranger =
            || PyValueError::new_err(unknown("evaluation", evaluation, names.iter().copied()));
        let index = index.ok_or_else(stranger)?;
        self.look(|board| board.score(index))
    }

    fn __eq__(&self, other: &State) -> PyResult<bool> {
        Ok(self.name()? == other.name()? && self.game.get().is(other.game.get()))
    }

    fn __hash__(&self) -> PyResult<u64> {
        let mut hasher = DefaultHasher::new();
        self.name()?.hash(&mut hasher);
        Ok(hasher.finish())
    }

    fn __str__(&self) -> PyResult<String> {
        self.look(|board| board.picture().to_text(false).trim_end().to_owned())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "{}.position('{}')",
            self.game.get().__repr__(py)?,
            self.board
        ))
    }

    /// The board as SVG, which a notebook shows. A game from Python has only text.
    fn _repr_svg_(&self) -> Option<String> {
        self.handle().home().is_none().then(|| self.figure().svg())
    }

    /// The same picture as rows of pixels, each with its red, green and blue.
    fn _pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (pixels, [width, height]) = self.look(|_| self.figure())?.pixels();
        PyArray1::from_vec(py, pixels).reshape([height as usize, width as usize, 3])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let position = self.game.bind(py).getattr("position")?;
        (position, (self.board.to_string(),)).into_pyobject(py)
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}
