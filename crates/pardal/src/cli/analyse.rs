//! `pardal analyse`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use pardal_report::accuracy::{analyse, analyse_moves};

use super::args::ThreadArgs;
use super::from_ply::FromPlyArgs;
use super::progress::Progress;
use super::{Failure, report, terminal};
use crate::Catalogue;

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
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let (folder, games) = report::open(&self.folder, catalogue)?;
        let entries = folder.experiment().games();
        let labels: Vec<&str> = entries.iter().map(|entry| entry.label.as_str()).collect();
        let from_plies = self.from_ply.choose(&labels, &games, None)?;

        let (progress, rows) = (Progress::new("games"), folder.experiment().rows());
        progress.set(0, rows);
        let tell = |done| progress.set(done, rows);
        let summary = self.threads.install(|| match self.log_moves {
            true => analyse_moves(&folder, &games, &from_plies, tell),
            false => analyse(&folder, &games, &from_plies, tell),
        })??;
        drop(progress);
        let report = pardal_report::write(&folder, &games)?;
        report.warnings().iter().for_each(terminal::warn);
        let shown = self.folder.display();
        let verdicts = if self.log_moves { "verdicts.csv, " } else { "" };
        Ok(writeln!(
            out,
            "{summary}\nIn {shown}: accuracy.csv, blunders-by-ply.csv, {verdicts}charts/ and report.html"
        )?)
    }
}
