//! `pardal report`

use std::path::PathBuf;

use clap::Args;

use super::{Console, Failure};

/// Rebuild a run's tables, charts and page from its game log
#[derive(Args)]
#[command(after_help = "Examples:
  pardal report runs/baseline

No game is played and no outside program starts. The run may be unfinished.")]
pub(super) struct Report {
    /// The run's folder, which holds experiment.toml and games.csv
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Report {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        Ok(writeln!(
            console.out,
            "{}",
            pardal_lab::report(&self.folder, console.catalogue, console.control)?
        )?)
    }
}
