//! `pardal merge`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use pardal_tournament::Folder;

use super::Failure;
use super::games;
use super::onlooker::Onlooker;
use crate::Catalogue;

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
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let shards = self
            .shards
            .iter()
            .map(Folder::open)
            .collect::<Result<Vec<_>, _>>()?;
        let (keeps, mut onlooker) = (self.keep_games, Onlooker::new());
        let finished =
            pardal_tournament::merge(&shards, catalogue, &self.out, keeps, &mut onlooker)?;
        drop(onlooker);
        let games = (!self.no_report).then(|| finished.folder().games(catalogue));
        games::conclude(&finished, games.transpose()?.as_deref(), out)
    }
}
