//! `pardal report`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use pardal_core::GameHandle;
use pardal_tournament::Folder;

use super::{Failure, terminal};
use crate::Catalogue;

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
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let (folder, games) = open(&self.folder, catalogue)?;
        write(&folder, &games, out)
    }
}

/// A run's folder, with the games of its experiment.
pub(super) fn open(
    path: &Path,
    catalogue: &Catalogue,
) -> Result<(Folder, Vec<GameHandle>), Failure> {
    let folder = Folder::open(path)?;
    let games = folder.games(catalogue)?;
    Ok((folder, games))
}

/// Writes the folder's report, and prints its summary and then its warnings.
pub(super) fn write(
    folder: &Folder,
    games: &[GameHandle],
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let summary = pardal_report::write(folder, games)?;
    writeln!(out, "{summary}")?;
    summary.warnings().iter().for_each(terminal::warn);
    Ok(())
}
