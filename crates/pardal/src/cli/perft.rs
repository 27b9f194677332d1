//! `pardal perft`

use std::io::Write;

use clap::{Args, value_parser};

use super::Failure;
use super::args::PositionArgs;
use super::progress::with_pulse;
use crate::Catalogue;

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
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let (_, board) = self.position.open(catalogue)?;
        for depth in 1..=self.depth {
            let too_many = || {
                Failure::bad_input(format!(
                    "the count at depth {depth} passes the limit of 2^128"
                ))
            };
            let count = with_pulse(&format!("Counting depth {depth}"), || board.perft(depth));
            writeln!(out, "{depth} {}", count.ok_or_else(too_many)?)?;
        }
        Ok(())
    }
}
