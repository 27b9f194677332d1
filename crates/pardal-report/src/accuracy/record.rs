//! `analysis.json`: what grading a run found, so that a report needs to solve nothing.

use std::collections::BTreeMap;
use std::fs;

use pardal_core::{Error, GameHandle, Side};
use pardal_files::Delivery;
use pardal_tournament::{Folder, Row};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::by_ply::{Limits, PlyCounts};
use super::{Rate, SampleBlunder};
use crate::starts::Starts;
use crate::twins::Twins;

const FILE: &str = "analysis.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct AnalysisFile {
    /// The [`GamesDigest`] of the games that were graded.
    pub log: String,
    /// In the experiment's order; `None` for a game that is not solved.
    pub games: Vec<Option<GameAnalysis>>,
    /// The blunders of each sample game of the page that was graded, by row.
    #[serde(default)]
    pub samples: BTreeMap<u64, Vec<SampleBlunder>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct GameAnalysis {
    pub from_ply: u32,
    /// In the experiment's order.
    pub agents: Vec<AgentAnalysis>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct AgentAnalysis {
    /// In the order of [`SIDES`](crate::results::SIDES).
    pub sides: [SideAnalysis; 3],
    /// For each side, as are the limits.
    pub plies: [PlyCounts; 2],
    #[serde(default)]
    pub ply_limits: [Limits; 2],
    #[serde(default)]
    pub pool_limits: [Limits; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SideAnalysis {
    pub games: u64,
    /// Blunders out of decisions.
    pub blunders: Rate,
    /// Games won out of those in which the agent held a won position.
    pub conversions: Rate,
}

/// What a folder holds.
pub(super) enum Stored {
    Absent,
    /// Damaged, or made from other games than the log now has.
    Stale,
    Current(AnalysisFile),
}

impl AnalysisFile {
    /// Fails if [`save`](Self::save) would be refused.
    pub fn check(folder: &Folder) -> Result<(), Error> {
        let mut delivery = delivery(folder);
        delivery.announce(FILE);
        delivery.check()
    }

    /// Gives a warning if an edited file was set aside.
    pub fn save(&self, folder: &Folder) -> Result<Option<String>, Error> {
        let json = serde_json::to_string(self).expect("an analysis is plain data");
        let mut delivery = delivery(folder);
        delivery.write(FILE, json + "\n");
        delivery.deliver()
    }

    pub fn exists(folder: &Folder) -> bool {
        folder.path().join(FILE).exists()
    }

    pub fn load(folder: &Folder, games: &[GameHandle]) -> Result<Stored, Error> {
        if !AnalysisFile::exists(folder) {
            return Ok(Stored::Absent);
        }
        let read = fs::read(folder.path().join(FILE))
            .ok()
            .and_then(|json| serde_json::from_slice::<AnalysisFile>(&json).ok());
        let Some(analysis) = read else {
            return Ok(Stored::Stale);
        };
        let (mut log, mut digest) = (folder.log()?, GamesDigest::new(folder, games));
        while let Some(row) = log.next_row()? {
            digest.add(&row);
        }
        Ok(if digest.finish() == analysis.log {
            Stored::Current(analysis)
        } else {
            Stored::Stale
        })
    }
}

fn delivery(folder: &Folder) -> Delivery<'_> {
    Delivery::new(folder.path(), "analysis").inheriting(true)
}

/// A digest of all that an analysis depends on. It is taken from the rows, not the bytes, so that a
/// log which a spreadsheet has saved again keeps its analysis.
pub(super) struct GamesDigest(Sha256);

impl GamesDigest {
    pub fn new(folder: &Folder, games: &[GameHandle]) -> GamesDigest {
        let agents = folder
            .experiment()
            .agents()
            .iter()
            .map(|agent| agent.label.as_str());
        let names: Vec<&str> = games
            .iter()
            .map(GameHandle::identity)
            .chain(agents)
            .collect();
        let mut digest = Sha256::new_with_prefix(names.join("\n"));
        // An older analysis took twins and transposed openings as independent, and must not fit.
        let mut entries = folder.experiment().games().iter().zip(games);
        if (0..games.len()).any(|game| !Twins::of(folder.experiment(), game).groups().is_empty())
            || entries.any(|(entry, game)| Starts::new(entry, game).has_transpositions())
        {
            digest.update("copies count once");
        }
        GamesDigest(digest)
    }

    pub fn add(&mut self, row: &Row<'_>) {
        for number in [row.game, row.first, row.second, row.opening_plies as usize] {
            self.0.update((number as u64).to_le_bytes());
        }
        for text in [Side::winner_name(row.winner), row.ending, row.moves] {
            self.0.update(text);
            self.0.update("\n");
        }
    }

    pub fn finish(self) -> String {
        hex::encode(self.0.finalize())
    }
}
