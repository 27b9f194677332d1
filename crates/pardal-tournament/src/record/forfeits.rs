//! `forfeits.log`: why games were forfeited.

use std::fs::{self, File};
use std::io::Write;

use pardal_core::{Error, Forfeit, Result, Side};

use super::Recorder;
use crate::folder::FORFEITS_FILE;
use crate::{Folder, Row};

/// Once the account of forfeits is this long, it has said what it can.
const MAX_FORFEITS_BYTES: u64 = 16 << 20;

impl Recorder {
    /// Keeps the account of why the game in `row` was forfeited.
    pub(crate) fn explain(&mut self, row: &Row<'_>, forfeit: &Forfeit) {
        let experiment = self.folder.experiment();
        let loser = row.winner.map_or(Side::First, Side::other);
        self.pending_forfeits += &format!(
            "In {}, `{}` ({loser}) forfeited: {}\nThe moves before: {}\n\n",
            experiment.describe(row.number - 1),
            experiment.agents()[row.agent(loser)].label,
            forfeit.reason.trim_end(),
            row.moves
        );
    }

    /// Takes over another folder's account of forfeits.
    pub(crate) fn copy_forfeits(&mut self, other: &Folder) -> Result<()> {
        let account = fs::read(other.path().join(FORFEITS_FILE)).unwrap_or_default();
        self.pending_forfeits += &String::from_utf8_lossy(&account);
        self.flush_forfeits()
    }

    pub(super) fn flush_forfeits(&mut self) -> Result<()> {
        let (account, path) = (
            std::mem::take(&mut self.pending_forfeits),
            self.folder.file(FORFEITS_FILE),
        );
        if account.is_empty()
            || path
                .metadata()
                .is_ok_and(|file| file.len() > MAX_FORFEITS_BYTES)
        {
            return Ok(());
        }
        let file = File::options().append(true).create(true).open(&path);
        file.and_then(|mut file| file.write_all(account.as_bytes()))
            .map_err(|error| Error::writing(&path, error))
    }
}
