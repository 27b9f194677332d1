//! Tables, charts and a page from a run's folder. The log is read once, row by row.
//!
//! ```no_run
//! use pardal_tournament::{Folder, Library};
//!
//! # fn example(library: &dyn Library) -> Result<(), pardal_report::Error> {
//! let folder = Folder::open("runs/baseline")?;
//! let games = folder.games(library)?;
//! let summary = pardal_report::write(&folder, &games)?;
//! println!("{summary}");
//! summary.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
//! # Ok(())
//! # }
//! ```

pub mod accuracy;
mod error;
mod figures;
mod findings;
pub mod first_moves;
mod output;
mod page;
mod results;
mod run;
mod summary;
mod table;
mod totals;
mod warnings;

pub use error::Error;
pub use summary::Summary;

use pardal_core::GameHandle;
use pardal_tournament::Folder;

use crate::run::Run;

/// Writes the folder's CSV tables, `tables/`, `charts/` and `report.html`, from its experiment and
/// its log. `games` are the experiment's, in its order. No agent plays and no program starts.
/// Reports on one folder take turns.
///
/// # Panics
/// If `games` are not as many as the experiment's.
pub fn write(folder: &Folder, games: &[GameHandle]) -> Result<Summary, Error> {
    // Before the log is read, so that the last report to be written is of the most games.
    let _turn = output::take_turn(folder.path())?;
    let mut run = Run::read(folder, games)?;
    let figures = figures::write(&mut run)?;
    let accuracy = accuracy::publish(folder, games, &mut run.warnings)?;
    page::write(&mut run, &figures, accuracy.as_ref())?;
    Ok(Summary::new(run))
}
