//! `pardal play`

mod pieces;
mod session;
mod typed;
mod web;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read};

use clap::Args;
use pardal_core::{Board, Control, Error, ErrorKind, GameHandle, Side, Spec, unknown, words};
use pardal_lab::Review;
use pardal_tournament::AgentItem;
use session::Session;
use typed::Request;

use super::{Console, Failure};

/// Longer input is no move, and is not held in memory.
const LONGEST_LINE: u64 = 1000;

/// Play against an agent, in the terminal or on a board in the browser
#[derive(Args)]
#[command(after_help = "Examples:
  pardal play --web
  pardal play --web --game mine.toml --agent perfect --side second
  pardal play --game leopards --agent alphabeta:depth=4 --side second
  pardal play --game pentomino --agent mcts:iterations=10000
  pardal play --game leopards --agent perfect --moves \"b0 b2\"

At the prompt type a move, or one of: moves, pieces, hint, undo, review, board, help, quit.")]
pub(super) struct Play {
    /// The game, such as leopards or pentomino:board=6x6 [default with --web: pentomino]
    #[arg(long, value_name = "SPEC", required_unless_present = "web")]
    game: Option<String>,

    /// The moves that lead to the position, such as "1. b0 a1" [default: the start]
    #[arg(long, default_value = "", hide_default_value = true, requires = "game")]
    moves: String,

    /// Your opponent, such as greedy or mcts:iterations=1000, or a table as for `run` [default with
    /// --web: mcts]
    #[arg(long, value_name = "SPEC", required_unless_present = "web")]
    agent: Option<AgentItem>,

    /// Your side: first, second, or the game's word for one, such as tiger
    #[arg(long, default_value = "first")]
    side: String,

    /// The seed of the agent's random choices [default: a new one, but 1 for piped input]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    browser: web::Browser,
}

impl Play {
    pub(super) fn run(
        self,
        Console {
            catalogue,
            control,
            out,
        }: Console<'_>,
    ) -> Result<(), Failure> {
        let (false, Some(spec), Some(agent)) = (self.browser.web, &self.game, &self.agent) else {
            return web::serve(
                &self,
                Console {
                    catalogue,
                    control,
                    out,
                },
            );
        };
        let game = catalogue.game(&Spec::parse(spec)?)?;
        let board = game.position(&self.moves)?;
        let (label, agent) = pardal_lab::one_agent(agent.clone(), &game, catalogue)?;
        let side = self.side_in(&game)?;
        control.warn_all(agent.caution(side.other(), board.depth() as u32));
        agent.prepare(&board, control)?;

        let input = &mut io::stdin().lock();
        let at_terminal = input.is_terminal();
        let fresh_seed = || RandomState::new().hash_one(()) % 1_000_000;
        let seed = self
            .seed
            .unwrap_or_else(|| if at_terminal { fresh_seed() } else { 1 });
        let (yours, theirs) = (words::side(&game, side), words::side(&game, side.other()));
        writeln!(
            out,
            "You play {yours}, and {label} plays {theirs} (seed {seed}). Type `help` for help."
        )?;

        let mut session = Session {
            catalogue,
            control,
            game,
            board,
            side,
            label,
            agent,
            seed,
            turns: Vec::new(),
        };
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

    fn side_in(&self, game: &GameHandle) -> Result<Side, Error> {
        let names = |side: Side| [side.name(), game.role(side)];
        let is_named = |&side: &Side| {
            names(side)
                .iter()
                .any(|name| name.to_lowercase() == self.side.trim().to_lowercase())
        };
        Side::BOTH.into_iter().find(is_named).ok_or_else(|| {
            let mut valid = Side::BOTH.map(names).concat();
            valid.dedup();
            Error::input(unknown("side", &self.side, valid))
        })
    }
}

/// A review that needs no long build, or else why there is none. `how` tells how to ask for one.
pub(super) fn offer_review(
    game: &GameHandle,
    board: &Board,
    how: &str,
    control: &Control,
) -> Result<Result<Review, String>, Error> {
    let review = Review::new(game, board, None, &control.impatient());
    control.check()?;
    Ok(review.map_err(|error| match error.kind() {
        ErrorKind::Costly => format!("For a review, {how}. {error}"),
        _ => format!("There is no review, since {error}."),
    }))
}

/// The next line, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> Result<Option<String>, Error> {
    let mut line = Vec::new();
    let mut read = || {
        if input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
            && !line.ends_with(b"\n")
        {
            input.skip_until(b'\n')?;
        }
        Ok(())
    };
    read().map_err(|error: io::Error| Error::failure(format!("cannot read the input: {error}")))?;
    let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
    Ok((!line.is_empty()).then(|| text.into_owned()))
}
