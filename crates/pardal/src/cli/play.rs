//! `pardal play`

mod pieces;
mod session;
mod typed;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read, Write};

use clap::Args;
use pardal_core::{Side, unknown};

use super::args::PositionArgs;
use super::roster::Roster;
use super::{Failure, terminal};
use crate::Catalogue;
use session::Session;
use typed::Request;

/// Longer input is no move, and is not held in memory.
const LONGEST_LINE: u64 = 1000;

/// Play against an agent in the terminal
#[derive(Args)]
#[command(after_help = "Examples:
  pardal play --game leopards --agent alphabeta:depth=4 --side second
  pardal play --game pentomino --agent mcts:iterations=10000
  pardal play --game leopards --agent perfect --moves \"b0 b2\"

At the prompt type a move, or one of: moves, pieces, hint, undo, board, help, quit.")]
pub(super) struct Play {
    #[command(flatten)]
    position: PositionArgs,

    /// Your opponent, such as greedy or mcts:iterations=1000, or a table as for `run`
    #[arg(long, value_name = "SPEC")]
    agent: String,

    /// Your side: first, second, or the game's word for one, such as tiger
    #[arg(long, default_value = "first")]
    side: String,

    /// The seed of the agent's random choices [default: a new one at a terminal, else 1]
    #[arg(long)]
    seed: Option<u64>,
}

impl Play {
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let (game, board) = self.position.open(catalogue)?;
        let (label, agent) = Roster::one_agent(catalogue, &self.position.game, &game, &self.agent)?;
        let names = |side: Side| [side.name(), game.role(side)];
        let is_named = |&side: &Side| {
            names(side)
                .iter()
                .any(|name| name.to_lowercase() == self.side.trim().to_lowercase())
        };
        let Some(side) = Side::BOTH.into_iter().find(is_named) else {
            let mut valid = Side::BOTH.map(names).concat();
            valid.dedup();
            return Err(Failure::bad_input(unknown("side", &self.side, valid)));
        };
        if let Some(caution) = agent.caution(side.other(), board.plies() as u32) {
            terminal::warn(caution);
        }
        agent.prepare(&board)?;

        let input = &mut io::stdin().lock();
        let at_terminal = input.is_terminal();
        let fresh_seed = || RandomState::new().hash_one(()) % 1_000_000;
        let seed = self
            .seed
            .unwrap_or_else(|| if at_terminal { fresh_seed() } else { 1 });
        let (yours, theirs) = (
            super::words::side(&game, side),
            super::words::side(&game, side.other()),
        );
        writeln!(
            out,
            "You play {yours}, and {label} plays {theirs} (seed {seed}). Type `help` for help."
        )?;

        let mut session = Session::new(catalogue, game, board, side, (label, agent), seed);
        session.advance(out)?;
        loop {
            write!(out, "{}> ", session.prompt())?;
            out.flush()?;
            let line = read_line(input)?;
            if !at_terminal || line.is_none() {
                // No terminal has echoed the line break.
                writeln!(out)?;
            }
            match line.as_deref().map_or(Request::Quit, Request::parse) {
                Request::Quit => return session.sum_up(out),
                request => session.answer(request, out)?,
            }
        }
    }
}

/// The next line, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> Result<Option<String>, Failure> {
    let mut line = Vec::new();
    let mut read = || {
        if input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
            && !line.ends_with(b"\n")
        {
            input.skip_until(b'\n')?;
        }
        Ok(())
    };
    read().map_err(|error: io::Error| Failure::other(format!("cannot read the input: {error}")))?;
    let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
    Ok((!line.is_empty()).then(|| text.into_owned()))
}
