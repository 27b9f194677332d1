//! Tournaments and sequential tests.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pardal_catalogue::Catalogue;
use pardal_core::{Control, Error, GameHandle, Result};
use pardal_files::shell_word;
use pardal_report::Summary;
use pardal_tournament::{
    Evidence, Experiment, Finished, Folder, GameCounts, Overrides, SequentialTest, Tournament,
};

use crate::within;

/// So that agents which draw nothing at random play different pairs.
const TEST_OPENING_PLIES: u64 = 2;

/// An experiment to play into a folder.
#[derive(Clone, Debug, Default)]
pub struct Running {
    /// An experiment file, or a run's folder to add agents to.
    pub experiment: Option<PathBuf>,
    /// What is said beside that, or in its place.
    pub overrides: Overrides,
    /// A run whose games are copied, and not played again.
    pub reuse: Option<PathBuf>,
    /// The folder to write, or to continue; by default one in `runs`.
    pub out: Option<PathBuf>,
    /// Whether the old games of an agent that has changed go on counting.
    pub keep_games: bool,
    /// Whether to leave out the tables, the charts and the page.
    pub no_report: bool,
    /// Whether to write `moves.csv`.
    pub log_moves: bool,
}

/// A run's folder, whose games are all there.
pub struct Ran {
    /// The folder.
    pub folder: Folder,
    /// Where its games came from.
    pub counts: GameCounts,
    /// The run that games were to be copied from.
    pub reused: Option<PathBuf>,
    /// What its report says, if one was written.
    pub summary: Option<Summary>,
}

impl Running {
    fn adds(&self) -> bool {
        self.overrides.added.iter().any(|added| !added.is_empty())
    }

    /// The experiment, and what names its folder.
    fn read(&mut self) -> Result<(Experiment, Option<OsString>)> {
        let mut stem = self
            .experiment
            .as_deref()
            .and_then(Path::file_stem)
            .map(OsString::from);
        if let Some(folder) = self.experiment.take_if(|path| path.is_dir()) {
            Folder::open(&folder)?;
            let file = folder.join("experiment.toml");
            if !self.adds() {
                let reason = format!(
                    "{} is a run's folder, not an experiment file; to continue the run, name {} with `out` {}",
                    folder.display(),
                    shell_word(&file),
                    shell_word(&folder)
                );
                return Err(Error::input(reason).field("out"));
            }
            (stem, self.experiment) = (folder.file_name().map(OsString::from), Some(file));
            self.reuse.get_or_insert(folder);
        }
        Ok((
            Experiment::read(self.experiment.as_deref(), &self.overrides)?,
            stem,
        ))
    }

    fn folder(&self, stem: Option<OsString>, experiment: &Experiment, digest: String) -> PathBuf {
        let mut name = match stem {
            Some(stem) if self.adds() => OsString::from_iter([stem, "-".into(), digest.into()]),
            Some(stem) => stem,
            None => digest.into(),
        };
        if let Some(shard) = experiment.shard() {
            name.push(format!("-shard-{}-of-{}", shard.index, shard.count));
        }
        self.out.clone().unwrap_or(Path::new("runs").join(name))
    }

    /// Gives the agents of `cpu-ms` their budgets. The folder may hold those, so it is named first.
    fn budget(
        &mut self,
        stem: &Option<OsString>,
        experiment: Experiment,
        catalogue: &Catalogue,
        control: &Control,
    ) -> Result<Experiment> {
        if !experiment.has_cpu_ms() {
            return Ok(experiment);
        }
        let folder = self.folder(stem.clone(), &experiment, experiment.digest(catalogue)?);
        let mut earlier = Vec::from_iter(Folder::open(self.out.insert(folder)));
        earlier.extend(self.reuse.as_ref().map(Folder::open).transpose()?);
        experiment.with_budgets(&earlier, self.keep_games, catalogue, control)
    }
}

/// Checks the experiment, and fills in every default and budget. Nothing is written.
pub fn plan(mut request: Running, catalogue: &Catalogue, control: &Control) -> Result<Experiment> {
    let (experiment, stem) = request.read()?;
    request
        .budget(&stem, experiment, catalogue, control)?
        .resolve(catalogue, control)
}

