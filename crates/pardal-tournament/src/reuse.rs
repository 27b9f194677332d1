//! Copies games that another run has already played.

use std::collections::HashMap;

use pardal_core::{Error, Forfeit, Result, Side};

use crate::folder::{FORFEITS_FILE, LOG_FILE};
use crate::lineup::Lineup;
use crate::referee::Referee;
use crate::{Experiment, Folder, LogReader, Row, Shard, Timing, Usage};

/// Which of a run's rows the other run has.
#[derive(Clone)]
pub(crate) struct Overlap {
    ours: Experiment,
    theirs: Experiment,
    their_rows: u64,
    /// For each of our pairings, theirs that gives the same games; and the other way round.
    pairings: [Vec<Option<usize>>; 2],
}

impl Overlap {
    pub(crate) fn new(ours: &Experiment, theirs: &Experiment, their_rows: u64) -> Overlap {
        let places = |[from, to]: [&Experiment; 2]| {
            let known: HashMap<_, _> = definitions(to).into_iter().zip(0..).collect();
            Vec::from_iter(definitions(from).iter().map(|key| known.get(key).copied()))
        };
        Overlap {
            pairings: [[ours, theirs], [theirs, ours]].map(places),
            ours: ours.clone(),
            theirs: theirs.clone(),
            their_rows,
        }
    }

    /// The round and their pairing, if they have the game of our row with this index.
    pub(crate) fn find(&self, row: u64) -> Option<(u64, usize)> {
        let (round, pairing) = self.ours.slot(row);
        let pairing = self.pairings[0][pairing]?;
        (row_index(&self.theirs, round, pairing)? < self.their_rows).then_some((round, pairing))
    }

    /// The index of our row that has the game of one of theirs.
    pub(crate) fn our_index(&self, row: &Row<'_>) -> Option<u64> {
        let index = row_index(&self.ours, row.round, self.pairings[1][row.pairing]?);
        index.filter(|&index| index < self.ours.rows())
    }

    /// Leaves out the games of the [member](crate::AgentEntry::members) with this name, or those of the
    /// game with this spec.
    pub(crate) fn leave_out(&mut self, name: &String) {
        let mut places = self.ours.places();
        places.retain(|&(game, agent)| {
            self.ours.agent_in(game, agent).members().contains(name)
                || self.ours.games[game].spec.to_string() == *name
        });
        for (pairing, theirs) in self.ours.pairings().iter().zip(&mut self.pairings[0]) {
            let has_it = |agent| places.contains(&(pairing.game, agent));
            theirs.take_if(|_| has_it(pairing.first) || has_it(pairing.second));
        }
    }
}

fn row_index(experiment: &Experiment, round: u64, pairing: usize) -> Option<u64> {
    let shard = experiment.shard().unwrap_or(Shard::WHOLE);
    Some(shard.rounds_before(round)? * experiment.pairings().len() as u64 + pairing as u64)
}

/// A row that outlives the reader's buffer.
#[derive(Clone)]
struct HeldRow {
    row: Row<'static>,
    ending: String,
    moves: String,
}

pub(crate) struct Donor<'a> {
    pub(crate) overlap: Overlap,
    pub(crate) folder: &'a Folder,
    log: LogReader<'a>,
    pub(crate) timing: Timing,
    /// Whether a game has been copied.
    pub(crate) has_given: bool,
    /// The latest row of each of their pairings, since our order within a round may be another.
    latest: Vec<HeldRow>,
    referee: Referee<'a>,
    /// What stands for the account of a forfeit.
    referral: Forfeit,
}

