//! `pardal report`

use std::path::PathBuf;

use clap::Args;

use super::{Console, Failure};

/// Write the tables, charts and page of a run, or of games that were played elsewhere
#[derive(Args)]
#[command(after_help = "Examples:
  pardal report runs/baseline
  pardal report league.csv --out runs/league

No game is played and no outside program starts. The run may be unfinished.")]
pub(super) struct Report {
    /// A run's folder, or a CSV file with the columns game, first, second and winner
    #[arg(value_name = "DIR|FILE")]
    source: PathBuf,

    /// The folder for the report on a file [default: runs/ and the file's name]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Report {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let (_, summary) = pardal_lab::report(
            &self.source,
            self.out.as_deref(),
            console.catalogue,
            console.control,
        )?;
        Ok(writeln!(console.out, "{summary}")?)
    }
}
