//! All that the report knows of a run.

use pardal_core::{Error, GameHandle};
use pardal_tournament::{Experiment, Folder, Timing};

use crate::overall::Overall;
use crate::results::Results;
use crate::table::counted;
use crate::totals::RowCounter;
use crate::{output, warnings};

pub(crate) struct Run<'a> {
    pub folder: &'a Folder,
    pub experiment: &'a Experiment,
    pub handles: &'a [GameHandle],
    pub games: Vec<Results<'a>>,
    /// With several games and agents, once each game has been played.
    pub overall: Option<Overall>,
    /// The rows of the log.
    pub rows: u64,
    /// The agents' CPU time, if it is that of these rows.
    pub timing: Option<Timing>,
    pub warnings: Vec<String>,
    /// The CSV files written so far.
    pub csv_files: Vec<String>,
}

impl<'a> Run<'a> {
    pub fn read(folder: &'a Folder, handles: &'a [GameHandle]) -> Result<Run<'a>, Error> {
        let experiment = folder.experiment();
        assert_eq!(
            handles.len(),
            experiment.games().len(),
            "one handle for each game"
        );
        let mut counters: Vec<_> = (0..handles.len())
            .map(|game| RowCounter::new(experiment, game, &handles[game]))
            .collect();
        let (mut log, mut rows) = (folder.checked_log(handles)?, 0);
        while let Some(row) = log.next_row()? {
            counters[row.game].add(&row);
            rows = row.number;
        }
        let stems = output::stems(experiment.games().iter().map(|game| game.label.as_str()));
        let games: Vec<_> = (counters.into_iter().zip(stems).enumerate())
            .map(|(game, (counter, stem))| {
                Results::new(experiment, game, &handles[game], stem, counter.finish())
            })
            .collect();
        let mut run = Run {
            folder,
            experiment,
            handles,
            overall: Overall::of(&games),
            games,
            rows,
            timing: None,
            warnings: Vec::new(),
            csv_files: Vec::new(),
        };
        run.warnings = warnings::of(&run);
        run.warnings.extend(folder.warnings());
        match folder.timing() {
            Ok(Some(timing)) if !timing.is_current(rows) => {
                run.warnings.push(
                    "timing.csv is not that of these games, so CPU times are left out.".to_owned(),
                );
            }
            Ok(timing) => run.timing = timing,
            Err(error) => run
                .warnings
                .push(format!("CPU times are left out: {error}")),
        }
        let unequal = run
            .timing
            .as_ref()
            .map(|timing| warnings::unequal_costs(&run, timing));
        run.warnings.extend(unequal.into_iter().flatten());
        Ok(run)
    }

    /// `32,000 games by 4 agents in 1,000 rounds, seed 1`.
    pub fn size(&self) -> String {
        let rounds = self.rows.div_ceil(self.experiment.pairings().len() as u64);
        let agents = counted(self.experiment.agents().len() as u64, "agent");
        let games = counted(self.rows, "game");
        if self.experiment.is_imported() {
            return format!("{games} by {agents}, played elsewhere");
        }
        format!(
            "{games} by {agents} in {}, seed {}",
            counted(rounds, "round"),
            self.experiment.seed()
        )
    }
}
