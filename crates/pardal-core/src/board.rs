//! A game of any type in progress.

mod move_list;
mod typed;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

pub use move_list::has_no_moves;
use typed::AnyBoard;
pub(crate) use typed::TypedBoard;

use crate::handle::Rules;
use crate::suggest::shorten;
use crate::{Answer, Control, Game, Outcome, Picture, Result, Rng, Seat, Value};

/// A position with the moves that led to it. It displays as those moves, separated by spaces, after
/// the [setup](crate::Setup) that it started from, if any.
pub struct Board(Box<dyn AnyBoard>);

/// A move that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {reason}", blame(*.number, .text))]
#[non_exhaustive]
pub struct IllegalMove {
    /// The move's place in the game, from 1; or 0 for a setup.
    pub number: usize,
    /// The move as given.
    pub text: String,
    /// Why it cannot be played.
    pub reason: String,
}

fn blame(number: usize, text: &str) -> String {
    match number {
        0 => format!("the position `{}` is wrong", shorten(text)),
        _ => format!("move {number}, `{}`, is illegal", shorten(text)),
    }
}

/// Totals over random games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playouts {
    /// The games won by `first` and by `second`.
    pub wins: [u64; 2],
    /// The plies of all the games.
    pub plies: u64,
}

impl Board {
    pub(crate) fn new<G: Game>(rules: Arc<Rules<G>>) -> Board {
        Board(Box::new(TypedBoard::new(rules)))
    }

