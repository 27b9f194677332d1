//! `pardal moves`

use std::path::PathBuf;

use clap::Args;
use pardal_core::Error;

use super::args::PositionArgs;
use super::{Console, Failure, terminal};

/// List a position's legal moves, one a line
#[derive(Args)]
#[command(after_help = "Examples:
  pardal moves --game leopards --moves \"b0 a1\"
  pardal moves --game pentomino --moves N:c4d4d5e5f5 --board
  pardal moves --game leopards --moves \"b0 a1\" --setup
  pardal moves --game bagh-chal --moves c3 --draw position.pdf")]
pub(super) struct Moves {
    #[command(flatten)]
    position: PositionArgs,

    /// Draw the board first
    #[arg(long)]
    board: bool,

    /// Print the position as one word instead, with which any list of moves may begin
    #[arg(long)]
    setup: bool,

    /// Draw the position in a .svg, .png or .pdf file instead
    #[arg(long, value_name = "FILE")]
    draw: Vec<PathBuf>,
}

impl Moves {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let (game, board) = self.position.open(console.catalogue)?;
        pardal_lab::draw_position(&game, &board, &self.draw, console.control)?;
        if self.board {
            writeln!(
                console.out,
                "{}",
                board.picture().to_text(terminal::wants_colour())
            )?;
        }
        if self.setup {
            let word = board.setup().ok_or_else(|| {
                Error::input(format!("`{}` has no word for a position", game.label()))
            })?;
            return Ok(writeln!(console.out, "{word}")?);
        }
        if !self.draw.is_empty() {
            return Ok(());
        }
        let lines: String = board
            .legal_moves()
            .into_iter()
            .map(|text| text + "\n")
            .collect();
        Ok(console.out.write_all(lines.as_bytes())?)
    }
}
