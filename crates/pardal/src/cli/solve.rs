//! `pardal solve`

mod answer;
mod placing;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use pardal_core::{Board, GameHandle};
use pardal_pentomino::Pentomino;

use super::Failure;
use super::args::{PositionArgs, ThreadArgs};
use crate::Catalogue;
use answer::Answer;

/// Find who wins a position under perfect play, and a best move
#[derive(Args)]
#[command(after_help = "Examples:
  pardal solve --game leopards --moves \"b0 a1\" --each-move
  pardal solve --game pentomino-draft:board=6x6 --json
  pardal solve --game pentomino --moves N:c4d4d5e5f5 --fresh --checkpoint orman.checkpoint
  pardal solve --game pentomino:board=7x6 --each-move --out openings")]
pub(super) struct Solve {
    #[command(flatten)]
    position: PositionArgs,

    /// List the value of every legal move too
    #[arg(long)]
    each_move: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    /// Keep a pentomino solve's results in this file as they come, and go on from those in it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Use none of the pentomino results that ship with the program
    #[arg(long)]
    fresh: bool,

    /// At the start of `pentomino`, write the table, proofs and charts of the first moves here
    #[arg(long, value_name = "DIR", requires = "each_move")]
    out: Option<PathBuf>,

    /// Print JSON: winner, best, plies, and with --each-move also moves
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let (game, board) = self.position.open(catalogue)?;
        let placing = game.game::<Pentomino>().zip(board.position::<Pentomino>());
        let classifies =
            placing.is_some_and(|(game, position)| placing::is_opening(game, position));
        if self.out.is_some() && !classifies {
            return Err(Failure::bad_input(
                "--out writes the first moves of the game `pentomino`, so it needs that game and no --moves",
            ));
        }
        let answer = match placing {
            Some((game, position)) => placing::solve(&self, game, position)?,
            None => self.ask_oracle(&game, &board)?,
        };
        if self.json {
            Ok(writeln!(out, "{}", answer.to_json())?)
        } else {
            Ok(out.write_all(answer.to_text(&game).as_bytes())?)
        }
    }

    fn ask_oracle(&self, game: &GameHandle, board: &Board) -> Result<Answer, Failure> {
        let unsolved = || Failure::bad_input(format!("`{}` has no solver", game.identity()));
        let value = board.value().ok_or_else(unsolved)?;
        if self.checkpoint.is_some() {
            super::terminal::warn("only the pentomino games keep a checkpoint");
        }
        let moves = board.legal_moves().into_iter().enumerate();
        let moves = moves.map(|(index, text)| Some((text, board.value_after(index)?)));
        let moves = moves.collect::<Option<_>>().ok_or_else(unsolved)?;
        let mut answer = Answer::from_moves(value, board.turn().side(), moves);
        answer.moves = answer.moves.filter(|_| self.each_move);
        Ok(answer)
    }
}
