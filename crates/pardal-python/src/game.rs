//! `pardal.Game`

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use numpy::PyArray1;
use pardal_core::{GameHandle, Side, Spec};
use pardal_leopards::{FileHunt, Hunt, Rules};
use pardal_placement::Placing;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use crate::errors::{OrRaise, within};
use crate::state::State;
use crate::{CATALOGUE, kept_spec};

/// Twelve picks and twelve placements.
const MOST_PENTOMINO_PLIES: u32 = 24;

type Images<'py> = Bound<'py, PyArray1<i64>>;

/// The rules of a game, from a spec such as "leopards:leopards=6" or the path of a game file.
///
/// Games with the same identity are equal. A game keeps its file as it was read, in a pickle too.
#[pyclass(module = "pardal", frozen, weakref)]
pub(crate) struct Game {
    pub(crate) handle: GameHandle,
    /// With an absolute path, and the content of that file.
    pub(crate) spec: Spec,
    /// By action.
    moves: PyOnceLock<Vec<Py<PyString>>>,
}

/// A game, or what names one.
pub(crate) struct GivenGame(pub(crate) Py<Game>);

impl<'py> FromPyObject<'_, 'py> for GivenGame {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<GivenGame> {
        Ok(GivenGame(match given.cast::<Game>() {
            Ok(game) => game.to_owned().unbind(),
            Err(_) => Py::new(given.py(), Game::new(given.extract()?)?)?,
        }))
    }
}

impl Game {
    pub(crate) fn of(handle: GameHandle) -> PyResult<Game> {
        Ok(Game {
            spec: kept_spec::keep(handle.spec().expect("it is from the catalogue"))?,
            handle,
            moves: PyOnceLock::new(),
        })
    }

    fn load(spec: Spec) -> PyResult<Game> {
        Game::of(CATALOGUE.game(&spec).or_raise()?)
    }

    /// The notation of each action.
    pub(crate) fn moves(&self, py: Python<'_>) -> &[Py<PyString>] {
        self.moves.get_or_init(py, || {
            let texts = (0..).map_while(|action| self.handle.action_text(action));
            Vec::from_iter(texts.map(|text| PyString::intern(py, &text).unbind()))
        })
    }

    fn hunt(&self) -> Option<&Rules> {
        let built_in = self.handle.game::<Hunt>().map(Hunt::rules);
        built_in.or(self.handle.game::<FileHunt>().map(FileHunt::rules))
    }

    pub(crate) fn is(&self, other: &Game) -> bool {
        std::ptr::eq(self, other) || self.handle.identity() == other.handle.identity()
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(spec: PathBuf) -> PyResult<Game> {
        Game::load(Spec::parse(&spec.to_string_lossy()).or_raise()?)
    }

    /// The spec that names the game, with an absolute path if it is a file's.
    #[getter]
    fn spec(&self) -> String {
        self.spec.to_string()
    }

    /// The game with all its options, or the digest of a file's rules. Seeds come from it.
    #[getter]
    fn identity(&self) -> &str {
        self.handle.identity()
    }

    /// How many action numbers there are.
    #[getter]
    fn actions(&self) -> usize {
        self.handle.actions()
    }

    /// The shape of an observation, which is flat.
    #[getter]
    fn observation_shape(&self) -> (usize,) {
        (self.handle.observation_size(),)
    }

    /// The game's words for "first" and "second", such as ("tiger", "leopards").
    #[getter]
    fn roles(&self) -> (&str, &str) {
        Side::BOTH.map(|side| self.handle.role(side)).into()
    }

    /// The number of seats: 2, or 4 in a game of teams. Even seats play for "first".
    #[getter]
    fn seats(&self) -> usize {
        self.handle.seats()
    }

    /// No game is longer than this.
    #[getter]
    fn max_plies(&self) -> u32 {
        let placing = self.handle.game::<Placing>().map(Placing::max_plies);
        placing
            .or(self.hunt().map(|rules| rules.max_plies))
            .unwrap_or(MOST_PENTOMINO_PLIES)
    }

    /// The state before the first move.
    fn start(this: Py<Self>) -> State {
        let board = this.get().handle.board();
        State::new(this, board)
    }

    /// The state after these moves: one text with spaces between them, or a list of moves or actions.
    fn position(this: Py<Self>, moves: &Bound<'_, PyAny>) -> PyResult<State> {
        let mut board = this.get().handle.board();
        if let Ok(text) = moves.cast::<PyString>() {
            board.play_all(text.to_str()?).or_raise()?;
        } else {
            for chosen in moves.try_iter()? {
                let chosen = chosen?;
                match chosen.cast::<PyString>() {
                    Ok(text) => board.play_all(text.to_str()?).or_raise()?,
                    Err(_) => crate::state::play(&this.get().handle, &mut board, &chosen)?,
                }
            }
        }
        Ok(State::new(this, board))
    }

    /// The move that has this action number.
    #[pyo3(name = "move")]
    fn move_of(&self, py: Python<'_>, action: i128) -> PyResult<&Py<PyString>> {
        let action = within("action", action, [0, self.actions() as u64 - 1])?;
        Ok(&self.moves(py)[action as usize])
    }

    /// The action number of a move, written as `State.legal_moves` writes it.
    fn action(&self, py: Python<'_>, r#move: &str) -> PyResult<usize> {
        let is_it = |text: &Py<PyString>| {
            (text.to_str(py)).is_ok_and(|text| text.eq_ignore_ascii_case(r#move.trim()))
        };
        self.moves(py).iter().position(is_it).ok_or_else(|| {
            PyValueError::new_err(
                format!("`{}` has no move {move:?}", self.handle.label(), move = r#move),
            )
        })
    }

    /// The turns and flips of the board, the identity first.
    ///
    /// Each is two arrays: the image of each action, and of each entry of an observation.
    fn symmetries<'py>(&self, py: Python<'py>) -> Vec<(Images<'py>, Images<'py>)> {
        let array =
            |images: &[usize]| PyArray1::from_iter(py, images.iter().map(|&one| one as i64));
        let symmetries = self.handle.symmetries().into_iter();
        Vec::from_iter(symmetries.map(|one| (array(&one.actions), array(&one.entries))))
    }

    fn __eq__(&self, other: &Game) -> bool {
        self.is(other)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    pub(crate) fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Game({})", PyString::new(py, &self.spec()).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore = py.import("pardal._shared_games")?.getattr("shared_game")?;
        (restore, (self.spec(), self._content())).into_pyobject(py)
    }

    /// Its file as it was read.
    fn _content(&self) -> Option<&[u8]> {
        self.spec.content().map(|content| &content[..])
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, pyo3::types::PyType>,
        spec: &str,
        content: Option<&[u8]>,
    ) -> PyResult<Game> {
        Game::load(kept_spec::restore(spec, content)?)
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}
