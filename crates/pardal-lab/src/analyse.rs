//! Grades the moves of a run against perfect play.

use std::path::PathBuf;

use pardal_catalogue::Catalogue;
use pardal_core::{Control, Error, GameHandle, Result, Task};
use pardal_report::accuracy::{Analysis, Grader, Played, SampleBlunder, Verdict};

use crate::from_ply::{FromPly, from_plies};
use crate::review::{Blunder, Review, verdicts};
use crate::verdict_log::{VerdictLog, remove_if_stale};
use crate::{folders, parallel};

/// A run whose moves are to be graded.
#[derive(Clone, Debug, Default)]
pub struct Analysing {
    /// Its folder.
    pub folder: PathBuf,
    /// Where grading begins; by default at the first ply that is cheap to solve.
    pub from_ply: Vec<FromPly>,
    /// Whether to write `verdicts.csv`.
    pub log_moves: bool,
}

/// Grades the run, and adds the result to its folder and its report.
pub fn analyse(request: Analysing, catalogue: &Catalogue, control: &Control) -> Result<Analysis> {
    let (folder, games) = folders::open(&request.folder, catalogue)?;
    let labels = Vec::from_iter(
        folder
            .experiment()
            .games()
            .iter()
            .map(|entry| &entry.label[..]),
    );
    let from_plies = from_plies(&labels, &games, &request.from_ply, control)?;
    let log = request
        .log_moves
        .then(|| VerdictLog::new(&folder))
        .transpose()?;
    control.warn_all(remove_if_stale(&folder, &games, request.log_moves)?);
    let task = control.count("games", folder.experiment().rows());
    let mut solvers = Solvers {
        games: &games,
        control,
        task,
        log,
    };
    let (analysis, warning) = Analysis::keep(&folder, &games, &from_plies, &mut solvers)?;
    control.warn_all(warning);
    control.warn_all(solvers.log.map_or(Ok(None), VerdictLog::save)?);
    drop(solvers.task);
    folders::write_report(&folder, &games, control).map(|_| analysis)
}

struct Solvers<'a> {
    games: &'a [GameHandle],
    control: &'a Control,
    task: Task,
    log: Option<VerdictLog<'a>>,
}

impl Grader for Solvers<'_> {
    fn verdicts(&mut self, games: &[Played]) -> Result<Vec<Vec<Verdict>>> {
        let all = parallel(games.len(), self.control, &|index, control| {
            let Played {
                game,
                moves,
                from_ply,
                row,
                ..
            } = &games[index];
            let found = from_ply.map_or(Ok(Vec::new()), |ply| {
                verdicts(&self.games[*game], moves, ply, true, control)
            });
            self.task.advance(1);
            found.map_err(|error| in_row(*row, error))
        })?;
        if let Some(log) = &mut self.log {
            (games.iter().zip(&all)).for_each(|(played, verdicts)| log.add(played, verdicts));
        }
        Ok(all)
    }

    fn blunders(&mut self, games: &[Played]) -> Result<Vec<Vec<SampleBlunder>>> {
        let stored = |Blunder {
                          ply,
                          side,
                          better,
                          values,
                          ..
                      }| {
            SampleBlunder {
                ply,
                signs: values.map(|value| value.sign(side)),
                better,
            }
        };
        parallel(games.len(), self.control, &|index, control| {
            let (played, game) = (&games[index], &self.games[games[index].game]);
            let review = Review::new(
                game,
                &game.position(&played.moves)?,
                played.from_ply,
                control,
            )?;
            Ok(review.blunders.into_iter().map(stored).collect())
        })
    }
}

/// The error with the row of the log, if a move of that is at fault.
pub(crate) fn in_row(row: u64, error: Error) -> Error {
    match error.is_bad_input() {
        true => error.within(|why| format!("games.csv, row {row}: {why}")),
        false => error,
    }
}
