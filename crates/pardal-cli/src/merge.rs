//! `pardal merge`

use std::path::PathBuf;

use clap::Args;
use pardal_lab::Merging;

use super::{Console, Failure, run};

/// Join the shards of a run
#[derive(Args)]
#[command(after_help = "Examples:
  pardal run experiments/baseline.toml --shard 1/2 --out one
  pardal run experiments/baseline.toml --shard 2/2 --out two
  pardal merge one two --out runs/baseline")]
pub(super) struct Merge {
    /// The shards' folders, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Join shards that different versions of an agent played
    #[arg(long)]
    keep_games: bool,

    /// Write only the games and their timing; `pardal report` can add the rest
    #[arg(long)]
    no_report: bool,
}

impl Merge {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let request = Merging {
            shards: self.shards,
            out: self.out,
            keep_games: self.keep_games,
            no_report: self.no_report,
        };
        run::conclude(
            &pardal_lab::merge(request, console.catalogue, console.control)?,
            console.out,
        )
    }
}
