//! `pardal.Game`

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use numpy::PyArray1;
use pardal_core::{Board, GameHandle, Side, Spec};
use pardal_leopards::{FileHunt, Hunt, Rules};
use pardal_placement::Placing;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use crate::errors::{OrRaise, within};
use crate::guest::{Guest, MAX_PLIES, guarded};
use crate::state::State;
use crate::{CATALOGUE, kept_spec};

/// Twelve picks and twelve placements.
const MOST_PENTOMINO_PLIES: u32 = 24;

type Images<'py> = Bound<'py, PyArray1<i64>>;

/// The rules of a game: from a spec such as "leopards:leopards=6", the path of a game file, a game of
/// OpenSpiel's, or an object with the methods of `pardal.Rules`.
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

pub(crate) fn check_actions(game: &GameHandle) -> PyResult<()> {
    lacks(game, game.actions(), "action numbers")
}

/// Fails unless a model can be shown the game.
pub(crate) fn check_numbers(game: &GameHandle) -> PyResult<()> {
    check_actions(game).and(lacks(game, game.observation_size(), "observations"))
}

fn lacks(game: &GameHandle, count: usize, what: &str) -> PyResult<()> {
    match count {
        0 => Err(PyValueError::new_err(format!(
            "`{}` has no {what}; a class gets both from `all_moves` and `observation(position)`",
            game.label()
        ))),
        _ => Ok(()),
    }
}

/// A game, or what names one.
pub(crate) struct GivenGame(pub(crate) Py<Game>);

impl<'py> FromPyObject<'_, 'py> for GivenGame {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<GivenGame> {
        Ok(GivenGame(match given.cast::<Game>() {
            Ok(game) => game.to_owned().unbind(),
            Err(_) => Game::new(&given)?,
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

    pub(crate) fn guest(&self) -> Option<&Guest> {
        self.handle.game()
    }

    fn hunt(&self) -> Option<&Rules> {
        let built_in = self.handle.game::<Hunt>().map(Hunt::rules);
        built_in.or(self.handle.game::<FileHunt>().map(FileHunt::rules))
    }

    pub(crate) fn is(&self, other: &Game) -> bool {
        let objects = self.guest().zip(other.guest());
        std::ptr::eq(self, other)
            || (self.handle.identity() == other.handle.identity()
                && objects.is_none_or(|(one, other)| one.has_rules_of(other)))
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(spec: &Bound<'_, PyAny>) -> PyResult<Py<Game>> {
        let py = spec.py();
        if let Ok(text) = spec.extract::<PathBuf>() {
            return Py::new(
                py,
                Game::load(Spec::parse(&text.to_string_lossy()).or_raise()?)?,
            );
        }
        let game = Py::new(py, Game::of(Guest::new(spec)?.into_handle())?)?;
        py.import("pardal._guests")?
            .call_method1("remember", (&game,))
            .map(|_| game)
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

    /// How many action numbers there are; 0 in a game from Python that has none.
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
            .or(self.guest().map(|_| MAX_PLIES as u32))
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
        let handle = &this.get().handle;
        let mut board = handle.board();
        let play_all =
            |board: &mut Board, text: &str| guarded(handle, || board.play_all(text))?.or_raise();
        if let Ok(text) = moves.cast::<PyString>() {
            play_all(&mut board, text.to_str()?)?;
        } else {
            for chosen in moves.try_iter()? {
                let chosen = chosen?;
                match chosen.cast::<PyString>() {
                    Ok(text) => play_all(&mut board, text.to_str()?)?,
                    Err(_) => crate::state::play(handle, &mut board, &chosen)?,
                }
            }
        }
        Ok(State::new(this, board))
    }

    /// The move that has this action number.
    #[pyo3(name = "move")]
    fn move_of(&self, py: Python<'_>, action: i128) -> PyResult<&Py<PyString>> {
        check_actions(&self.handle)?;
        let action = within("action", action, [0, self.actions() as u64 - 1])?;
        Ok(&self.moves(py)[action as usize])
    }

    /// The action number of a move, written as `State.legal_moves` writes it.
    fn action(&self, py: Python<'_>, r#move: &str) -> PyResult<usize> {
        let find = |is_same: fn(&str, &str) -> bool| {
            let mut texts = self.moves(py).iter().map(|text| text.to_str(py));
            texts.position(|text| text.is_ok_and(|text| is_same(text, r#move.trim())))
        };
        let found = find(str::eq).or_else(|| find(str::eq_ignore_ascii_case));
        found.ok_or_else(|| {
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

    /// Observations as planes for a convolution: float32 of the shape (…, planes, rows, columns).
    ///
    /// The boards come first, then a plane that is 1 on the board's cells, and then a plane for each
    /// other entry, which fills it. A game from Python gives its own three dimensions.
    pub(crate) fn planes<'py>(
        &self,
        observations: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        check_numbers(&self.handle)?;
        let module = observations.py().import("pardal._planes")?;
        if let Some(guest) = self.guest() {
            return module.call_method1("reshaped", (observations, guest.shape()));
        }
        let cells = Vec::from_iter(
            self.handle
                .board()
                .picture()
                .cells
                .iter()
                .map(|cell| (cell.row, cell.column)),
        );
        module.call_method1(
            "laid_out",
            (
                observations,
                self.handle.observation_size(),
                self.handle.observed_boards(),
                cells,
            ),
        )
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
        let given = self.guest().map_or_else(
            || PyString::new(py, &self.spec()).into_any(),
            |guest| guest.object().bind(py).clone(),
        );
        Ok(format!("Game({})", given.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if let Some(guest) = self.guest() {
            return (py.get_type::<Game>(), (guest.object(),)).into_pyobject(py);
        }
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