impl<'a> Donor<'a> {
    /// Another run, which must be sound.
    pub(crate) fn other(folder: &'a Folder, lineup: &'a Lineup) -> Result<Donor<'a>> {
        let (ours, theirs) = (&lineup.experiment, folder.experiment());
        let refuse = |reason: &str| {
            Error::input(format!(
                "cannot reuse {}: it {reason}",
                folder.path().display()
            ))
        };
        if let Some(reason) = folder.alteration() {
            return Err(refuse(reason));
        }
        if ours.seed() != theirs.seed() {
            let (ours, theirs) = (ours.seed(), theirs.seed());
            return Err(refuse(&format!(
                "was played with the seed {theirs}, not {ours}"
            )));
        }
        Donor::new(folder, lineup, folder.count_rows()?)
    }

    /// A log of our own that was set aside, as far as it is sound.
    pub(crate) fn own(folder: &'a Folder, lineup: &'a Lineup) -> Result<Donor<'a>> {
        let (mut log, mut rows) = (folder.checked_log(&lineup.games)?, 0);
        while let Ok(Some(row)) = log.next_row() {
            rows = row.number;
        }
        Donor::new(folder, lineup, rows)
    }

    fn new(folder: &'a Folder, lineup: &'a Lineup, rows: u64) -> Result<Donor<'a>> {
        let (ours, theirs) = (&lineup.experiment, folder.experiment());
        let blank = HeldRow {
            row: Row {
                round: 0,
                ..Row::blank(theirs, 0)
            },
            ending: String::new(),
            moves: String::new(),
        };
        Ok(Donor {
            overlap: Overlap::new(ours, theirs, rows),
            folder,
            log: folder.log()?,
            timing: folder.timing()?.unwrap_or_else(|| Timing::new(theirs)),
            latest: vec![blank; theirs.pairings().len()],
            has_given: false,
            referral: Forfeit::new(format!(
                "the game was copied from {}, and {} says why",
                folder.file(LOG_FILE).display(),
                folder.file(FORFEITS_FILE).display()
            )),
            referee: Referee::new(ours, &lineup.games),
        })
    }

    /// Whether its log was once our own.
    pub(crate) fn is_own(&self) -> bool {
        !self.folder.suffix.is_empty()
    }

    /// The game of our row with this index, which must be in the overlap and not of an earlier
    /// round than the last. Each side is charged its agent's mean cost of a move in the other run.
    pub(crate) fn copy(&mut self, index: u64) -> Result<(Row<'_>, [Usage; 2], Option<&Forfeit>)> {
        let path = self.folder.path();
        let changed = || Error::reading(path, "its log changed while it was being read");
        let (round, pairing) = self.overlap.find(index).ok_or_else(changed)?;
        while self.latest[pairing].row.round != round {
            let row = self.log.next_row()?.ok_or_else(changed)?;
            let held = &mut self.latest[row.pairing];
            row.ending.clone_into(&mut held.ending);
            row.moves.clone_into(&mut held.moves);
            held.row = Row {
                ending: "",
                moves: "",
                ..row
            };
        }
        let held = &self.latest[pairing];
        let theirs = Row {
            ending: &held.ending,
            moves: &held.moves,
            ..held.row
        };
        let ours = theirs.moved(&self.overlap.ours, index);
        let chosen = self.referee.replay(&ours).map_err(|reason| {
            let (number, path) = (theirs.number, path.display());
            Error::input(format!("cannot reuse row {number} of {path}: {reason}"))
        })?;
        let usage = Side::BOTH.map(|side| {
            let all = self.timing.get(theirs.game, theirs.agent(side), side);
            all.share(chosen[side.index()])
        });
        Ok((ours, usage, ours.is_forfeit().then_some(&self.referral)))
    }
}

/// For each pairing, what decides its games beside the seed and the round.
fn definitions(experiment: &Experiment) -> Vec<String> {
    let games: Vec<_> = experiment
        .games()
        .iter()
        .map(|game| game.definition())
        .collect();
    let places = experiment.places().into_iter();
    let agents: HashMap<_, _> = places
        .map(|(game, agent)| ((game, agent), experiment.agent_in(game, agent).definition()))
        .collect();
    let pairings = experiment.pairings().iter();
    pairings
        .map(|pairing| {
            let agent = |agent| &agents[&(pairing.game, agent)];
            games[pairing.game].clone() + agent(pairing.first) + agent(pairing.second)
        })
        .collect()
}
