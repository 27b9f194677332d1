//! A game of any type.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::{Board, Game, Oracle, Side};

/// A game with its identity and, if it is solved, its oracle. Cloning is cheap.
#[derive(Clone)]
pub struct GameHandle {
    identity: Arc<str>,
    rules: Arc<dyn AnyRules>,
}

pub(crate) struct Rules<G: Game> {
    pub(crate) game: G,
    pub(crate) oracle: Option<Arc<dyn Oracle<G>>>,
}

trait AnyRules: Any + Send + Sync {
    fn board(self: Arc<Self>) -> Board;
    fn roles(&self) -> [&'static str; 2];
    fn seats(&self) -> usize;
    fn has_draws(&self) -> bool;
    fn evaluations(&self) -> &'static [&'static str];
    fn quick_from_ply(&self) -> Option<u32>;
    fn cheap_from_ply(&self) -> Option<u32>;
}

impl<G: Game> AnyRules for Rules<G> {
    fn board(self: Arc<Self>) -> Board {
        Board::new(self)
    }

    fn roles(&self) -> [&'static str; 2] {
        self.game.roles()
    }

    fn seats(&self) -> usize {
        self.game.seats()
    }

    fn has_draws(&self) -> bool {
        self.game.has_draws()
    }

    fn evaluations(&self) -> &'static [&'static str] {
        self.game.evaluations()
    }

    fn quick_from_ply(&self) -> Option<u32> {
        self.oracle.as_ref().map(|oracle| oracle.quick_from_ply())
    }

    fn cheap_from_ply(&self) -> Option<u32> {
        self.oracle.as_ref().map(|oracle| oracle.cheap_from_ply())
    }
}

impl GameHandle {
    /// A handle to `game`, with the oracle of its values if it has one.
    pub fn new<G: Game>(identity: &str, game: G, oracle: Option<Arc<dyn Oracle<G>>>) -> GameHandle {
        GameHandle {
            identity: identity.into(),
            rules: Arc::new(Rules { game, oracle }),
        }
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

    /// The number of seats: 2, or 4 in a game of teams.
    pub fn seats(&self) -> usize {
        self.rules.seats()
    }

    /// Whether any game can end in a draw.
    pub fn has_draws(&self) -> bool {
        self.rules.has_draws()
    }

    /// The names of the game's evaluations.
    pub fn evaluations(&self) -> &'static [&'static str] {
        self.rules.evaluations()
    }

    /// The oracle's [`quick_from_ply`](Oracle::quick_from_ply), or `None` if the game is not solved.
    pub fn quick_from_ply(&self) -> Option<u32> {
        self.rules.quick_from_ply()
    }

    /// The oracle's [`cheap_from_ply`](Oracle::cheap_from_ply), or `None` if the game is not solved.
    pub fn cheap_from_ply(&self) -> Option<u32> {
        self.rules.cheap_from_ply()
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
