//! The operations on runs. Each takes the arguments of its Python function, and gives plain values.

use std::collections::HashMap;
use std::path::PathBuf;

use pardal_lab::{Analysing, Merging, Running, Testing, Tuning};
use pardal_report::CsvTables;
use pardal_report::paper::Layout;
use pardal_tournament::{Folder, Overrides, Verification};
use pyo3::prelude::*;

use crate::CATALOGUE;
use crate::call::Call;
use crate::errors::{OrRaise, within};
use crate::request::Request;

const GAMES: &[&str] = &["games"];

fn overrides(request: &mut Request<'_>, games: &str) -> PyResult<Overrides> {
    let rounds = request.get::<Option<i128>>("rounds")?;
    let rounds = rounds.map(|rounds| within("rounds", rounds, [1, u64::MAX]));
    let added = request.agents("add_agent")?;
    let added = [request.agents("add_first")?, request.agents("add_second")?]
        .map(|own| [&added[..], &own].concat());
    Ok(Overrides {
        seed: request.get("seed")?,
        cpu_ms: request.list("cpu_ms")?,
        rounds: rounds.transpose()?,
        self_play: request.get("self_play")?,
        shard: request.parsed("shard")?,
        opening_plies: request.get("opening_plies")?,
        opening_value: request.parsed("opening_value")?,
        opening_file: request.get("opening_file")?,
        directory: request.get("directory")?,
        games: request.games(games)?,
        agents: request.agents("agents")?,
        first: request.agents("first")?,
        second: request.agents("second")?,
        added,
    })
}

/// With `dry_run`, gives the experiment's text.
#[pyfunction]
pub(crate) fn run(mut request: Request<'_>) -> PyResult<String> {
    let running = Running {
        experiment: request.get("experiment")?,
        overrides: overrides(&mut request, "games")?,
        reuse: request.get("reuse")?,
        out: request.get("out")?,
        keep_games: request.get("keep_games")?,
        no_report: !request.get::<bool>("report")?,
        log_moves: request.get("log_moves")?,
    };
    let is_dry = request.get::<Option<_>>("dry_run")?.unwrap_or(false);
    request.run(GAMES, move |catalogue, control| match is_dry {
        true => Ok(pardal_lab::plan(running, catalogue, control)?.to_toml()),
        false => pardal_lab::run(running, catalogue, control).map(|_| String::new()),
    })
}

#[pyfunction]
pub(crate) fn sprt(mut request: Request<'_>) -> PyResult<String> {
    let testing = Testing {
        overrides: overrides(&mut request, "game")?,
        elo: [request.get("elo0")?, request.get("elo1")?],
        alpha: request.get("alpha")?,
        beta: request.get("beta")?,
        max_pairs: request.get("max_pairs")?,
        out: request.get("out")?,
        keep_games: request.get("keep_games")?,
    };
    let (evidence, _) = request.run(GAMES, |catalogue, control| {
        pardal_lab::sprt(testing, catalogue, control)
    })?;
    Ok(evidence.to_json().to_string())
}

/// Gives JSON.
#[pyfunction]
pub(crate) fn tune(mut request: Request<'_>) -> PyResult<String> {
    let tuning = Tuning {
        overrides: overrides(&mut request, "games")?,
        against: request.agent("against")?,
        out: request.get("out")?,
    };
    request.run(&["rounds"], |catalogue, control| {
        Ok(pardal_lab::tune(tuning, catalogue, control)?
            .to_json()
            .to_string())
    })
}

#[pyfunction]
pub(crate) fn merge(request: Request<'_>) -> PyResult<()> {
    let merging = Merging {
        shards: request.list("shards")?,
        out: request.get("out")?,
        keep_games: request.get("keep_games")?,
        no_report: !request.get::<bool>("report")?,
    };
    request.run(GAMES, |catalogue, control| {
        pardal_lab::merge(merging, catalogue, control).map(drop)
    })
}

/// Gives the folder that it wrote.
#[pyfunction]
pub(crate) fn report(request: Request<'_>) -> PyResult<PathBuf> {
    let (folder, out): (PathBuf, Option<PathBuf>) = (request.get("folder")?, request.get("out")?);
    request.run(&[], move |catalogue, control| {
        Ok(
            pardal_lab::report(&folder, out.as_deref(), catalogue, control)?
                .0
                .path()
                .to_owned(),
        )
    })
}

#[pyfunction]
pub(crate) fn analyse(request: Request<'_>) -> PyResult<()> {
    let analysing = Analysing {
        folder: request.get("folder")?,
        from_ply: request.first_plies()?,
        log_moves: request.get("log_moves")?,
    };
    request.run(GAMES, |catalogue, control| {
        pardal_lab::analyse(analysing, catalogue, control).map(drop)
    })
}

#[pyfunction]
pub(crate) fn figures(request: Request<'_>) -> PyResult<(PathBuf, Vec<String>, Vec<String>)> {
    let (folder, anchor): (PathBuf, Option<String>) =
        (request.get("folder")?, request.get("anchor")?);
    let layout = Layout {
        width: request.parsed("width")?.unwrap_or_default(),
        text: request.parsed("text")?,
    };
    let written = request.run(&[], move |catalogue, control| {
        pardal_lab::figures(&folder, layout, anchor.as_deref(), catalogue, control)
    })?;
    Ok((written.folder, written.figures, written.tables))
}

#[pyfunction]
pub(crate) fn verify(request: Request<'_>) -> PyResult<(u64, HashMap<String, u64>)> {
    let verification = Verification {
        folder: request.get("folder")?,
        run_commands: request.get("run_commands")?,
        directory: request.get("directory")?,
    };
    let verified = request.run(GAMES, move |catalogue, control| {
        verification.run(catalogue, control)
    })?;
    let excused = verified.excused.into_iter();
    let excused = excused.map(|(excuse, count)| (excuse.to_string(), count));
    Ok((verified.replayed, excused.collect()))
}

/// Raises an error unless this is a run's folder.
#[pyfunction]
pub(crate) fn check_folder(path: PathBuf) -> PyResult<()> {
    Folder::open(path).map(drop).or_raise()
}

/// By their names.
type Files = HashMap<String, Vec<u8>>;

/// The CSV files of a run's report, and its warnings, from the log as it is now.
#[pyfunction]
pub(crate) fn tables(py: Python<'_>, path: PathBuf) -> PyResult<(Files, Vec<String>)> {
    Call::new().run(py, move |_| {
        let (folder, games) = pardal_lab::open(&path, &CATALOGUE)?;
        let tables = CsvTables::read(&folder, &games)?;
        Ok((HashMap::from_iter(tables.files), tables.warnings))
    })
}

/// The name, the title and the SVG of each of its charts.
#[pyfunction]
pub(crate) fn charts(py: Python<'_>, path: PathBuf) -> PyResult<Vec<[String; 3]>> {
    Call::new().run(py, move |_| {
        let (folder, games) = pardal_lab::open(&path, &CATALOGUE)?;
        let charts = pardal_report::charts(&folder, &games)?.into_iter();
        Ok(Vec::from_iter(charts.map(|(name, own)| {
            [name, own.title().to_owned(), own.figure().svg()]
        })))
    })
}
