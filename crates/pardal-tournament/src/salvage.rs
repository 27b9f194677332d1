//! Recovers the games that follow a gap in a damaged log, so that only the gap is played again.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use pardal_core::{Error, Result};

use crate::lineup::Lineup;
use crate::referee::Referee;
use crate::{LogReader, Row};

/// Goes through the sound rows of a log that come later in the schedule than all before them.
pub(crate) struct Salvage<'a> {
    log: LogReader<'a>,
    referee: Referee<'a>,
    /// By the labels of their game and agents.
    pairings: HashMap<[&'a str; 3], usize>,
    /// The least index that the next row may have.
    next: u64,
}

impl<'a> Salvage<'a> {
    /// Passes over the first `kept` rows of the schedule.
    pub(crate) fn open(path: &Path, lineup: &'a Lineup, kept: u64) -> Result<Salvage<'a>> {
        let experiment = &lineup.experiment;
        let labels = (0..experiment.pairings().len()).map(|pairing| experiment.labels(pairing));
        Ok(Salvage {
            log: LogReader::open(path, experiment)?,
            referee: Referee::new(experiment, &lineup.games),
            pairings: labels.zip(0..).collect(),
            next: kept,
        })
    }

    /// The indices of all its rows, in order.
    pub(crate) fn indices(mut self) -> Vec<Range<u64>> {
        let mut ranges: Vec<Range<u64>> = Vec::new();
        while let Some(index) = self.advance() {
            match ranges.last_mut() {
                Some(last) if last.end == index => last.end += 1,
                _ => ranges.push(index..index + 1),
            }
        }
        ranges
    }

    /// The next row, which has this index.
    pub(crate) fn take(&mut self, index: u64) -> Result<Row<'_>> {
        match self.advance() == Some(index) {
            true => self.log.read_as(index),
            false => Err(Error::failure("the saved log changed while it was read")),
        }
    }

    fn advance(&mut self) -> Option<u64> {
        while self.log.advance().ok()? {
            if let Some(index) = self.log.index(&self.pairings)
                && index >= self.next
                && let Ok(row) = self.log.read_as(index)
                && self.referee.replay(&row).is_ok()
            {
                self.next = index + 1;
                return Some(index);
            }
        }
        None
    }
}

pub(crate) fn contains(ranges: &[Range<u64>], index: u64) -> bool {
    let next = ranges.partition_point(|range| range.end <= index);
    ranges.get(next).is_some_and(|range| range.start <= index)
}
