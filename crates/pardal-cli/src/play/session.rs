//! One game between a person and an agent.

use std::io::Write;

use pardal_core::{AgentHandle, Board, Control, GameHandle, Side, words};
use pardal_lab::Review;

use super::typed::{self, Request};
use super::{offer_review, pieces};
use crate::{Failure, terminal};
use pardal_catalogue::Catalogue;

const MOST_LISTED: usize = 60;
const LINE_WIDTH: usize = 78;

pub(super) struct Session<'a> {
    pub(super) catalogue: &'a Catalogue,
    pub(super) control: &'a Control,
    pub(super) game: GameHandle,
    pub(super) board: Board,
    /// The person's side.
    pub(super) side: Side,
    pub(super) label: String,
    pub(super) agent: AgentHandle,
    pub(super) seed: u64,
    /// The plies before each of the person's moves.
    pub(super) turns: Vec<usize>,
}

impl Session<'_> {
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
    /// A finished game is reviewed.
    pub(super) fn advance(&mut self, out: &mut dyn Write) -> Result<(), Failure> {
        while self.board.outcome().is_none() && self.board.turn().side() != self.side {
            out.flush()?;
            let played = pardal_lab::reply(
                &self.game,
                &self.agent,
                &self.board,
                self.seed,
                self.control,
            )?
            .chosen();
            self.board.play(&played)?;
            writeln!(out, "{}. {} plays {played}", self.board.plies(), self.label)?;
        }
        self.show(out)?;
        if self.board.outcome().is_some() {
            match offer_review(&self.game, &self.board, "type `review`", self.control)? {
                Ok(review) => self.tell(&review, out)?,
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
            Request::Review => match Review::new(&self.game, &self.board, None, self.control) {
                Ok(review) => self.tell(&review, out)?,
                Err(error) if self.control.is_stopped() => return Err(error.into()),
                Err(error) => writeln!(out, "There is no review, since {error}.")?,
            },
            _ if is_over => writeln!(out, "The game is over.")?,
            Request::Moves(filter) => self.list(filter, out)?,
            Request::Pieces => match pieces::picture(&self.game, &self.board) {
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
        if !self.board.is_blank() {
            writeln!(out, "Moves: {}", self.board)?;
        }
        Ok(())
    }

    /// Prints the conclusion, the board on which the deciding move was made, and the person's
    /// earlier blunders.
    fn tell(&self, review: &Review, out: &mut dyn Write) -> Result<(), Failure> {
        writeln!(out, "Review: {}", review.conclusion(Some(self.side)))?;
        let Some((last, earlier)) = review.blunders.split_last() else {
            return Ok(());
        };
        let before = self.board.at(last.ply as usize - 1).picture();
        writeln!(
            out,
            "The board before that move:\n\n{}",
            before.to_text(terminal::wants_colour())
        )?;
        let own = earlier.iter().filter(|one| one.side == self.side);
        let plies = Vec::from_iter(own.map(|one| one.ply.to_string()));
        if !plies.is_empty() {
            writeln!(out, "Your earlier blunders: move {}.", plies.join(", "))?;
        }
        Ok(())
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

    fn hint(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let hint = pardal_lab::hint(
            &self.game,
            &self.board,
            self.seed,
            self.catalogue,
            self.control,
        )?;
        (self.control).warn_all(
            hint.unsolved
                .map(|refusal| format!("the hint comes from a search, since {refusal}")),
        );
        Ok(writeln!(out, "Hint: {}. {}", hint.chosen, hint.outlook)?)
    }
}
