//! What is done with runs that have been played.

use std::path::{Path, PathBuf};

use pardal_catalogue::Catalogue;
use pardal_core::{Control, Error, GameHandle, Result, Spec};
use pardal_report::Summary;
use pardal_report::accuracy::Marks;
use pardal_report::paper::{self, Layout, Written};
use pardal_tournament::Folder;

use crate::run::{Ran, conclude};

/// A run's folder, with the games of its experiment.
pub fn open(path: &Path, catalogue: &Catalogue) -> Result<(Folder, Vec<GameHandle>)> {
    let folder = Folder::open(path)?;
    let games = folder.games(catalogue)?;
    Ok((folder, games))
}

/// Writes a run's tables, charts and page anew from its log. If `path` is a CSV file of games that
/// were played elsewhere, it makes their folder first: `out`, or else one in `runs`.
pub fn report(
    path: &Path,
    out: Option<&Path>,
    catalogue: &Catalogue,
    control: &Control,
) -> Result<(Folder, Summary)> {
    let is_table = (path.is_file() || (out.is_some() && !path.exists()))
        && path
            .extension()
            .is_none_or(|own| !own.eq_ignore_ascii_case("toml"));
    let folder = match (is_table, out) {
        (true, _) => {
            let usual = Path::new("runs").join(path.file_stem().unwrap_or_default());
            let (folder, warning) = pardal_tournament::import(path, out.unwrap_or(&usual))?;
            control.warn_all(warning);
            folder
        }
        (false, None) => Folder::open(path)?,
        (false, Some(_)) => {
            let reason = format!(
                "{} is no CSV file, which is what `out` goes with",
                path.display()
            );
            return Err(Error::input(reason).field("out"));
        }
    };
    write_report(&folder, &folder.games(catalogue)?, control).map(|summary| (folder, summary))
}

pub(crate) fn write_report(
    folder: &Folder,
    games: &[GameHandle],
    control: &Control,
) -> Result<Summary> {
    let _task = control.wait("Writing the report");
    control.warn_all(crate::verdict_log::remove_if_stale(folder, games, false)?);
    pardal_report::write(folder, games).inspect(|summary| control.warn_all(summary.warnings()))
}

/// Writes the charts and tables of a run, a grading or a training for a paper.
pub fn figures(
    path: &Path,
    layout: Layout,
    anchor: Option<&str>,
    catalogue: &Catalogue,
    control: &Control,
) -> Result<Written> {
    let _task = control.wait("Drawing the figures");
    let written = if path.join("experiment.toml").exists() || !path.is_dir() {
        let (folder, games) = open(path, catalogue)?;
        paper::of_run(&folder, &games, layout, anchor)
    } else if anchor.is_some() {
        Err(Error::input("`anchor` is for ratings, which only a run has").field("anchor"))
    } else if let Some(marks) = Marks::read(path)? {
        paper::of_grading(path, &marks, layout)
    } else if let Some((game, curve)) = crate::train::curve_in(path)? {
        let is_it = |name: &&str| {
            Spec::parse(name)
                .and_then(|spec| catalogue.game(&spec))
                .is_ok_and(|own| own.identity() == game)
        };
        let name = catalogue
            .games()
            .into_iter()
            .map(|manual| manual.name)
            .find(is_it);
        paper::of_training(path, name.unwrap_or(&game), &curve, layout)
    } else {
        Err(Error::input(format!(
            "{} is not the folder of a run, a grading or a training",
            path.display()
        )))
    };
    written.inspect(|written| control.warn_all(&written.warnings))
}

/// The shards of a run, to be joined.
#[derive(Clone, Debug, Default)]
pub struct Merging {
    /// Their folders, in any order.
    pub shards: Vec<PathBuf>,
    /// The folder to write.
    pub out: PathBuf,
    /// Whether to join shards that different versions of an agent played.
    pub keep_games: bool,
    /// Whether to leave out the tables, the charts and the page.
    pub no_report: bool,
}

/// Joins the shards.
pub fn merge(request: Merging, catalogue: &Catalogue, control: &Control) -> Result<Ran> {
    let shards = request
        .shards
        .iter()
        .map(Folder::open)
        .collect::<Result<Vec<_>>>()?;
    let finished = pardal_tournament::merge(
        &shards,
        catalogue,
        &request.out,
        request.keep_games,
        control,
    )?;
    let games = (!request.no_report).then(|| finished.folder().games(catalogue));
    conclude(&finished, games.transpose()?.as_deref(), control)
}
