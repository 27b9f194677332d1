//! `pardal.Game`

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use numpy::PyArray1;
use pardal::Solver;
use pardal_core::{Board, GameHandle, Side, Spec};
use pardal_leopards::{FileHunt, Hunt, Rules};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use crate::CATALOGUE;
use crate::errors::{OrRaise, within};
use crate::job::Job;
use crate::kept_spec;
use crate::state::State;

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
    spec: Spec,
    /// By action.
    moves: PyOnceLock<Vec<Py<PyString>>>,
    solver: OnceLock<Solver>,
    /// For the boards after the drops, and for those in them.
    is_prepared: [AtomicBool; 2],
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
    pub(crate) fn of(spec: &Spec, handle: GameHandle) -> PyResult<Game> {
        Ok(Game {
            handle,
            spec: kept_spec::keep(spec)?,
            moves: PyOnceLock::new(),
            solver: OnceLock::new(),
            is_prepared: Default::default(),
        })
    }

    fn load(mut spec: Spec) -> PyResult<Game> {
        if spec.file().is_some() {
            let text = pardal_tournament::spec_text(&spec).or_raise()?;
            spec = spec.with_content(text.into_bytes().into());
        }
        Game::of(&spec, CATALOGUE.game(&spec).or_raise()?)
    }

    /// The notation of each action.
    pub(crate) fn moves(&self, py: Python<'_>) -> &[Py<PyString>] {
        self.moves.get_or_init(py, || {
            let texts = (0..).map_while(|action| self.handle.action_text(action));
            Vec::from_iter(texts.map(|text| PyString::intern(py, &text).unbind()))
        })
    }

    /// The solver for quick positions.
    pub(crate) fn solver(&self) -> PyResult<&Solver> {
        if let Some(solver) = self.solver.get() {
            return Ok(solver);
        }
        let solver = Solver::new(&self.handle).or_raise()?;
        Ok(self.solver.get_or_init(|| solver))
    }

    /// Builds the tables that a board needs, and no others, where Ctrl-C can stop it. That takes a
    /// thread, which costs more than solving, so it is done once for each kind of board.
    pub(crate) fn prepare(&self, py: Python<'_>, board: &Board) -> PyResult<()> {
        let is_prepared = &self.is_prepared[usize::from(self.is_in_the_drops(board))];
        if !is_prepared.load(Ordering::Relaxed) && board.outcome().is_none() {
            let board = board.clone();
            Job::default().run(py, move |job| {
                board.prepare_under(&job.supervisor()).or_raise()
            })?;
            is_prepared.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    fn is_in_the_drops(&self, board: &Board) -> bool {
        self.hunt().is_some_and(|rules| {
            let built_in = board.position::<Hunt>().map(|it| rules.are_drops_over(it));
            let from_file = board
                .position::<FileHunt>()
                .map(|it| rules.are_drops_over(it));
            built_in.or(from_file) == Some(false)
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
        self.hunt()
            .map_or(MOST_PENTOMINO_PLIES, |rules| rules.max_plies)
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

    /// Writes its file, as it was read, into a folder, and gives the spec of that copy.
    fn _copy_into(&self, folder: PathBuf) -> PyResult<String> {
        kept_spec::copy_into(&self.spec, folder)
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
