//! Grades the games of a log.

use std::sync::atomic::{AtomicU64, Ordering};

use pardal_core::{Ending, GameHandle};
use pardal_tournament::{Folder, GameEntry, Row};
use rayon::prelude::*;

use super::counter::{Played, VerdictCounter};
use super::figures::figures;
use super::lines::as_text;
use super::record::{Analysis, LogDigest};
use super::review;
use crate::Error;

/// How many rows are held in memory, and shared out among the threads, at a time.
const BATCH: usize = 4096;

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
                is_forfeit: row.ending == Ending::FORFEIT.name(),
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
pub fn analyse<'a>(
    folder: &'a Folder,
    games: &[GameHandle],
    from_plies: &[Option<u32>],
    progress: impl Fn(u64) + Sync,
) -> Result<String, Error> {
    let experiment = folder.experiment();
    let counter = |(GameEntry { openings, .. }, from_ply): (&'a GameEntry, &Option<u32>)| {
        from_ply.map(|ply| {
            VerdictCounter::new(
                openings,
                experiment.agents().len(),
                ply.max(openings.plies + 1),
            )
        })
    };
    let mut counters: Vec<_> = experiment
        .games()
        .iter()
        .zip(from_plies)
        .map(counter)
        .collect();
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

    let (mut log, mut digest) = (folder.log()?, LogDigest::new(folder, games));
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
            if let Some(counter) = &mut counters[job.game] {
                counter.add(job.played, &verdicts);
            }
        }
    }
    let graded = counters
        .into_iter()
        .map(|counter| counter.map(VerdictCounter::finish));
    let analysis = Analysis {
        log: digest.finish(),
        games: graded.collect(),
    };
    analysis.save(folder)?;
    let (figures, _) = figures(&analysis, experiment, games);
    Ok(format!(
        "{}\n{}\n",
        as_text(&figures.tables),
        figures.findings.join("\n")
    ))
}
