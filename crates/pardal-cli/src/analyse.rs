//! `pardal analyse`

use std::path::PathBuf;

use clap::Args;
use pardal_lab::Analysing;

use super::args::{FromPlyArgs, ThreadArgs};
use super::{Console, Failure};

/// Grade the moves of a run against perfect play
#[derive(Args)]
#[command(
    visible_alias = "analyze",
    after_help = "Examples:
  pardal analyse runs/baseline
  pardal analyse runs/baseline --from-ply pentomino=4

It writes accuracy.csv, blunders-by-ply.csv and charts, and adds them to report.html."
)]
pub(super) struct Analyse {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    #[command(flatten)]
    from_ply: FromPlyArgs,

    /// Write the verdict on each graded move to verdicts.csv
    #[arg(long)]
    log_moves: bool,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Analyse {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let request = Analysing {
            folder: self.folder.clone(),
            from_ply: self.from_ply.plies,
            log_moves: self.log_moves,
        };
        let analysis = pardal_lab::analyse(
            request,
            console.catalogue,
            &self.threads.over(console.control),
        )?;
        let (folder, verdicts) = (
            self.folder.display(),
            if self.log_moves { "verdicts.csv, " } else { "" },
        );
        Ok(writeln!(
            console.out,
            "{analysis}\nIn {folder}: accuracy.csv, blunders-by-ply.csv, {verdicts}charts/ and report.html"
        )?)
    }
}
