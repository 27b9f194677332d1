//! What the commands that play a folder's games share.

use std::io::Write;

use pardal_core::GameHandle;
use pardal_tournament::{Experiment, Finished, Tournament};

use super::{Failure, report, terminal};
use crate::Catalogue;

/// Readies an experiment, and says what the user should know before it starts.
pub(super) fn prepare(
    experiment: Experiment,
    catalogue: &Catalogue,
    threads: usize,
) -> Result<Tournament, Failure> {
    let tournament = Tournament::new(experiment, catalogue)?.with_threads(threads);
    tournament.cautions().into_iter().for_each(terminal::warn);
    Ok(tournament)
}

/// Builds the report of a finished folder if its `games` are given, and says what it holds.
pub(super) fn conclude(
    finished: &Finished,
    games: Option<&[GameHandle]>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let folder = finished.folder();
    if let Some(games) = games.filter(|_| folder.experiment().rows() > 0) {
        return report::write(folder, games, out);
    }
    finished.warnings().into_iter().for_each(terminal::warn);
    Ok(writeln!(
        out,
        "The games are in {}",
        folder.path().display()
    )?)
}
