//! Counts the verdicts on the games of a log.

use std::collections::BTreeSet;
use std::fmt;

use pardal_core::{Error, GameHandle, Setup, Side};
use pardal_tournament::{Folder, Row};

use super::counter::VerdictCounter;
use super::figures::{CSV_FILES, Graded, figures};
use super::record::{AnalysisFile, GamesDigest, Stored};
use super::tables::as_text;
use super::{Accuracy, PlyBlunders, SampleBlunder, Verdict};
use crate::output::Figures;
use crate::report_delivery;
use crate::run::Run;
use crate::starts::Starts;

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

/// One game of a log, to be graded.
pub struct Played {
    /// Its row, from 1.
    pub row: u64,
    /// The index of its game in the experiment.
    pub game: usize,
    /// Its round.
    pub round: u64,
    /// The agents of `first` and `second`.
    pub agents: [usize; 2],
    /// All its moves.
    pub moves: String,
    /// The first of them to grade, from 1, if any is.
    pub from_ply: Option<u32>,
    pub(super) winner: Option<Side>,
    pub(super) is_forfeit: bool,
    pub(super) opening: String,
}

impl Played {
    fn of(row: &Row<'_>, games: &[GameHandle], from_plies: &[Option<u32>]) -> Played {
        let laid = || {
            games[row.game]
                .position(Setup::split(row.moves).0)
                .map_or(0, |start| start.depth() as u32)
        };
        Played {
            row: row.number,
            game: row.game,
            round: row.round,
            agents: [row.first, row.second],
            moves: row.moves.to_owned(),
            from_ply: from_plies[row.game]
                .map(|ply| ply.saturating_sub(laid()).max(row.opening_plies + 1)),
            winner: row.winner,
            is_forfeit: row.is_forfeit(),
            opening: row.opening().to_owned(),
        }
    }
}

/// Knows what perfect play makes of games.
pub trait Grader {
    /// For each game, the verdict on each move that is to be graded.
    fn verdicts(&mut self, games: &[Played]) -> Result<Vec<Vec<Verdict>>, Error>;

    /// For each game, the blunders among those.
    fn blunders(&mut self, games: &[Played]) -> Result<Vec<Vec<SampleBlunder>>, Error>;
}

impl Analysis {
    /// Counts the verdicts of `grader`, and keeps the result in the folder, where [`write`](crate::write())
    /// finds it for as long as the log stays the same. Gives a warning too, if a file was set aside.
    ///
    /// `games` and `from_plies` follow the experiment's games. A game is graded from its ply on, or with
    /// `None` not at all; moves of the opening never are.
    pub fn keep(
        folder: &Folder,
        games: &[GameHandle],
        from_plies: &[Option<u32>],
        grader: &mut dyn Grader,
    ) -> Result<(Analysis, Option<String>), Error> {
        // Before the work, which may be long.
        AnalysisFile::check(folder)?;
        let mut tables = report_delivery(folder);
        CSV_FILES.into_iter().for_each(|name| tables.announce(name));
        tables.check()?;

        let mut file = count(folder, games, from_plies, grader)?;
        let samples = samples(folder, games, from_plies)?;
        let rows = samples.iter().map(|sample| sample.row);
        file.samples = rows.zip(grader.blunders(&samples)?).collect();
        Ok((Analysis::of(&file, folder, games), file.save(folder)?))
    }

    /// The analysis that the folder keeps, if it is of the games now in the log.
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
            text,
        }
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The graded games that the page shows.
fn samples(
    folder: &Folder,
    games: &[GameHandle],
    from_plies: &[Option<u32>],
) -> Result<Vec<Played>, Error> {
    let run = Run::read(folder, games)?;
    let records = run.games.iter().flat_map(|game| game.records());
    let mut rows = BTreeSet::from_iter(
        records
            .flat_map(|record| &record.samples)
            .map(|sample| sample.row),
    );
    let (mut log, mut samples) = (folder.log()?, Vec::new());
    while !rows.is_empty()
        && let Some(row) = log.next_row()?
    {
        if rows.remove(&row.number) && from_plies[row.game].is_some() {
            samples.push(Played::of(&row, games, from_plies));
        }
    }
    Ok(samples)
}

fn count(
    folder: &Folder,
    games: &[GameHandle],
    from_plies: &[Option<u32>],
    grader: &mut dyn Grader,
) -> Result<AnalysisFile, Error> {
    let experiment = folder.experiment();
    let entries = experiment.games().iter().zip(games).zip(from_plies);
    let mut counters = Vec::from_iter(entries.enumerate().map(
        |(index, ((entry, game), from_ply))| {
            let from_ply = (*from_ply)?.max(entry.openings.plies + 1);
            Some(VerdictCounter::new(
                experiment,
                index,
                Starts::new(entry, game),
                from_ply,
            ))
        },
    ));
    let (mut log, mut digest) = (folder.checked_log(games)?, GamesDigest::new(folder, games));
    loop {
        let mut batch = Vec::new();
        while batch.len() < BATCH
            && let Some(row) = log.next_row()?
        {
            digest.add(&row);
            batch.push(Played::of(&row, games, from_plies));
        }
        if batch.is_empty() {
            break;
        }
        for (verdicts, played) in grader.verdicts(&batch)?.into_iter().zip(batch) {
            if let Some(counter) = &mut counters[played.game] {
                counter.add(played, &verdicts);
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
