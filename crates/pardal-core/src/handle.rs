//! A game of any type.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::{
    Board, Error, Foreign, Game, Oracle, Reach, Result, Side, SolverSettings, Spec, Symmetry, plain,
};

/// A game with its identity and, if it is solved, its oracle. Cloning is cheap.
#[derive(Clone)]
pub struct GameHandle {
    identity: Arc<str>,
    label: Option<Arc<str>>,
    spec: Option<Arc<Spec>>,
    rules: Arc<dyn AnyRules>,
    file: Option<Arc<FileFacts>>,
    foreign: Option<Arc<dyn Foreign>>,
}

/// What a game's file says.
struct FileFacts {
    about: Option<String>,
    json: String,
}

pub(crate) struct Rules<G: Game> {
    pub(crate) game: G,
    pub(crate) oracle: Option<Arc<dyn Oracle<G>>>,
}

trait AnyRules: Any + Send + Sync {
    fn board(self: Arc<Self>) -> Board;
    fn roles(&self) -> [&'static str; 2];
    fn rule_book(&self) -> Vec<String>;
    fn seats(&self) -> usize;
    fn has_draws(&self) -> bool;
    fn is_misere(&self) -> bool;
    fn evaluations(&self) -> &'static [&'static str];
    fn weights(&self, evaluation: usize) -> Vec<(&'static str, i32)>;
    fn actions(&self) -> usize;
    fn action_text(&self, action: usize) -> Option<String>;
    fn observation_size(&self) -> usize;
    fn observed_boards(&self) -> usize;
    fn cap_entries(&self) -> Range<usize>;
    fn symmetries(&self) -> Vec<Symmetry>;
    fn reach(&self) -> Option<Reach>;
    fn may_be_solved(&self) -> bool;
    fn adjust(&self, settings: &SolverSettings) -> Result<bool>;
}

impl<G: Game> AnyRules for Rules<G> {
    fn board(self: Arc<Self>) -> Board {
        Board::new(self)
    }

    fn roles(&self) -> [&'static str; 2] {
        self.game.roles()
    }

    fn rule_book(&self) -> Vec<String> {
        self.game.rule_book()
    }

    fn may_be_solved(&self) -> bool {
        self.oracle
            .as_ref()
            .is_some_and(|oracle| !oracle.is_too_large())
    }

    fn seats(&self) -> usize {
        self.game.seats()
    }

    fn has_draws(&self) -> bool {
        self.game.has_draws()
    }

    fn is_misere(&self) -> bool {
        self.game.is_misere()
    }

    fn evaluations(&self) -> &'static [&'static str] {
        self.game.evaluations()
    }

    fn weights(&self, evaluation: usize) -> Vec<(&'static str, i32)> {
        self.game.weights(evaluation)
    }

    fn actions(&self) -> usize {
        self.game.actions()
    }

    fn action_text(&self, action: usize) -> Option<String> {
        Some(plain::move_text(&self.game, self.game.action_move(action)?))
    }

    fn observation_size(&self) -> usize {
        self.game.observation_size()
    }

    fn observed_boards(&self) -> usize {
        self.game.observed_boards()
    }

    fn cap_entries(&self) -> Range<usize> {
        self.game.cap_entries()
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        self.game.symmetries()
    }

    fn reach(&self) -> Option<Reach> {
        Some(self.oracle.as_ref()?.reach())
    }

    fn adjust(&self, settings: &SolverSettings) -> Result<bool> {
        self.oracle
            .as_ref()
            .map_or(Ok(false), |oracle| oracle.adjust(settings))
    }
}

impl GameHandle {
    /// A handle to `game`, with the oracle of its values if it has one.
    pub fn new<G: Game>(identity: &str, game: G, oracle: Option<Arc<dyn Oracle<G>>>) -> GameHandle {
        GameHandle {
            identity: identity.into(),
            label: None,
            spec: None,
            rules: Arc::new(Rules { game, oracle }),
            file: None,
            foreign: None,
        }
    }

    /// Marks a game as coming from a file, with its line of description and its keys as a JSON
    /// object.
    #[must_use]
    pub fn with_file(self, about: Option<String>, json: String) -> GameHandle {
        GameHandle {
            file: Some(Arc::new(FileFacts { about, json })),
            ..self
        }
    }

    /// Sets what [`foreign`](GameHandle::foreign) gives.
    #[must_use]
    pub fn with_foreign(self, foreign: Arc<dyn Foreign>) -> GameHandle {
        GameHandle {
            foreign: Some(foreign),
            ..self
        }
    }

    /// What can be seen of rules that are not Rust, and that may change while their identity stays.
    pub fn foreign(&self) -> Option<&dyn Foreign> {
        self.foreign.as_deref()
    }

