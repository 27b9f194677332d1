//! Streams the rows of a log.

use std::collections::HashMap;
use std::path::Path;

use pardal_core::words::excerpt;
use pardal_core::{Ending, Error, Result, Setup, Side};
use pardal_files::CsvFile;

use super::{COLUMNS, ON_TIME, Row};
use crate::import::MAX_PLIES;
use crate::referee::Referee;
use crate::{Experiment, Shard};

const GAME: usize = 0;
const ROUND: usize = 1;
const FIRST: usize = 2;
const SECOND: usize = 3;
const WINNER: usize = 4;
const ENDING: usize = 5;
const PLIES: usize = 6;
const OPENING_PLIES: usize = 7;
const CAPTURES: usize = 8;
const MOVES: usize = 9;
const FORFEIT: usize = 10;

/// Reads `games.csv` row by row in constant memory, also after a spreadsheet has saved it.
///
/// A run's rows come in the schedule's order with no gap; any other is an error that names its line. A
/// last row that was cut short, as by a killed run, is passed over.
pub struct LogReader<'a> {
    experiment: &'a Experiment,
    file: CsvFile,
    rows: u64,
    ending: String,
    /// How many of the file's first bytes are known to be as a run wrote them.
    pub(crate) bytes_as_written: u64,
    /// Checks the rows after those.
    pub(crate) referee: Option<Referee<'a>>,
    /// In a log that has no schedule: the pairings by their labels.
    unscheduled: Option<HashMap<[&'a str; 3], usize>>,
}

impl<'a> LogReader<'a> {
    pub(crate) fn open(path: &Path, experiment: &'a Experiment) -> Result<LogReader<'a>> {
        Ok(LogReader {
            experiment,
            file: CsvFile::open(path, &COLUMNS, FORFEIT)?.growing(),
            rows: 0,
            ending: String::new(),
            bytes_as_written: 0,
            referee: None,
            unscheduled: experiment.is_imported().then(|| {
                (0..experiment.pairings().len())
                    .map(|pairing| (experiment.labels(pairing), pairing))
                    .collect()
            }),
        })
    }

    /// The next row, or `None` at the end.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        if !self.advance()? {
            return Ok(None);
        }
        self.rows += 1;
        self.read_as(self.rows - 1).map(Some)
    }

    /// Moves on to the next whole row, or returns `false` at the end.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        Ok(self.file.advance()? && (!self.file.is_cut() || self.looks_whole()))
    }

    /// Where in the schedule the present row says that it belongs. `pairings` go by their labels.
    pub(crate) fn index(&self, pairings: &HashMap<[&str; 3], usize>) -> Option<u64> {
        let pairing = pairings.get(&[GAME, FIRST, SECOND].map(|column| self.file.text(column)))?;
        let round: u32 = self.file.whole(ROUND).ok()?;
        let shard = self.experiment.shard().unwrap_or(Shard::WHOLE);
        Some(shard.rounds_before(round.into())? * pairings.len() as u64 + *pairing as u64)
    }

    /// The present row, which must be the one with this index in the schedule.
    pub(crate) fn read_as(&mut self, index: u64) -> Result<Row<'_>> {
        let is_as_written = self.file.position() <= self.bytes_as_written;
        let (file, experiment) = (&self.file, self.experiment);
        let place = match &self.unscheduled {
            None => self.scheduled(index)?,
            Some(pairings) => {
                let pairing = pairings.get(&[GAME, FIRST, SECOND].map(|column| file.text(column)));
                let pairing = pairing.ok_or_else(|| file.error("experiment.toml has no such game or agent; edit the original file, and report on that again"))?;
                Row {
                    number: index + 1,
                    round: file.whole(ROUND)?,
                    ..Row::blank(experiment, *pairing as u64)
                }
            }
        };
        let mut winners = [Some(Side::First), Some(Side::Second), None].into_iter();
        let winner = file.text(WINNER);
        let winner = winners.find(|&side| Side::winner_name(side).eq_ignore_ascii_case(winner));
        let winner = winner.ok_or_else(|| file.bad_cell(WINNER, "first, second or draw"))?;
        file.text(ENDING).clone_into(&mut self.ending);
        self.ending.make_ascii_lowercase();
        let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        if !self.ending.starts_with(char::is_alphabetic) || !self.ending.bytes().all(in_word) {
            return Err(file.bad_cell(ENDING, "a word such as no-move"));
        }
        let (plies, opening_plies) = (file.whole(PLIES)?, file.whole(OPENING_PLIES)?);
        let moves = file.text(MOVES);
        let is_cut = !file.has_all_cells()
            && Setup::split(moves).1.split_whitespace().count() < plies as usize;
        let most = if self.unscheduled.is_some() {
            MAX_PLIES as usize
        } else {
            moves.len()
        };
        if plies as usize > most || opening_plies > plies || is_cut {
            return Err(file.error("`plies`, `opening_plies` and `moves` do not agree"));
        }
        let row = Row {
            winner,
            ending: &self.ending,
            plies,
            opening_plies,
            captures: file.whole(CAPTURES)?,
            moves,
            forfeit_on_time: file.text(FORFEIT).eq_ignore_ascii_case(ON_TIME)
                && self.ending == Ending::FORFEIT.name(),
            ..place
        };
        if let (Some(referee), false) = (&mut self.referee, is_as_written) {
            referee.check(&row, file.path().parent().unwrap_or(file.path()))?;
        }
        Ok(row)
    }

    /// The row with this index in the schedule, which the present one must be.
    fn scheduled(&self, index: u64) -> Result<Row<'static>> {
        let (file, experiment) = (&self.file, self.experiment);
        let place = Row::blank(experiment, index);
        let Row { round, pairing, .. } = place;
        let labels = [GAME, FIRST, SECOND]
            .into_iter()
            .zip(experiment.labels(pairing));
        let mut labels = labels.map(|(column, label)| (file.text(column), label));
        if round > experiment.rounds()
            || file.whole::<u64>(ROUND)? != round
            || !labels.all(|(cell, label)| cell == label || cell.eq_ignore_ascii_case(label))
        {
            return Err(self.out_of_place(index, round));
        }
        Ok(place)
    }

    /// Tells a last row that only lacks its line break from one that was cut short.
    fn looks_whole(&self) -> bool {
        let file = &self.file;
        let cause = file.text(FORFEIT);
        let cause_is_cut = cause != ON_TIME && ON_TIME.starts_with(cause);
        file.has_all_cells()
            && !(file.text(ENDING) == pardal_core::Ending::FORFEIT.name() && cause_is_cut)
    }

    fn out_of_place(&self, index: u64, round: u64) -> Error {
        let rounds = self.experiment.rounds();
        if round > rounds {
            return self.file.error(format!(
                "this row comes after the last of the {rounds} rounds in experiment.toml"
            ));
        }
        let [game, round, first, second] =
            [GAME, ROUND, FIRST, SECOND].map(|column| excerpt(self.file.text(column)));
        self.file.error(format!(
            "found round {round} of `{game}`, `{first}` against `{second}`, where experiment.toml \
             has {}. Were rows sorted, removed or edited?",
            self.experiment.describe(index)
        ))
    }
}
