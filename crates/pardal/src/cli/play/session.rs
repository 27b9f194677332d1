//! One game between a person and an agent.

use std::io::Write;

use pardal_core::{AgentHandle, Board, GameHandle, Seed, Side, SolveError, Spec, Value};
use pardal_report::accuracy::best_move;

use super::pieces;
use super::typed::{self, Request};
use crate::Catalogue;
use crate::cli::choose::after_move;
use crate::cli::{Failure, terminal, words};

/// Gives hints where the game is not solved, or solving would keep the person waiting.
const GUESSER: &str = "mcts:iterations=100000";

const MOST_LISTED: usize = 60;
const LINE_WIDTH: usize = 78;

pub(super) struct Session<'a> {
    catalogue: &'a Catalogue,
    game: GameHandle,
    board: Board,
    /// The person's side.
    side: Side,
    label: String,
    agent: AgentHandle,
    seed: u64,
    /// The plies before each of the person's moves.
    turns: Vec<usize>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        catalogue: &'a Catalogue,
        game: GameHandle,
        board: Board,
        side: Side,
        (label, agent): (String, AgentHandle),
        seed: u64,
    ) -> Self {
        Session {
            catalogue,
            game,
            board,
            side,
            label,
            agent,
            seed,
            turns: Vec::new(),
        }
    }

    pub(super) fn prompt(&self) -> String {
        match self.board.outcome() {
            Some(_) => "undo or quit".to_owned(),
            None => format!(
                "{}. {}",
                self.board.plies() + 1,
                words::mover(&self.game, self.board.turn())
            ),
        }
    }

    /// Lets the agent move until the person is on turn or the game is over, and shows the board.
    pub(super) fn advance(&mut self, out: &mut dyn Write) -> Result<(), Failure> {
        while self.board.outcome().is_none() && self.board.turn().side() != self.side {
            out.flush()?;
            self.board = self.after_move_of(&self.agent)?;
            let played = self.board.last_move().unwrap_or_default();
            writeln!(out, "{}. {} plays {played}", self.board.plies(), self.label)?;
        }
        self.show(out)
    }

    pub(super) fn answer(
        &mut self,
        request: Request<'_>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let is_over = self.board.outcome().is_some();
        match request {
            Request::Nothing | Request::Quit => {}
            Request::Board => self.show(out)?,
            Request::Help => {
                if let Some(example) = self.board.legal_moves().first() {
                    writeln!(out, "Type a move, such as {example}, or a command:")?;
                }
                writeln!(out, "{}", typed::HELP)?;
            }
            Request::Undo => match self.turns.pop() {
                None => writeln!(out, "You have made no move to take back.")?,
                Some(plies) => {
                    self.board.rewind(plies);
                    self.show(out)?;
                }
            },
            _ if is_over => writeln!(out, "The game is over.")?,
            Request::Moves(filter) => self.list(filter, out)?,
            Request::Pieces => match pieces::picture(&self.board) {
                Some(pieces) => writeln!(out, "{}", pieces.to_text(terminal::wants_colour()))?,
                None => self.show(out)?,
            },
            Request::Hint => self.hint(out)?,
            Request::Move(text) => match typed::play(&mut self.board, text) {
                Err(advice) => writeln!(out, "{advice}")?,
                Ok(()) => {
                    self.turns.push(self.board.plies() - 1);
                    self.advance(out)?;
                }
            },
        }
        Ok(())
    }

    /// Prints the moves, with which `--moves` takes the game up again.
    pub(super) fn sum_up(&self, out: &mut dyn Write) -> Result<(), Failure> {
        if self.board.plies() > 0 {
            writeln!(out, "Moves: {}", self.board)?;
        }
        Ok(())
    }

    /// Each ply has its own seed, so that an undo or a hint changes no later choice.
    fn after_move_of(&self, agent: &AgentHandle) -> Result<Board, Failure> {
        let streams = Seed::new(self.seed, &["play", self.game.identity(), agent.identity()]);
        let [seed] = streams.words(self.board.plies() as u64);
        after_move(agent, &self.board, seed)
    }

    fn show(&self, out: &mut dyn Write) -> Result<(), Failure> {
        writeln!(
            out,
            "\n{}",
            self.board.picture().to_text(terminal::wants_colour())
        )?;
        if let Some(outcome) = self.board.outcome() {
            let result = match outcome.sign(self.side) {
                1 => "You win",
                0 => "It is a draw",
                _ => "You lose",
            };
            writeln!(
                out,
                "{result}: {}.",
                words::ending(&self.game, outcome.winner, outcome.ending.name())
            )?;
        } else if self.board.legal_moves().iter().any(|name| name == "stop") {
            writeln!(out, "Jump again, or type `stop` to end your turn.")?;
        }
        Ok(())
    }

    fn list(&self, filter: &str, out: &mut dyn Write) -> Result<(), Failure> {
        let moves = typed::matching(&self.board, filter);
        let Some(longest) = moves.iter().map(String::len).max() else {
            return Ok(writeln!(
                out,
                "No legal move holds that; `moves` alone lists them all."
            )?);
        };
        let (listed, others) = moves.split_at(moves.len().min(MOST_LISTED));
        for line in listed.chunks((LINE_WIDTH / (longest + 2)).max(1)) {
            writeln!(out, "{}", line.join("  "))?;
        }
        if !others.is_empty() {
            writeln!(
                out,
                "… and {} more. Narrow the list with a piece or places, as in `moves N c4`.",
                others.len()
            )?;
        }
        Ok(())
    }

    /// `None` where the game is not solved, or a search for the value would take long.
    fn solved_value(&self) -> Result<Option<Value>, SolveError> {
        let quick = self.game.quick_from_ply();
        if quick.is_none_or(|ply| self.board.plies() < ply as usize) {
            return Ok(None);
        }
        self.board.prepare()?;
        Ok(self.board.value())
    }

    fn hint(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let value = self.solved_value().unwrap_or_else(|refusal| {
            terminal::warn(format_args!(
                "the hint comes from a search, since {refusal}"
            ));
            None
        });
        // In a lost position without distances every move is as good as any other to the solver.
        let best = value.filter(|value| value.sign(self.side) >= 0 || value.plies.is_some());
        let hint = match best.and_then(|_| best_move(&self.board)) {
            Some(best) => best,
            None => {
                let guesser = self.catalogue.agent(&self.game, &Spec::parse(GUESSER)?)?;
                self.after_move_of(&guesser)?
                    .last_move()
                    .unwrap_or_default()
            }
        };
        let distance = value.map(words::distance).unwrap_or_default();
        let outlook = match value.map(|value| value.sign(self.side)) {
            None => "That is an MCTS search's choice, not a proven move".to_owned(),
            Some(1) => format!("With perfect play you win{distance}"),
            Some(0) => "With perfect play it is a draw".to_owned(),
            Some(_) => format!("Against perfect play you lose{distance}, whatever you do"),
        };
        Ok(writeln!(out, "Hint: {hint}. {outlook}.")?)
    }
}
