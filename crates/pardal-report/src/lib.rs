//! Tables, charts and a page from a run's folder. The log is read once, row by row.
//!
//! ```no_run
//! use pardal_tournament::Folder;
//!
//! # fn example(catalogue: &dyn pardal_core::AnyCatalogue) -> pardal_core::Result<()> {
//! let folder = Folder::open("runs/baseline")?;
//! let games = folder.games(catalogue)?;
//! let summary = pardal_report::write(&folder, &games)?;
//! println!("{summary}");
//! summary.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
//!
//! // The same numbers as values, with nothing written.
//! for rating in pardal_report::Report::read(&folder, &games)?.ratings {
//!     println!("{} as {}: {:?}", rating.subject.agent, rating.subject.role, rating.elo);
//! }
//! # Ok(())
//! # }
//! ```

pub mod accuracy;
mod figures;
mod findings;
pub mod first_moves;
pub mod learning;
mod output;
mod overall;
mod page;
pub mod paper;
mod report;
mod results;
mod run;
mod starts;
mod summary;
mod table;
mod totals;
mod twins;
mod warnings;

pub use overall::{OverallComparison, OverallScore};
use pardal_core::{Error, GameHandle};
use pardal_files::Delivery;
pub use pardal_stats::Estimate;
use pardal_tournament::Folder;
pub use report::{
    CsvTables, HeadToHead, OpeningResult, Rating, Report, Standing, Subject, WinRate, charts,
};
pub use summary::Summary;
pub use totals::Counts;
pub use warnings::unequal_cost;

use crate::run::Run;

/// Writes the folder's CSV tables, `tables/`, `charts/` and `report.html`, from its experiment and
/// its log. `games` are the experiment's, in its order. No agent plays and no program starts.
/// Reports on one folder take turns. A user's file under one of these names is not replaced: the
/// report is refused. Figures for a paper that the folder has are drawn anew if the numbers changed.
///
/// # Panics
/// If `games` are not as many as the experiment's.
pub fn write(folder: &Folder, games: &[GameHandle]) -> Result<Summary, Error> {
    // Before the log is read, so that the last report to be written is of the most games.
    let mut delivery = report_delivery(folder);
    let turn = delivery.take_turn()?;
    let mut run = Run::read(folder, games)?;
    let figures = figures::write(&mut run, &mut delivery);
    let was_current = delivery.changes_nothing_in("win-rates.csv");
    let accuracy = accuracy::publish(folder, games, &mut delivery, &mut run.warnings)?;
    let page = page::render(&mut run, &figures, accuracy.as_ref());
    delivery.write(page::FILE, page);
    if folder.experiment().is_imported() {
        // Its games and agents may be others than at the last report.
        delivery.remove_the_rest()?;
    }
    run.warnings.extend(delivery.commit(&turn)?);
    drop(turn);
    let renewed = paper::renew(&run, accuracy.as_ref(), was_current);
    run.warnings.extend(renewed);
    Ok(Summary::new(&run))
}

/// A folder holds one run, so every report in it is of that run.
fn report_delivery(folder: &Folder) -> Delivery<'_> {
    Delivery::new(folder.path(), "report").inheriting(true)
}
