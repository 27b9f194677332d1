//! An agent of any type.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::{
    Agent, Board, Control, Estimate, Findings, Forfeit, Game, Mend, Origin, Outcome, Result, Rng,
    Seat, Side, TextAgent,
};

const WRONG_GAME: &str = "a player is used only on boards of the game that it was made for";

type Caution = dyn Fn(Side, u32) -> Option<String> + Send + Sync;

/// A configured agent for one game, which makes [`Player`]s. Cloning is cheap.
#[derive(Clone)]
pub struct AgentHandle {
    identity: Arc<str>,
    make: Arc<dyn Fn() -> Box<dyn AnyAgent> + Send + Sync>,
    timed: bool,
    origin: Origin,
    mend: Option<Mend>,
    uses_oracle: bool,
    is_instant: bool,
    caution: Option<Arc<Caution>>,
}

impl AgentHandle {
    /// A handle whose players are the agents that `make` returns.
    pub fn new<G: Game, A: Agent<G>>(
        identity: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> AgentHandle {
        AgentHandle::erase(identity, move || Typed(make(), PhantomData::<fn(G)>))
    }

    /// A handle whose players are the text agents that `make` returns.
    pub fn from_text_agent<A: TextAgent>(
        identity: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> AgentHandle {
        AgentHandle::erase(identity, move || Text(make()))
    }

    fn erase<A: AnyAgent + 'static>(
        identity: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> AgentHandle {
        AgentHandle {
            identity: identity.into(),
            make: Arc::new(move || Box::new(make())),
            timed: false,
            origin: Origin::default(),
            mend: None,
            uses_oracle: false,
            is_instant: false,
            caution: None,
        }
    }

    /// Says whether a clock decides the agent's moves, so that its games cannot be reproduced.
    #[must_use]
    pub fn with_timed(self, timed: bool) -> AgentHandle {
        AgentHandle { timed, ..self }
    }

    /// Says whose code the agent is.
    #[must_use]
    pub fn with_origin(self, origin: Origin) -> AgentHandle {
        AgentHandle { origin, ..self }
    }

    /// Names the latest mend that changed the agent's games.
    #[must_use]
    pub fn with_mend(self, mend: Mend) -> AgentHandle {
        let mend = Some(mend);
        AgentHandle { mend, ..self }
    }

    /// Says that the agent asks the game's oracle, so that [`Board::prepare`] is due before it plays.
    #[must_use]
    pub fn with_oracle(self) -> AgentHandle {
        AgentHandle {
            uses_oracle: true,
            ..self
        }
    }

    /// Gets ready what the agent needs for playing on from `board`. That may take minutes, which
    /// would otherwise be charged to its first move.
    pub fn prepare(&self, board: &Board, control: &Control) -> Result<()> {
        match self.uses_oracle {
            true => board.prepare(control),
            false => Ok(()),
        }
    }

    /// Says that no move of the agent takes long enough for anyone to want to stop it.
    #[must_use]
    pub fn instant(self) -> AgentHandle {
        AgentHandle {
            is_instant: true,
            ..self
        }
    }

    /// Whether it is [`instant`](AgentHandle::instant).
    pub fn is_instant(&self) -> bool {
        self.is_instant
    }

    /// Sets what [`caution`](AgentHandle::caution) answers.
    #[must_use]
    pub fn with_caution(
        self,
        caution: impl Fn(Side, u32) -> Option<String> + Send + Sync + 'static,
    ) -> AgentHandle {
        AgentHandle {
            caution: Some(Arc::new(caution)),
            ..self
        }
    }

    /// The agent's spec in normal form, from which seeds come.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// Whether a clock decides the agent's moves.
    pub fn is_timed(&self) -> bool {
        self.timed
    }

    /// Whose code the agent is.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The latest mend that changed the agent's games.
    pub fn mend(&self) -> Option<Mend> {
        self.mend
    }

    /// What a user should hear before the agent plays `side` after an opening of this many plies,
    /// such as that a move would take minutes.
    pub fn caution(&self, side: Side, opening_plies: u32) -> Option<String> {
        self.caution.as_ref()?(side, opening_plies)
    }

    /// A new instance of the agent, for one seat at a time.
    pub fn player(&self) -> Player {
        self.player_under(&Control::default())
    }

    /// The same, whose search ends early with its best move so far once `control` is stopped.
    pub fn player_under(&self, control: &Control) -> Player {
        Player {
            agent: (self.make)(),
            rng: Rng::new(0),
            control: control.clone(),
        }
    }
}

impl fmt::Debug for AgentHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AgentHandle").field(&self.identity).finish()
    }
}

