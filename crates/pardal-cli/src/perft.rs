//! `pardal perft`

use clap::{Args, value_parser};
use pardal_core::Error;

use super::args::PositionArgs;
use super::{Console, Failure};

/// Count the move sequences of each length, to check rules against another program
#[derive(Args)]
#[command(after_help = "Examples:
  pardal perft --game leopards --depth 12
  pardal perft --game pentomino --depth 3")]
pub(super) struct Perft {
    #[command(flatten)]
    position: PositionArgs,

    /// The longest sequences to count, 1 to 200
    #[arg(long, value_parser = value_parser!(u32).range(1..=200))]
    depth: u32,
}

impl Perft {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let (_, board) = self.position.open(console.catalogue)?;
        for depth in 1..=self.depth {
            let too_many = || {
                Error::input(format!(
                    "the count at depth {depth} passes the limit of 2^128"
                ))
            };
            let (_task, count) = (console.control.wait("Counting"), board.perft(depth));
            writeln!(console.out, "{depth} {}", count.ok_or_else(too_many)?)?;
        }
        Ok(())
    }
}