    pub(crate) fn typed<G: Game>(&self) -> Option<&TypedBoard<G>> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub(crate) fn typed_mut<G: Game>(&mut self) -> Option<&mut TypedBoard<G>> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }

    /// The position, if the game is a `G`.
    pub fn position<G: Game>(&self) -> Option<&G::Position> {
        Some(self.typed::<G>()?.position())
    }

    /// The number of moves played.
    pub fn plies(&self) -> usize {
        self.0.plies()
    }

    /// The same, with a ply more for each piece that its setup had [laid](Game::laid).
    pub fn depth(&self) -> usize {
        self.plies() + self.0.laid()
    }

    /// The position as one word, if the game has such words.
    pub fn setup(&self) -> Option<String> {
        self.0.setup()
    }

    /// The word that it started from, unless that was the game's start.
    pub fn origin(&self) -> Option<&str> {
        self.0.origin()
    }

    /// Whether it has neither that nor a move.
    pub fn is_blank(&self) -> bool {
        self.plies() == 0 && self.origin().is_none()
    }

    /// Begins anew: from this setup, or from the game's start if it is empty.
    pub fn restart(&mut self, setup: &str) -> Result<(), IllegalMove> {
        self.0.restart(setup).map_err(|reason| IllegalMove {
            number: 0,
            ..self.illegal(setup, reason)
        })
    }

    /// The moves played.
    pub fn moves(&self) -> Vec<String> {
        let mut text = String::new();
        self.0.write_moves(0, &mut text);
        text.split_whitespace().map(str::to_owned).collect()
    }

    /// The seat to move.
    pub fn turn(&self) -> Seat {
        self.0.turn()
    }

    /// The result, if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// How many pieces have been captured.
    pub fn captures(&self) -> u32 {
        self.0.captures()
    }

    /// A number that only this position has, by whichever moves it was reached.
    pub fn key(&self) -> u128 {
        self.key_within(u32::MAX)
    }

    /// A [key](Game::key) that ignores a move cap more than `horizon` plies away. At 0 it names the
    /// board, at whichever ply it stands.
    pub fn key_within(&self, horizon: u32) -> u128 {
        self.0.key(horizon)
    }

    /// The position as shapes to draw.
    pub fn picture(&self) -> Picture {
        self.0.picture()
    }

    /// The legal moves, in the game's order.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// The number of legal moves.
    pub fn count_moves(&self) -> usize {
        self.0.count_moves()
    }

    /// Appends the [actions](Game::action) of the legal moves, in their order.
    pub fn legal_actions(&self, actions: &mut Vec<usize>) {
        self.0.legal_actions(actions);
    }

    /// Writes the [observation](Game::observe) of `seat` into `entries`.
    ///
    /// # Panics
    /// If they are fewer than the game's [`observation_size`](crate::GameHandle::observation_size).
    pub fn observe(&self, seat: Seat, entries: &mut [f32]) {
        entries.fill(0.0);
        self.0.observe(seat, entries);
    }

    /// The position's [`score`](crate::plain::score) for the side on turn, by one of the game's
    /// [`evaluations`](crate::GameHandle::evaluations).
    pub fn score(&self, evaluation: usize) -> i32 {
        self.0.score(evaluation)
    }

    /// Appends what it displays as.
    pub fn write_moves(&self, text: &mut String) {
        if let Some(origin) = self.origin() {
            text.push_str(origin);
            text.extend((self.plies() > 0).then_some(' '));
        }
        self.0.write_moves(0, text);
    }

    /// The latest move, if any has been played.
    pub fn last_move(&self) -> Option<String> {
        let mut text = String::new();
        self.0.write_moves(self.plies().checked_sub(1)?, &mut text);
        Some(text)
    }

    /// Plays one move.
    pub fn play(&mut self, text: &str) -> Result<(), IllegalMove> {
        (self.0.play(text)).map_err(|reason| self.illegal(text, reason))
    }

    fn illegal(&self, text: &str, reason: String) -> IllegalMove {
        IllegalMove {
            number: self.plies() + 1,
            text: text.to_owned(),
            reason,
        }
    }

    /// Plays the move with this action, or returns `false` if it is not legal.
    #[must_use]
    pub fn play_action(&mut self, action: usize) -> bool {
        self.0.play_action(action)
    }

    /// Plays a uniformly random move, or returns `false` if the game is over.
    pub fn play_random(&mut self, rng: &mut Rng) -> bool {
        self.0.play_random(rng)
    }

    /// A copy as it was after at most so many plies.
    #[must_use]
    pub fn at(&self, plies: usize) -> Board {
        let mut board = self.clone();
        board.rewind(plies);
        board
    }

    /// Takes moves back until at most `plies` are left.
    pub fn rewind(&mut self, plies: usize) {
        self.0.rewind(plies);
    }

    /// Has the game's oracle, if there is one, [`prepare`](crate::Oracle::prepare) for this position
    /// and those that follow.
    pub fn prepare(&self, control: &Control) -> Result<()> {
        self.0.prepare(control)
    }

    /// The solved value. Before the game's [`reach`](crate::GameHandle::reach) it may take very long.
    pub fn value(&self, control: &Control) -> Result<Value> {
        self.0.value(control)
    }

    /// Whether some legal move would worsen `value`, the board's own, for the side on turn.
    pub fn is_decision(&self, value: Value, control: &Control) -> Result<bool> {
        Ok(value.sign(self.turn().side()) >= 0 && self.0.has_other_winner(value, control)?)
    }

    /// The solved value, and a best move.
    pub fn solve(&self, control: &Control) -> Result<Answer> {
        let (value, best) = match self.outcome() {
            Some(_) => (self.value(control)?, None),
            None => self
                .0
                .best(control)
                .map(|(value, best)| (value, Some(best)))?,
        };
        Ok(Answer {
            value,
            best,
            moves: None,
        })
    }

    /// The same, with the value after each legal move.
    pub fn solve_each_move(&self, control: &Control) -> Result<Answer> {
        if self.outcome().is_some() {
            return Ok(Answer {
                moves: Some(Vec::new()),
                ..self.solve(control)?
            });
        }
        let moves = self
            .legal_moves()
            .into_iter()
            .zip(self.0.each_move(control)?);
        let mut answer = Answer::of_moves(self.turn().side(), moves.collect());
        // A position may have no distance where those after it have one.
        if answer.value.plies.is_some() {
            answer.value = self.value(control)?;
        }
        Ok(answer)
    }

    /// See [`perft`](crate::perft()).
    pub fn perft(&self, depth: u32) -> Option<u128> {
        self.0.perft(depth)
    }

    /// Plays `count` random games from here with [`Game::playout`], the code that MCTS uses.
    pub fn playouts(&self, count: u64, rng: &mut Rng) -> Playouts {
        self.0.playouts(count, rng)
    }
}

impl Clone for Board {
    fn clone(&self) -> Board {
        Board(self.0.duplicate())
    }

    /// Within one game this allocates nothing.
    fn clone_from(&mut self, source: &Board) {
        if !self.0.copy_from(source) {
            *self = source.clone();
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_moves(&mut text);
        f.write_str(&text)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
