//! One game between a person and an agent.

use std::io::Write;

use pardal_core::{AgentHandle, Board, Side};
use pardal_play::{Hint, Replies};

use super::pieces;
use super::typed::{self, Request};
use crate::Catalogue;
use crate::cli::progress::with_pulse;
use crate::cli::review::{self, Reviewer};
use crate::cli::{Failure, terminal, words};

const MOST_LISTED: usize = 60;
const LINE_WIDTH: usize = 78;

pub(super) struct Session<'a> {
    catalogue: &'a Catalogue,
    reviewer: Reviewer,
    board: Board,
    /// The person's side.
    side: Side,
    label: String,
    agent: AgentHandle,
    replies: Replies,
    /// The plies before each of the person's moves.
    turns: Vec<usize>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        catalogue: &'a Catalogue,
        reviewer: Reviewer,
        board: Board,
        side: Side,
        (label, agent): (String, AgentHandle),
        seed: u64,
    ) -> Self {
        Session {
            catalogue,
            replies: Replies::new(&reviewer.game, seed),
            reviewer,
            board,
            side,
            label,
            agent,
            turns: Vec::new(),
        }
    }

    pub(super) fn prompt(&self) -> String {
        match self.board.outcome() {
            Some(_) => "undo or quit".to_owned(),
            None => format!(
                "{}. {}",
                self.board.plies() + 1,
                words::mover(&self.reviewer.game, self.board.turn())
            ),
        }
    }

    /// Lets the agent move until the person is on turn or the game is over, and shows the board.
    /// A finished game is reviewed.
    pub(super) fn advance(&mut self, out: &mut dyn Write) -> Result<(), Failure> {
        while self.board.outcome().is_none() && self.board.turn().side() != self.side {
            out.flush()?;
            let played = self.reply()?;
            self.board.play(&played)?;
            writeln!(out, "{}. {} plays {played}", self.board.plies(), self.label)?;
        }
        self.show(out)?;
        if self.board.outcome().is_some() {
            match self.reviewer.offer(&self.board, "type `review`") {
                Ok(review) => review::tell(&review, &self.board, self.side, out)?,
                Err(why_not) => writeln!(out, "{why_not}")?,
            }
        }
        Ok(())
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
            Request::Review => match self.reviewer.review(&self.board, None) {
                Ok(review) => review::tell(&review, &self.board, self.side, out)?,
                Err(error) => writeln!(out, "There is no review, since {error}.")?,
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

    fn reply(&self) -> Result<String, Failure> {
        self.agent.prepare(&self.board)?;
        let think = || self.replies.ask(&self.agent, &self.board);
        let (chosen, _) = with_pulse("The agent is thinking", think).map_err(|forfeit| {
            let agent = self.agent.identity();
            Failure::other(format!("`{agent}` gave no move: {forfeit}"))
        })?;
        Ok(chosen)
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
                words::ending(&self.reviewer.game, outcome.winner, outcome.ending.name())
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

    fn hint(&self, out: &mut dyn Write) -> Result<(), Failure> {
        // A build has a progress bar of its own. If it fails, the hint says why.
        let _ = self.board.prepare();
        let look = || Hint::new(self.catalogue, &self.replies, &self.board);
        let hint = with_pulse("Looking for a hint", look).map_err(Failure::other)?;
        if let Some(refusal) = &hint.unsolved {
            terminal::warn(format_args!(
                "the hint comes from a search, since {refusal}"
            ));
        }
        Ok(writeln!(out, "Hint: {}. {}", hint.chosen, hint.outlook)?)
    }
}
