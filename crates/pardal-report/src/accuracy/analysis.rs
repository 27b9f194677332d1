//! Grades the games of a log.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use pardal_core::GameHandle;
use pardal_tournament::{Folder, Row};
use rayon::prelude::*;

use super::counter::{Played, VerdictCounter};
use super::figures::{CSV_FILES, Graded, figures};
use super::record::{AnalysisFile, LogDigest, Stored};
use super::tables::as_text;
use super::verdict_log::VerdictLog;
use super::{Accuracy, PlyBlunders, review};
use crate::isolator::Isolator;
use crate::output::Figures;
use crate::starts::Starts;
use crate::{Error, report_delivery};

/// How many rows are held in memory, and shared out among the threads, at a time.
const BATCH: usize = 4096;

/// The grades of a run's moves. It displays as its tables and findings, for a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The rows of `accuracy.csv`.
    pub accuracy: Vec<Accuracy>,
    /// The rows of `blunders-by-ply.csv`.
    pub by_ply: Vec<PlyBlunders>,
    text: String,
}

impl Analysis {
    /// Grades a run's moves as [`analyse`] does, and writes nothing.
    pub fn new(
        folder: &Folder,
        games: &[GameHandle],
        from_plies: &[Option<u32>],
        progress: impl Fn(u64) + Sync,
    ) -> Result<Analysis, Error> {
        let file = grade_log(folder, games, from_plies, progress, None)?;
        Ok(Analysis::of(&file, folder, games))
    }

    /// The analysis that [`analyse`] left in the folder, if it is of the games now in the log.
    pub fn read(folder: &Folder, games: &[GameHandle]) -> Result<Option<Analysis>, Error> {
        Ok(match AnalysisFile::load(folder, games)? {
            Stored::Current(file) => Some(Analysis::of(&file, folder, games)),
            Stored::Absent | Stored::Stale => None,
        })
    }

    fn of(file: &AnalysisFile, folder: &Folder, games: &[GameHandle]) -> Analysis {
        let graded = Graded::all(file, folder.experiment(), games);
        let Figures {
            tables, findings, ..
        } = figures(&graded);
        let text = format!("{}\n{}\n", as_text(&tables), findings.join("\n"));
        Analysis {
            accuracy: graded.iter().flat_map(Graded::accuracy).collect(),
            by_ply: graded.iter().flat_map(Graded::by_ply).collect(),
            text: Isolator::new(folder.experiment(), games).text(&text),
        }
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

struct Job {
    row: u64,
    game: usize,
    moves: String,
    opening_plies: u32,
    played: Played,
}

impl Job {
    fn of(row: &Row<'_>) -> Job {
        Job {
            row: row.number,
            game: row.game,
            moves: row.moves.to_owned(),
            opening_plies: row.opening_plies,
            played: Played {
                round: row.round,
                agents: [row.first, row.second],
                winner: row.winner,
                is_forfeit: row.is_forfeit(),
                opening: row.opening().to_owned(),
            },
        }
    }
}

/// Grades a run's moves on the threads of the current `rayon` pool, and keeps the result in its
/// folder, where [`write`](crate::write()) finds it for as long as the log stays the same. Gives
/// the tables and findings as text.
///
/// `games` and `from_plies` follow the experiment's games. A game is graded from its ply on, or with
/// `None` not at all; moves of the opening never are. `progress` is told the rows done.
pub fn analyse(
    folder: &Folder,
    games: &[GameHandle],
    from_plies: &[Option<u32>],
    progress: impl Fn(u64) + Sync,
) -> Result<String, Error> {
    keep_analysis(folder, games, from_plies, progress, None)
}

/// Does what [`analyse`] does, and writes the verdict on each graded move to `verdicts.csv` too.
pub fn analyse_moves(
    folder: &Folder,
    games: &[GameHandle],
    from_plies: &[Option<u32>],
    progress: impl Fn(u64) + Sync,
) -> Result<String, Error> {
    let verdicts = Some(VerdictLog::new(folder)?);
    keep_analysis(folder, games, from_plies, progress, verdicts)
}

fn keep_analysis(
    folder: &Folder,
    games: &[GameHandle],
    from_plies: &[Option<u32>],
    progress: impl Fn(u64) + Sync,
    mut verdicts: Option<VerdictLog<'_>>,
) -> Result<String, Error> {
    // Before the work, which may be long.
    AnalysisFile::check(folder)?;
    let mut tables = report_delivery(folder);
    CSV_FILES.into_iter().for_each(|name| tables.announce(name));
    tables.check()?;

    let mut file = grade_log(folder, games, from_plies, progress, verdicts.as_mut())?;
    file.samples = super::samples::blunders(folder, games, from_plies)?;
    let remarks = [
        file.save(folder)?,
        verdicts.map_or(Ok(None), VerdictLog::save)?,
    ];
    let remarks = remarks
        .iter()
        .flatten()
        .map(|remark| format!("\n{remark}\n"));
    Ok(Analysis::of(&file, folder, games).text + &String::from_iter(remarks))
}

fn grade_log(
    folder: &Folder,
    games: &[GameHandle],
    from_plies: &[Option<u32>],
    progress: impl Fn(u64) + Sync,
    mut verdict_log: Option<&mut VerdictLog<'_>>,
) -> Result<AnalysisFile, Error> {
    let experiment = folder.experiment();
    let entries = experiment.games().iter().zip(games).zip(from_plies);
    for ((entry, game), _) in entries.clone().filter(|(_, from_ply)| from_ply.is_some()) {
        (game.board().prepare()).map_err(Error::solving(&entry.label))?;
    }
    let counters = entries.map(|((entry, game), from_ply)| {
        let from_ply = (*from_ply)?.max(entry.openings.plies + 1);
        Some(VerdictCounter::new(
            experiment,
            Starts::new(entry, game),
            from_ply,
        ))
    });
    let mut counters: Vec<_> = counters.collect();
    let done = AtomicU64::new(0);
    let grade = |job: &Job| {
        let from_ply = from_plies[job.game].map_or(u32::MAX, |ply| ply.max(job.opening_plies + 1));
        let verdicts = review(&games[job.game], &job.moves, from_ply);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        verdicts.map_err(|source| Error::Move {
            row: job.row,
            source,
        })
    };

    let (mut log, mut digest) = (folder.checked_log(games)?, LogDigest::new(folder, games));
    loop {
        let mut batch = Vec::new();
        while batch.len() < BATCH
            && let Some(row) = log.next_row()?
        {
            digest.add(&row);
            batch.push(Job::of(&row));
        }
        if batch.is_empty() {
            break;
        }
        let graded: Vec<_> = batch.par_iter().with_max_len(1).map(grade).collect();
        for (job, verdicts) in batch.into_iter().zip(graded) {
            let verdicts = verdicts?;
            if let Some(log) = &mut verdict_log {
                log.add(job.row, job.game, &job.moves, &job.played, &verdicts);
            }
            if let Some(counter) = &mut counters[job.game] {
                counter.add(job.played, &verdicts);
            }
        }
    }
    let graded = counters
        .into_iter()
        .map(|counter| counter.map(VerdictCounter::finish));
    Ok(AnalysisFile {
        log: digest.finish(),
        games: graded.collect(),
        samples: Default::default(),
    })
}
