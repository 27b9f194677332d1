//! One go at a tournament: takes each game from where it is to be had, and records it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use pardal_core::Forfeit;

use crate::engine::{Engine, Skip};
use crate::error::{Error, Result};
use crate::folder::MOVES_FILE;
use crate::machines::Machines;
use crate::record::Recorder;
use crate::referee::Referee;
use crate::reuse::Donor;
use crate::salvage::{self, Salvage};
use crate::{GameCounts, Row, Tournament, Usage, Watcher};

pub(crate) struct Session<'a> {
    tournament: &'a Tournament,
    watcher: &'a mut dyn Watcher,
    donor: Option<Donor<'a>>,
    /// The rows that a damaged log still has, with their indices.
    salvage: Option<(Salvage<'a>, Vec<Range<u64>>)>,
    pub(crate) counts: GameCounts,
    /// The number of rows with which the run ends.
    end: u64,
}

impl<'a> Session<'a> {
    pub(crate) fn new(tournament: &'a Tournament, watcher: &'a mut dyn Watcher) -> Result<Self> {
        let donor = tournament.donor.as_ref();
        let donor = donor.map(|folder| Donor::new(folder, &tournament.lineup));
        Ok(Session {
            tournament,
            watcher,
            donor: donor.transpose()?,
            salvage: None,
            counts: GameCounts::default(),
            end: tournament.experiment().rows(),
        })
    }

    /// Takes the folder at `path`, with the games that it holds.
    pub(crate) fn resume(&mut self, path: &Path) -> Result<Recorder> {
        let lineup = &*self.tournament.lineup;
        let mut referee = Referee::new(&lineup.experiment, &lineup.games);
        let (experiment, logs_moves) = (&lineup.experiment, self.tournament.logs_moves);
        let recorder = Recorder::open(path, experiment, logs_moves, &mut |row, is_as_written| {
            if !is_as_written {
                referee.check(row, path)?;
            }
            self.counts.kept += 1;
            self.see(row);
            match self.counts.kept.is_multiple_of(1024) && self.watcher.interrupted() {
                true => Err(Error::interrupted("nothing was changed")),
                false => Ok(()),
            }
        })?;
        if let Some(damaged) = &recorder.damaged_log {
            let open = || Salvage::open(damaged, lineup, recorder.rows);
            self.salvage = Some((open()?, open()?.indices()));
        }
        if recorder.rows < self.end {
            let mut earlier = recorder.programs.clone();
            if let Some(donor) = &self.donor {
                earlier.add_all(&donor.programs);
            }
            for change in self.tournament.programs.changes_since(&earlier) {
                let warning = format!("{change}, and its old games will count with its new ones");
                self.watcher.warning(&warning);
            }
        }
        Ok(recorder)
    }

    fn see(&mut self, row: &Row<'_>) {
        self.counts.count_forfeit(row);
        let per_round = self.tournament.experiment().pairings().len() as u64;
        if row.number <= self.end && self.watcher.enough(row) {
            self.end = row.number.next_multiple_of(per_round);
        }
    }

    pub(crate) fn play(&mut self, mut recorder: Option<&mut Recorder>) -> Result<()> {
        let (tournament, experiment) = (self.tournament, self.tournament.experiment());
        // A folder that holds more than the watcher wanted still ends on a whole round.
        let per_round = experiment.pairings().len() as u64;
        self.end = self.end.max(self.counts.kept.next_multiple_of(per_round));
        let rows = self.counts.kept..self.end;
        let (lineup, threads) = (&tournament.lineup, tournament.threads);
        let logs_moves = recorder.as_deref().is_some_and(Recorder::logs_moves);
        let mut engine = Engine::start(lineup, rows, threads, self.skip(), logs_moves)?;
        let (mut donor, mut salvage) = (self.donor.take(), self.salvage.take());
        let referral = tournament.donor.as_ref().map(|folder| {
            let path = folder.path().display();
            Forfeit::new(format!("the game was copied from {path}, which says why"))
        });
        while let Some(batches) = engine.poll(self.watcher)? {
            for (index, played) in batches.iter().flat_map(|batch| batch.games(experiment)) {
                let (row, usage, forfeit) = match (played, &mut salvage, &mut donor) {
                    (Some(played), _, _) => {
                        if let Some(recorder) = &mut recorder {
                            if self.counts.played == 0 {
                                recorder.credit(&Machines::this_one(), &tournament.programs)?;
                            }
                            recorder.add_thoughts(&played.row, played.thoughts);
                        }
                        self.counts.played += 1;
                        (played.row, played.usage, played.forfeit)
                    }
                    (None, Some((log, rows)), _) if salvage::contains(rows, index) => {
                        self.counts.kept += 1;
                        // Its timing and any forfeit were recorded when it was played.
                        (log.take(index)?, [Usage::default(); 2], None)
                    }
                    (None, _, donor) => {
                        let donor = donor.as_mut().expect("no other rows are skipped");
                        if let (0, Some(recorder)) = (self.counts.copied, &mut recorder) {
                            if logs_moves {
                                let warning =
                                    format!("{MOVES_FILE} will lack the games that are reused");
                                self.watcher.warning(&warning);
                            }
                            recorder.credit(&donor.timing.machines, &donor.programs)?;
                        }
                        self.counts.copied += 1;
                        let (row, usage) = donor.copy(index)?;
                        (row, usage, referral.as_ref().filter(|_| row.is_forfeit()))
                    }
                };
                if let Some(recorder) = &mut recorder {
                    forfeit.inspect(|forfeit| recorder.explain(&row, forfeit));
                    recorder.add(&row, usage)?;
                }
                self.see(&row);
                if row.number == self.end {
                    return Ok(());
                }
            }
            if let Some(recorder) = &mut recorder {
                recorder.flush_if_due()?;
                recorder.tell(self.watcher);
            }
        }
        Ok(())
    }

    fn skip(&self) -> Box<Skip> {
        let overlap = self.donor.as_ref().map(|donor| Arc::clone(&donor.overlap));
        let salvaged = self.salvage.as_ref().map(|(_, rows)| rows.clone());
        Box::new(move |row| {
            (overlap.as_ref()).is_some_and(|overlap| overlap.find(row).is_some())
                || (salvaged.as_ref()).is_some_and(|rows| salvage::contains(rows, row))
        })
    }
}