    /// Sets the [`label`](GameHandle::label).
    #[must_use]
    pub fn with_label(self, label: &str) -> GameHandle {
        let label = Some(label.into());
        GameHandle { label, ..self }
    }

    /// What messages call the game: its identity, unless that would tell a reader nothing.
    pub fn label(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.identity)
    }

    /// The line with which a game's file describes it.
    pub fn about(&self) -> Option<&str> {
        self.file.as_ref()?.about.as_deref()
    }

    /// The keys of a game's file as a JSON object, with the spec's options and all defaults in place.
    pub fn file_json(&self) -> Option<&str> {
        Some(&self.file.as_ref()?.json)
    }

    /// Sets the [`spec`](GameHandle::spec).
    #[must_use]
    pub fn with_spec(self, spec: Spec) -> GameHandle {
        GameHandle {
            spec: Some(Arc::new(spec)),
            ..self
        }
    }

    /// What a catalogue made it from, with the content of its file.
    pub fn spec(&self) -> Option<&Spec> {
        self.spec.as_deref()
    }

    /// The game's spec in normal form, from which seeds come.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// A board at the start of the game.
    pub fn board(&self) -> Board {
        Arc::clone(&self.rules).board()
    }

    /// The game's word for `side`, such as `tiger`.
    pub fn role(&self, side: Side) -> &'static str {
        self.rules.roles()[side.index()]
    }

    /// See [`Game::rule_book`].
    pub fn rule_book(&self) -> Vec<String> {
        self.rules.rule_book()
    }

    /// Whether it has a solver that is not known to refuse it.
    pub fn may_be_solved(&self) -> bool {
        self.rules.may_be_solved()
    }

    /// The number of seats: 2, or 4 in a game of teams.
    pub fn seats(&self) -> usize {
        self.rules.seats()
    }

    /// Whether any game can end in a draw.
    pub fn has_draws(&self) -> bool {
        self.rules.has_draws()
    }

    /// Whether a side that cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.rules.is_misere()
    }

    /// The names of the game's evaluations.
    pub fn evaluations(&self) -> &'static [&'static str] {
        self.rules.evaluations()
    }

    /// The names and values of the weights of one of the [`evaluations`](GameHandle::evaluations).
    pub fn weights(&self, evaluation: usize) -> Vec<(&'static str, i32)> {
        self.rules.weights(evaluation)
    }

    /// How many [action numbers](Game::action) there are, or 0 if the game has none.
    pub fn actions(&self) -> usize {
        self.rules.actions()
    }

    /// The notation of the move with this action, if there is one.
    pub fn action_text(&self, action: usize) -> Option<String> {
        self.rules.action_text(action)
    }

    /// How many entries an [observation](Game::observe) has.
    pub fn observation_size(&self) -> usize {
        self.rules.observation_size()
    }

    /// See [`Game::observed_boards`].
    pub fn observed_boards(&self) -> usize {
        self.rules.observed_boards()
    }

    /// See [`Game::cap_entries`].
    pub fn cap_entries(&self) -> Range<usize> {
        self.rules.cap_entries()
    }

    /// See [`Game::symmetries`].
    pub fn symmetries(&self) -> Vec<Symmetry> {
        self.rules.symmetries()
    }

    /// How soon its solver answers, or a refusal if it has none.
    pub fn reach(&self) -> Result<Reach> {
        let reason = || {
            self.absence()
                .map_or(format!("`{}` has no solver", self.label()), str::to_owned)
        };
        let refusal = || Error::unsolvable(reason());
        self.rules.reach().ok_or_else(refusal)
    }

    /// See [`Oracle::adjust`]. Every clone of this handle has the same oracle.
    pub fn adjust_solver(&self, settings: &SolverSettings) -> Result<bool> {
        self.rules.adjust(settings)
    }

    /// The board after a [list of moves](Board::play_all).
    pub fn position(&self, moves: &str) -> Result<Board, crate::IllegalMove> {
        let mut board = self.board();
        board.play_all(moves).map(|()| board)
    }

    /// The game, if it is a `G`.
    pub fn game<G: Game>(&self) -> Option<&G> {
        Some(&self.typed::<G>()?.game)
    }

    /// The oracle, if the game is a `G` and has one.
    pub fn oracle<G: Game>(&self) -> Option<Arc<dyn Oracle<G>>> {
        self.typed::<G>()?.oracle.clone()
    }

    fn typed<G: Game>(&self) -> Option<&Rules<G>> {
        (&*self.rules as &dyn Any).downcast_ref()
    }
}

impl fmt::Debug for GameHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GameHandle").field(&self.identity).finish()
    }
}