/// Plays the experiment, or continues the run that its folder holds.
pub fn run(mut request: Running, catalogue: &Catalogue, control: &Control) -> Result<Ran> {
    let (experiment, stem) = request.read()?;
    let experiment = request.budget(&stem, experiment, catalogue, control)?;
    let tournament = Tournament::prepare(experiment, catalogue, control)?;
    let mut tournament = tournament
        .keeping_games(request.keep_games)
        .logging_moves(request.log_moves);
    if let Some(donor) = &request.reuse {
        tournament = tournament.reusing(Folder::open(donor)?);
    }
    let experiment = tournament.experiment();
    let finished = tournament.run(
        &request.folder(stem, experiment, experiment.fingerprint()),
        control,
    )?;
    let games = (!request.no_report).then(|| tournament.games());
    Ok(Ran {
        reused: request.reuse,
        ..conclude(&finished, games, control)?
    })
}

/// Writes the report if the run's `games` are given, and warns of what limits the results.
pub(crate) fn conclude(
    finished: &Finished,
    games: Option<&[GameHandle]>,
    control: &Control,
) -> Result<Ran> {
    let folder = finished.folder().clone();
    let games = games.filter(|_| folder.experiment().rows() > 0);
    let summary = games
        .map(|games| crate::folders::write_report(&folder, games, control))
        .transpose()?;
    if summary.is_none() {
        control.warn_all(finished.warnings());
        if finished.counts().played > 0 && folder.path().join("report.html").exists() {
            control.warn(format!(
                "The report is still that of the earlier games. To renew it: pardal report {}",
                shell_word(folder.path())
            ));
        }
    }
    Ok(Ran {
        folder,
        counts: finished.counts(),
        reused: None,
        summary,
    })
}

/// A sequential test of whether agent A is stronger than agent B.
#[derive(Clone, Debug)]
pub struct Testing {
    /// One game, A and B as the agents, and any seed and openings.
    pub overrides: Overrides,
    /// A's lead under H0 and under H1, in logistic Elo.
    pub elo: [f64; 2],
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
    /// When to give up.
    pub max_pairs: u64,
    /// A folder in which to keep the games as a run, or to continue the test.
    pub out: Option<PathBuf>,
    /// Whether the old games of an agent that has changed go on counting.
    pub keep_games: bool,
}

/// Plays the test, and gives its experiment too.
pub fn sprt(
    request: Testing,
    catalogue: &Catalogue,
    control: &Control,
) -> Result<(Evidence, Experiment)> {
    let test = SequentialTest::new(request.elo, request.alpha, request.beta)?;
    let mut overrides = request.overrides;
    if overrides.opening_file.is_none() {
        overrides.opening_plies.get_or_insert(TEST_OPENING_PLIES);
    }
    overrides.rounds = Some(within(
        "max_pairs",
        request.max_pairs,
        1..=Experiment::MAX_ROUNDS,
    )?);
    overrides.self_play = Some(false);
    let not_two =
        Error::input("give two agents with `agents`, A and then B; a sweep does not fit here")
            .field("agents");
    if overrides.agents.len() != 2 {
        return Err(not_two);
    }
    if overrides.games.is_empty() {
        return Err(Error::input("`game` takes one game").field("game"));
    }
    one_time(&overrides.cpu_ms)?;
    let experiment = Experiment::read(None, &overrides)?;
    match [experiment.games().len(), experiment.agents().len()] {
        [1, 2] => {}
        [1, _] => return Err(not_two),
        _ => {
            return Err(
                Error::input("`game` takes one game; a sweep does not fit here").field("game"),
            );
        }
    }
    let earlier = Vec::from_iter(request.out.iter().flat_map(Folder::open));
    let experiment = experiment.with_budgets(&earlier, request.keep_games, catalogue, control)?;
    let tournament =
        Tournament::prepare(experiment, catalogue, control)?.keeping_games(request.keep_games);
    let evidence = match &request.out {
        Some(path) => {
            let (evidence, finished) = test.run(&tournament, path, control)?;
            conclude(&finished, Some(tournament.games()), control).map(|_| evidence)?
        }
        None => test.play(&tournament, control)?,
    };
    control.warn_all(&evidence.warnings);
    Ok((evidence, tournament.experiment().clone()))
}

pub(crate) fn one_time(cpu_ms: &[f64]) -> Result<()> {
    match cpu_ms.len() {
        0 | 1 => Ok(()),
        _ => Err(Error::input("`cpu_ms` takes one time here").field("cpu_ms")),
    }
}
