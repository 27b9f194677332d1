//! What plays a game.

use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::{Board, Control, Estimate, Findings, Game, Outcome, Rng, Seat};

/// A strategy for one seat. An instance is reused from game to game, but its moves must depend
/// only on the present game and the generator that it is handed.
pub trait Agent<G: Game>: Send + 'static {
    /// A game starts, with the agent in `seat`. `seed` also starts the generator of each [`Turn`].
    fn begin(&mut self, _game: &G, _seat: Seat, _seed: u64) {}

    /// Gives a legal move in an unfinished position; any other answer forfeits the game.
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit>;

    /// The game is over after these moves.
    fn end(&mut self, _game: &G, _history: &[G::Move], _outcome: Outcome) {}

    /// How many positions the agent has searched since it was made.
    fn nodes(&self) -> u64 {
        0
    }

    /// What the last [`choose`](Agent::choose) took its position to be worth, if it searched.
    fn estimate(&self) -> Option<Estimate> {
        None
    }

    /// The details of the last [`choose`](Agent::choose), if it searched. Work them out here, so
    /// that they cost nothing when nobody asks, and let asking change no later move.
    fn findings(&self, _game: &G) -> Option<Findings<G::Move>> {
        None
    }
}

/// An agent for any game, which sees a [`Board`] and answers in the game's notation. It is slower
/// than an [`Agent`], and its methods mean the same.
pub trait TextAgent: Send + 'static {
    /// A game starts on `board`, which holds the opening.
    fn begin(&mut self, board: &Board, seat: Seat, seed: u64);

    /// Gives a legal move on an unfinished board; any other answer forfeits the game.
    fn choose(&mut self, board: &Board) -> Result<String, Forfeit>;

    /// The game is over.
    fn end(&mut self, board: &Board, outcome: Outcome);

    /// How many positions the agent has searched since it was made.
    fn nodes(&self) -> u64 {
        0
    }

    /// The processor time that other processes have spent for it.
    fn outside_cpu(&self) -> Duration {
        Duration::ZERO
    }
}

/// What an agent is told when it has to move.
#[non_exhaustive]
pub struct Turn<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The position, which is not finished.
    pub position: &'a G::Position,
    /// The moves that led to it from the start or a setup, the opening included.
    pub history: &'a [G::Move],
    /// The seat's generator: the one source of an agent's randomness.
    pub rng: &'a mut Rng,
    /// A flag that another thread may raise. A search should then give its best move so far.
    pub stop: Option<&'a AtomicBool>,
    /// The caller's hold, for an agent that asks an [`Oracle`](crate::Oracle).
    pub control: &'a Control,
    /// Unless it is empty: the moves among which `perfect` lets alpha-beta choose.
    pub among: &'a [G::Move],
}

impl<'a, G: Game> Turn<'a, G> {
    /// A turn, for calling an agent directly.
    pub fn new(
        game: &'a G,
        position: &'a G::Position,
        history: &'a [G::Move],
        rng: &'a mut Rng,
    ) -> Self {
        static NONE: LazyLock<Control> = LazyLock::new(Control::default);
        Turn::under(&NONE, game, position, history, rng)
    }

    /// How far the game has come: its plies, or after a setup the pieces laid, if those are more.
    pub fn depth(&self) -> usize {
        self.history.len().max(self.game.laid(self.position))
    }

    #[inline]
    pub(crate) fn under(
        control: &'a Control,
        game: &'a G,
        position: &'a G::Position,
        history: &'a [G::Move],
        rng: &'a mut Rng,
    ) -> Self {
        Turn {
            game,
            position,
            history,
            rng,
            stop: Some(control.flag()),
            control,
            among: &[],
        }
    }
}

/// An agent's failure to give a legal move, which loses the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Forfeit {
    /// What went wrong.
    pub reason: String,
    /// Whether a clock decided it, so that another run may end differently.
    pub on_time: bool,
    /// Whether the machine failed and not the agent. A run then stops, and logs no loss.
    pub by_machine: bool,
}

impl Forfeit {
    /// A forfeit that would happen again.
    pub fn new(reason: impl Into<String>) -> Forfeit {
        Forfeit {
            reason: reason.into(),
            on_time: false,
            by_machine: false,
        }
    }

    /// Runs an agent's `work`, and takes a panic for a forfeit.
    pub fn on_panic<T>(work: impl FnOnce() -> Result<T, Forfeit>) -> Result<T, Forfeit> {
        crate::catch_panic(work)
            .map_err(|message| Forfeit::new(format!("it panicked: {message}")))?
    }

    /// A forfeit for passing a time limit.
    pub fn on_time(reason: impl Into<String>) -> Forfeit {
        Forfeit {
            on_time: true,
            ..Forfeit::new(reason)
        }
    }

    /// A failure that is not the agent's, such as a system with no process to spare.
    pub fn by_machine(reason: impl Into<String>) -> Forfeit {
        Forfeit {
            by_machine: true,
            ..Forfeit::new(reason)
        }
    }
}
