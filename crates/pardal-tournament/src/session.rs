//! One go at a tournament: takes each game from where it is to be had, and records it.

use std::ops::Range;
use std::time::{Duration, Instant};

use pardal_core::{Control, Error, Result, Task};

use crate::engine::{Engine, Skip};
use crate::folder::MOVES_FILE;
use crate::machines::Machines;
use crate::record::{Claim, Recorder, survey};
use crate::referee::Referee;
use crate::reuse::Donor;
use crate::salvage::{self, Salvage};
use crate::sprt::Sequence;
use crate::versions::{Change, Versions};
use crate::{Folder, GameCounts, Row, Tournament, Usage, renewal};

pub(crate) struct Session<'a> {
    tournament: &'a Tournament,
    control: &'a Control,
    task: Task,
    /// In a sequential test, it may end the run early.
    judge: Option<&'a mut Sequence>,
    donors: Vec<Donor<'a>>,
    /// The rows that a damaged log still has, with their indices.
    salvage: Option<(Salvage<'a>, Vec<Range<u64>>)>,
    pub(crate) counts: GameCounts,
    /// The number of rows with which the run ends.
    end: u64,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        tournament: &'a Tournament,
        judge: Option<&'a mut Sequence>,
        control: &'a Control,
    ) -> Result<Self> {
        let donors = tournament.donor.iter();
        let donors = donors.map(|folder| Donor::other(folder, &tournament.lineup));
        Ok(Session {
            tournament,
            control,
            task: control.count("games", tournament.experiment().rows()),
            judge,
            donors: donors.collect::<Result<_>>()?,
            salvage: None,
            counts: GameCounts::default(),
            end: tournament.experiment().rows(),
        })
    }

    /// Sets the folder's log aside if an agent has changed since, and gives the agents' versions.
    pub(crate) fn check_agents(&mut self, earlier: Option<&Folder>) -> Result<Versions> {
        let mut versions = self.tournament.versions.clone();
        let Some(folder) = earlier else {
            return Ok(versions);
        };
        let changes = self.changes(&mut versions, folder, (0, true))?;
        if !changes.is_empty() {
            // What would refuse the folder must do so while it is as it was.
            survey(earlier, self.tournament.experiment(), &mut |_, _| Ok(()))?;
            let saved = renewal::set_aside(folder)?;
            let outcome = format!(
                "Its games are played anew, and the old log is kept as {}",
                saved.display()
            );
            self.announce(&changes, folder, &outcome);
        }
        Ok(versions)
    }

    /// The changed agents whose games in `source` are not to count.
    fn changes(
        &mut self,
        versions: &mut Versions,
        source: &Folder,
        rows: (u64, bool),
    ) -> Result<Vec<Change>> {
        let mut changes = versions.changes(&self.tournament.lineup, source, rows, self.control)?;
        if self.tournament.keeps_games {
            (changes.drain(..)).for_each(|change| versions.keep(&change.name, change.rows));
        }
        Ok(changes)
    }

    fn announce(&mut self, changes: &[Change], source: &Folder, outcome: &str) {
        for Change { name, evidence, .. } in changes {
            self.control.warn(format!(
                "`{}` has changed since it played in {}: {evidence}. {outcome}",
                self.tournament.experiment().label_of(name),
                source.path().display()
            ));
        }
    }

    /// Takes the folder with the games that it holds, also in the logs that were `set_aside`.
    pub(crate) fn resume(
        &mut self,
        claim: Claim,
        versions: Versions,
        set_aside: &'a [Folder],
    ) -> Result<Recorder> {
        let (lineup, path) = (&*self.tournament.lineup, claim.folder.path().to_owned());
        let mut referee = Referee::new(&lineup.experiment, &lineup.games);
        let mut recorder = Recorder::open(claim, versions, &mut |row, is_as_written| {
            if !is_as_written {
                referee.check(row, &path)?;
            }
            self.counts.kept += 1;
            self.see(row);
            match self.counts.kept.is_multiple_of(1024) && self.control.is_stopped() {
                true => Err(Error::stopped("nothing was changed")),
                false => Ok(()),
            }
        })?;
        if let Some(damaged) = &recorder.damaged_log {
            let open = || Salvage::open(damaged, lineup, recorder.rows);
            self.salvage = Some((open()?, open()?.indices()));
        }
        for folder in set_aside {
            self.donors.insert(0, Donor::own(folder, lineup)?);
        }
        self.check_donors(&mut recorder.versions)?;
        recorder.save_versions()?;
        Ok(recorder)
    }

    /// Takes from the donors no game of an agent that has changed.
    pub(crate) fn check_donors(&mut self, versions: &mut Versions) -> Result<()> {
        for mut donor in std::mem::take(&mut self.donors) {
            let rows = (self.counts.kept, donor.is_own());
            let changes = self.changes(versions, donor.folder, rows)?;
            if !donor.is_own() {
                self.announce(&changes, donor.folder, "Its games are played anew");
            }
            (changes.iter()).for_each(|change| donor.overlap.leave_out(&change.name));
            self.donors.push(donor);
        }
        Ok(())
    }

    /// Notes what the agents wrote to as they played, so that no later run takes it for a change.
    pub(crate) fn note_scratch(&self, recorder: &mut Recorder) -> Result<()> {
        let lineup = &self.tournament.lineup;
        for member in lineup.members() {
            member.rest();
        }
        let later = Versions::of_programs(&lineup.experiment).with_agents(lineup);
        recorder.versions.note_scratch(&later);
        recorder.save_versions()
    }

    fn see(&mut self, row: &Row<'_>) {
        self.counts.count_forfeit(row);
        let per_round = self.tournament.experiment().pairings().len() as u64;
        let lineup = &self.tournament.lineup;
        if row.number <= self.end
            && (self.judge.as_mut()).is_some_and(|judge| judge.is_decided_by(row, lineup))
        {
            self.end = row.number.next_multiple_of(per_round);
        }
    }

    pub(crate) fn play(&mut self, mut recorder: Option<&mut Recorder>) -> Result<()> {
        let (tournament, experiment) = (self.tournament, self.tournament.experiment());
        // A folder that holds more than a test needed still ends on a whole round.
        let per_round = experiment.pairings().len() as u64;
        self.end = self.end.max(self.counts.kept.next_multiple_of(per_round));
        let rows = self.counts.kept..self.end;
        let lineup = &tournament.lineup;
        let logs_moves = recorder.as_deref().is_some_and(Recorder::logs_moves);
        let mut engine = Engine::start(lineup, rows, self.control, self.skip(), logs_moves)?;
        let (mut donors, mut salvage) = (std::mem::take(&mut self.donors), self.salvage.take());
        let (started, mut next_look) = (Instant::now(), Duration::ZERO);
        while let Some(batches) = engine.poll(
            &self.task,
            self.judge
                .as_deref()
                .map(Sequence::note)
                .unwrap_or_default(),
        )? {
            for (index, played) in batches.iter().flat_map(|batch| batch.games(experiment)) {
                let (row, usage, forfeit) = match (played, &mut salvage) {
                    (Some(played), _) => {
                        if let Some(recorder) = &mut recorder {
                            if self.counts.played == 0 {
                                recorder.timing.machines.add_all(&Machines::this_one());
                            }
                            recorder.add_thoughts(&played.row, played.thoughts);
                        }
                        self.counts.played += 1;
                        (played.row, played.usage, played.forfeit)
                    }
                    (None, Some((log, rows))) if salvage::contains(rows, index) => {
                        self.counts.kept += 1;
                        // Its timing and any forfeit were recorded when it was played.
                        (log.take(index)?, [Usage::default(); 2], None)
                    }
                    (None, _) => {
                        let has_it = |donor: &&mut Donor| donor.overlap.find(index).is_some();
                        let donor = donors.iter_mut().find(has_it);
                        let donor = donor.expect("no other rows are skipped");
                        self.credit(donor, recorder.as_deref_mut());
                        donor.copy(index)?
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
                // A run that is killed has no end at which to see what its programs write to.
                if self.counts.played > 0 && started.elapsed() >= next_look {
                    (recorder.versions).note_scratch(&Versions::of_programs(experiment));
                    recorder.save_versions()?;
                    next_look = 4 * started.elapsed();
                }
                recorder.flush_if_due()?;
                recorder.tell(self.control);
            }
        }
        Ok(())
    }

    /// Counts a game that `donor` gives.
    fn credit(&mut self, donor: &mut Donor<'_>, recorder: Option<&mut Recorder>) {
        match donor.is_own() {
            true => self.counts.kept += 1,
            false => self.counts.copied += 1,
        }
        if let (false, Some(recorder)) = (std::mem::replace(&mut donor.has_given, true), recorder) {
            if recorder.logs_moves() {
                self.control
                    .warn(format!("{MOVES_FILE} will lack the games that are reused"));
            }
            recorder.timing.machines.add_all(&donor.timing.machines);
        }
    }

    fn skip(&self) -> Box<Skip> {
        let overlaps = Vec::from_iter(self.donors.iter().map(|donor| donor.overlap.clone()));
        let salvaged = self.salvage.as_ref().map(|(_, rows)| rows.clone());
        Box::new(move |row| {
            overlaps.iter().any(|overlap| overlap.find(row).is_some())
                || (salvaged.as_ref()).is_some_and(|rows| salvage::contains(rows, row))
        })
    }
}
