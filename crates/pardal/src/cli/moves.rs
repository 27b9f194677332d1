//! `pardal moves`

use clap::Args;

use super::args::PositionArgs;
use super::{Console, Failure, terminal};

/// List a position's legal moves, one a line
#[derive(Args)]
#[command(after_help = "Examples:
  pardal moves --game leopards --moves \"b0 a1\"
  pardal moves --game pentomino --moves N:c4d4d5e5f5 --board")]
pub(super) struct Moves {
    #[command(flatten)]
    position: PositionArgs,

    /// Draw the board first
    #[arg(long)]
    board: bool,
}

impl Moves {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let (_, board) = self.position.open(console.catalogue)?;
        if self.board {
            writeln!(
                console.out,
                "{}",
                board.picture().to_text(terminal::wants_colour())
            )?;
        }
        let lines: String = board
            .legal_moves()
            .into_iter()
            .map(|text| text + "\n")
            .collect();
        Ok(console.out.write_all(lines.as_bytes())?)
    }
}
