//! Copies games that another run has already played.

use std::collections::HashMap;
use std::sync::Arc;

use pardal_core::Side;

use crate::error::{Error, Result};
use crate::lineup::Lineup;
use crate::programs::Programs;
use crate::referee::Referee;
use crate::{Experiment, Folder, LogReader, Row, Shard, Timing, Usage};

/// Which of a run's rows the other run has.
pub(crate) struct Overlap {
    ours: Experiment,
    theirs: Experiment,
    their_rows: u64,
    /// For each of our pairings, theirs that gives the same games.
    pairings: Vec<Option<usize>>,
}

impl Overlap {
    /// The round and their pairing, if they have the game of our row with this index.
    pub(crate) fn find(&self, row: u64) -> Option<(u64, usize)> {
        let (round, pairing) = self.ours.slot(row);
        let pairing = self.pairings[pairing]?;
        let earlier = self
            .theirs
            .shard()
            .unwrap_or(Shard::WHOLE)
            .rounds_before(round)?;
        let index = earlier * self.theirs.pairings().len() as u64 + pairing as u64;
        (index < self.their_rows).then_some((round, pairing))
    }
}

/// A row that outlives the reader's buffer.
#[derive(Clone)]
struct HeldRow {
    row: Row<'static>,
    ending: String,
    moves: String,
}

pub(crate) struct Donor<'a> {
    pub(crate) overlap: Arc<Overlap>,
    folder: &'a Folder,
    log: LogReader<'a>,
    pub(crate) timing: Timing,
    /// Those that we have too.
    pub(crate) programs: Programs,
    /// The latest row of each of their pairings, since our order within a round may be another.
    latest: Vec<HeldRow>,
    referee: Referee<'a>,
}

impl<'a> Donor<'a> {
    pub(crate) fn new(folder: &'a Folder, lineup: &'a Lineup) -> Result<Donor<'a>> {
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
        let known: HashMap<_, _> = definitions(theirs).into_iter().zip(0..).collect();
        let pairings = definitions(ours)
            .into_iter()
            .map(|key| known.get(&key).copied());
        let overlap = Overlap {
            ours: ours.clone(),
            theirs: theirs.clone(),
            their_rows: folder.count_rows()?,
            pairings: pairings.collect(),
        };
        let blank = HeldRow {
            row: Row {
                round: 0,
                ..Row::blank(theirs, 0)
            },
            ending: String::new(),
            moves: String::new(),
        };
        Ok(Donor {
            overlap: Arc::new(overlap),
            folder,
            log: folder.log()?,
            timing: folder.timing()?.unwrap_or_else(|| Timing::new(theirs)),
            latest: vec![blank; theirs.pairings().len()],
            programs: Programs::read(folder.path())?.common_to([ours, theirs]),
            referee: Referee::new(ours, &lineup.games),
        })
    }

    /// The game of our row with this index, which must be in the overlap and not of an earlier
    /// round than the last. Each side is charged its agent's mean cost of a move in the other run.
    pub(crate) fn copy(&mut self, index: u64) -> Result<(Row<'_>, [Usage; 2])> {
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
        Ok((ours, usage))
    }
}

/// For each pairing, what decides its games beside the seed and the round.
fn definitions(experiment: &Experiment) -> Vec<String> {
    let games: Vec<_> = experiment
        .games()
        .iter()
        .map(|game| game.definition())
        .collect();
    let agents: Vec<_> = experiment
        .agents()
        .iter()
        .map(|agent| agent.definition())
        .collect();
    let pairings = experiment.pairings().iter();
    pairings
        .map(|pairing| {
            games[pairing.game].clone() + &agents[pairing.first] + &agents[pairing.second]
        })
        .collect()
}