/// An instance of an agent with its seat's generator. It can be reused for game after game.
///
/// # Panics
/// Its methods panic on a board of another type of game than the agent was made for.
pub struct Player {
    agent: Box<dyn AnyAgent>,
    rng: Rng,
    control: Control,
}

impl Player {
    /// Starts a game in `seat`, with all its randomness coming from `seed`.
    pub fn begin(&mut self, board: &Board, seat: Seat, seed: u64) {
        self.rng = Rng::new(seed);
        self.agent.begin(board, seat, seed);
    }

    /// Makes the agent's move on an unfinished board, and gives the result if that ends the game.
    #[inline]
    pub fn play(&mut self, board: &mut Board) -> Result<Option<Outcome>, Forfeit> {
        self.agent.play(board, &mut self.rng, &self.control)
    }

    /// While `flag` is true, a search ends early with its best move so far. Any thread may raise it.
    pub fn stop_when(&mut self, flag: Arc<AtomicBool>) {
        self.control = self.control.with_flag(flag);
    }

    /// What the agent took the position of its last move to be worth, if it searched. This is cheap.
    pub fn estimate(&self) -> Option<Estimate> {
        self.agent.estimate()
    }

    /// The details of the search for its last move, if it searched. `board` is any of its game's.
    pub fn findings(&self, board: &Board) -> Option<Findings<String>> {
        self.agent.findings(board)
    }

    /// Tells the agent how the game ended.
    pub fn end(&mut self, board: &Board, outcome: Outcome) {
        self.agent.end(board, outcome);
    }

    /// How many positions the agent has searched, over all its games.
    pub fn nodes(&self) -> u64 {
        self.agent.nodes()
    }

    /// The processor time that other processes have spent for the agent.
    pub fn outside_cpu(&self) -> Duration {
        self.agent.outside_cpu()
    }
}

trait AnyAgent: Send {
    fn begin(&mut self, board: &Board, seat: Seat, seed: u64);
    fn play(
        &mut self,
        board: &mut Board,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<Option<Outcome>, Forfeit>;
    fn end(&mut self, board: &Board, outcome: Outcome);
    fn nodes(&self) -> u64;
    fn outside_cpu(&self) -> Duration {
        Duration::ZERO
    }
    fn estimate(&self) -> Option<Estimate> {
        None
    }
    fn findings(&self, _board: &Board) -> Option<Findings<String>> {
        None
    }
}

struct Typed<G, A>(A, PhantomData<fn(G)>);

impl<G: Game, A: Agent<G>> AnyAgent for Typed<G, A> {
    fn begin(&mut self, board: &Board, seat: Seat, seed: u64) {
        self.0
            .begin(board.typed::<G>().expect(WRONG_GAME).game(), seat, seed);
    }

    fn play(
        &mut self,
        board: &mut Board,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<Option<Outcome>, Forfeit> {
        board
            .typed_mut::<G>()
            .expect(WRONG_GAME)
            .ask(&mut self.0, rng, control)
    }

    fn end(&mut self, board: &Board, outcome: Outcome) {
        let board = board.typed::<G>().expect(WRONG_GAME);
        self.0.end(board.game(), board.history(), outcome);
    }

    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    fn estimate(&self) -> Option<Estimate> {
        self.0.estimate()
    }

    fn findings(&self, board: &Board) -> Option<Findings<String>> {
        let game = board.typed::<G>().expect(WRONG_GAME).game();
        Some(self.0.findings(game)?.in_words(game))
    }
}

struct Text<A>(A);

impl<A: TextAgent> AnyAgent for Text<A> {
    fn begin(&mut self, board: &Board, seat: Seat, seed: u64) {
        self.0.begin(board, seat, seed);
    }

    fn play(
        &mut self,
        board: &mut Board,
        _: &mut Rng,
        _: &Control,
    ) -> Result<Option<Outcome>, Forfeit> {
        let chosen = self.0.choose(board)?;
        board
            .play(&chosen)
            .map_err(|illegal| Forfeit::new(illegal.to_string()))?;
        Ok(board.outcome())
    }

    fn end(&mut self, board: &Board, outcome: Outcome) {
        self.0.end(board, outcome);
    }

    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    fn outside_cpu(&self) -> Duration {
        self.0.outside_cpu()
    }
}
