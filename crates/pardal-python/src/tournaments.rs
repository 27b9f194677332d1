//! What `pardal.run`, `pardal.sprt` and `pardal.open` call.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pardal_tournament::internal::complete_sprt_flags;
use pardal_tournament::{Experiment, Finished, Flags, Folder, SequentialTest, Tournament};
use pyo3::prelude::*;

use crate::CATALOGUE;
use crate::entrants::{Entrants, Objects, Request};
use crate::errors::{OrRaise, within};
use crate::job::Job;
use crate::wording::for_python;

/// By their names.
type Files = HashMap<String, Vec<u8>>;

/// The fields of `pardal.Evidence`.
#[derive(IntoPyObject)]
pub(crate) struct Verdict {
    decision: &'static str,
    llr: f64,
    lower: f64,
    upper: f64,
    pairs: u64,
    pentanomial: (u64, u64, u64, u64, u64),
    score: f64,
}

fn prepare(
    file: Option<&Path>,
    flags: &Flags,
    objects: Objects,
    job: &Arc<Job>,
) -> PyResult<Tournament> {
    let experiment = Experiment::read(file, flags).or_raise()?;
    let tournament = Tournament::new(experiment, &Entrants::new(objects, job)).or_raise()?;
    for caution in tournament.cautions() {
        job.warn(caution);
    }
    Ok(tournament.with_threads(job.thread_count().get()))
}

/// Writes the report if it is wanted, and passes on what limits the results.
fn conclude(
    tournament: &Tournament,
    finished: &Finished,
    reports: bool,
    job: &Job,
) -> PyResult<()> {
    if reports {
        let summary = pardal_report::write(finished.folder(), tournament.games()).or_raise()?;
        summary
            .warnings()
            .iter()
            .for_each(|warning| job.warn(warning));
    } else {
        finished
            .warnings()
            .iter()
            .for_each(|warning| job.warn(warning));
    }
    Ok(())
}

/// Plays an experiment into a folder, or continues the run that it holds.
#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    request: Request<'_>,
    file: Option<PathBuf>,
    out: PathBuf,
    report: bool,
) -> PyResult<()> {
    let ((flags, objects, job), keeps) = (request.split()?, request.field("keep_games")?);
    job.run(py, move |job| {
        let tournament = prepare(file.as_deref(), &flags, objects, job)?.keeping_games(keeps);
        let finished = tournament.run(&out, &mut &**job).or_raise()?;
        conclude(&tournament, &finished, report, job)
    })
}

/// Plays a sequential test.
#[pyfunction]
pub(crate) fn sprt(
    py: Python<'_>,
    request: Request<'_>,
    elo: [f64; 2],
    alpha: f64,
    beta: f64,
    max_pairs: i128,
    out: Option<PathBuf>,
) -> PyResult<Verdict> {
    let test = SequentialTest::new(elo, alpha, beta).or_raise()?;
    let (mut flags, objects, job) = request.split()?;
    let max_pairs = within("max_pairs", max_pairs, [1, Experiment::MAX_ROUNDS])?;
    complete_sprt_flags(&mut flags, max_pairs);
    let keeps = request.field("keep_games")?;
    job.run(py, move |job| {
        let tournament = prepare(None, &flags, objects, job)?.keeping_games(keeps);
        let evidence = if let Some(out) = out {
            let (evidence, finished) = test.run(&tournament, &out, &mut &**job).or_raise()?;
            conclude(&tournament, &finished, true, job)?;
            evidence
        } else {
            let evidence = test.play(&tournament, &mut &**job).or_raise()?;
            let account = "with `out`, the folder's forfeits.log says why";
            (evidence.games.forfeit_warning(account).into_iter()).for_each(|text| job.warn(text));
            evidence
        };
        evidence
            .warnings
            .iter()
            .for_each(|warning| job.warn(warning));
        Ok(Verdict {
            decision: evidence.decision().name(),
            llr: evidence.llr,
            lower: evidence.bounds.lower,
            upper: evidence.bounds.upper,
            pairs: evidence.pairs(),
            pentanomial: evidence.pentanomial.into(),
            score: evidence.score(),
        })
    })
}

/// Raises an error unless this is a run's folder.
#[pyfunction]
pub(crate) fn check_folder(path: PathBuf) -> PyResult<()> {
    Folder::open(path).map(drop).or_raise()
}

/// The CSV files of a run's report, and its warnings, from the log as it is now.
#[pyfunction]
pub(crate) fn tables(py: Python<'_>, path: PathBuf) -> PyResult<(Files, Vec<String>)> {
    Job::default().run(py, move |_| {
        let folder = Folder::open(path).or_raise()?;
        let games = folder.games(&*CATALOGUE).or_raise()?;
        let tables = pardal_report::CsvTables::read(&folder, &games).or_raise()?;
        let warnings = tables.warnings.into_iter().map(for_python).collect();
        Ok((HashMap::from_iter(tables.files), warnings))
    })
}
