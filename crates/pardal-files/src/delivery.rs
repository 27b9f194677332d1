//! Writes a command's files into a folder, and never at the cost of a file that is not its own.
//!
//! The folder's ledger says who wrote what. All files are judged before the first is touched,
//! so a refusal changes nothing.

mod ledger;

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path};

use ledger::Ledger;
use pardal_core::words::listed;
use pardal_core::{Error, Result};

use crate::{Lock, free_saved_path, replace_file};

const LOCK_FILE: &str = ".report.lock";

/// The files that one command writes into a folder, or removes from it.
pub struct Delivery<'a> {
    folder: &'a Path,
    owner: String,
    inherits: bool,
    /// Each file's path in the folder, with `/` on any system.
    files: Vec<(String, Change)>,
    superseded: &'a [&'a str],
}

enum Change {
    Write(Vec<u8>),
    /// It will be written, with content that is not known yet.
    Announce,
    Remove,
}

/// What stands where a file is to be written or removed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occupant {
    Nothing,
    Own,
    /// What may be the owner's file, but is not as it wrote it.
    Edited,
    OtherResults,
    Foreign,
}

impl<'a> Delivery<'a> {
    /// `owner` is the same just when a command is repeated.
    pub fn new(folder: &'a Path, owner: impl Into<String>) -> Delivery<'a> {
        Delivery {
            folder,
            owner: owner.into(),
            inherits: false,
            files: Vec::new(),
            superseded: &[],
        }
    }

    /// Says that the folder is known to be the owner's. If it has no list of the owner's files yet,
    /// whatever stands under their names is then set aside, and is no reason to refuse.
    #[must_use]
    pub fn inheriting(self, inherits: bool) -> Delivery<'a> {
        Delivery { inherits, ..self }
    }

    /// Adds a file, by its path in the folder.
    pub fn write(&mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) {
        (self.files).push((name.into(), Change::Write(content.into())));
    }

    /// Whether the owner has ever written this file with this content.
    pub fn has_written(&self, name: &str, content: &[u8]) -> Result<bool> {
        Ok(Ledger::read(self.folder)?.has(&self.owner, name, content))
    }

    /// Names a file for [`check`](Self::check) before the work that fills it.
    pub fn announce(&mut self, name: impl Into<String>) {
        self.files.push((name.into(), Change::Announce));
    }

    /// Removes a file that an earlier delivery may have left, unless this one has written it.
    pub fn remove(&mut self, name: String) {
        if self.files.iter().all(|(known, _)| *known != name) {
            self.files.push((name, Change::Remove));
        }
    }

    /// [Removes](Self::remove) every file of the owner's that this delivery has not written.
    pub fn remove_the_rest(&mut self) -> Result<()> {
        let names = Ledger::read(self.folder)?.names_of(&self.owner);
        // The ledger comes with the folder, so it is not believed about any place outside it.
        let is_inside = |name: &String| {
            (Path::new(name).components()).all(|part| matches!(part, Component::Normal(_)))
        };
        (names.into_iter().filter(is_inside)).for_each(|name| self.remove(name));
        Ok(())
    }

    /// Whether the file is there already as it is to be written.
    pub fn changes_nothing_in(&self, name: &str) -> bool {
        let found = fs::read(self.folder.join(name)).ok();
        self.files.iter().any(|(own, change)| {
            own == name && matches!(change, Change::Write(new) if Some(new) == found.as_ref())
        })
    }

    /// Sets aside the owner's earlier versions of these files, which hold results of their own.
    pub fn supersede(&mut self, names: &'a [&'a str]) {
        self.superseded = names;
    }

    /// Fails if the delivery would be refused.
    pub fn check(&self) -> Result<()> {
        self.occupants(&Ledger::read(self.folder)?).map(drop)
    }

    /// Makes the folder if need be, waits for its turn, and [commits](Self::commit).
    pub fn deliver(self) -> Result<Option<String>> {
        // So that a refusal leaves not even a lock behind.
        self.check()?;
        fs::create_dir_all(self.folder).map_err(|error| Error::writing(self.folder, error))?;
        let turn = self.take_turn()?;
        self.commit(&turn)
    }

    /// Waits until nothing else is being delivered into the folder, and keeps others waiting while the
    /// result lives. A run's own lock will not do, since a run that is going may be reported on.
    pub fn take_turn(&self) -> Result<Lock> {
        let path = self.folder.join(LOCK_FILE);
        Lock::wait_for(&path).map_err(|error| Error::writing(&path, error))
    }

    /// Changes the files, each whole or not at all. Gives a warning if edited ones were set aside.
    pub fn commit(self, _turn: &Lock) -> Result<Option<String>> {
        let ledger = Ledger::read(self.folder)?;
        let occupants = self.occupants(&ledger)?;
        let written = self.files.iter().filter_map(|(name, change)| match change {
            Change::Write(content) => Some((name.as_str(), content.as_slice())),
            Change::Announce | Change::Remove => None,
        });
        // First, so that a process which dies halfway leaves no file without its owner.
        ledger.add(&self.owner, written)?;
        let mut kept = Vec::new();
        for ((name, change), occupant) in self.files.iter().zip(occupants) {
            let path = self.folder.join(name);
            let is_superseded = occupant == Occupant::Own && self.superseded.contains(&&name[..]);
            if occupant == Occupant::Edited || is_superseded {
                kept.push(
                    self.set_aside(name)
                        .map_err(|error| Error::writing(&path, error))?,
                );
            }
            match change {
                Change::Write(content) => replace(&path, content),
                Change::Remove if occupant == Occupant::Own => fs::remove_file(&path),
                Change::Remove | Change::Announce => Ok(()),
            }
            .map_err(|error| Error::writing(&path, error))?;
        }
        Ok((!kept.is_empty()).then(|| {
            format!(
                "{} in {} is kept there as {}.",
                match self.superseded {
                    [] => "What was edited or not listed",
                    _ => "The results have changed, so what was",
                },
                self.folder.display(),
                listed(kept)
            )
        }))
    }

    fn occupants(&self, ledger: &Ledger) -> Result<Vec<Occupant>> {
        let judge = |(name, change): &(String, Change)| {
            let path = self.folder.join(name);
            let occupant = self.occupant(ledger, name, change);
            let reason = match (
                occupant.map_err(|error| Error::writing(&path, error))?,
                change,
            ) {
                (Occupant::OtherResults, Change::Write(_) | Change::Announce) => {
                    "holds other results, which this command would replace. Nothing was \
                     replaced; choose another folder with `out`"
                }
                (Occupant::Foreign, Change::Write(_) | Change::Announce) => {
                    "is not a file that Pardal wrote, and this command would replace it. Nothing \
                     was replaced; move it away and repeat the command"
                }
                (occupant, _) => return Ok(occupant),
            };
            Err(Error::input(format!("{} {reason}", path.display())).field("out"))
        };
        self.files.iter().map(judge).collect()
    }

    fn occupant(&self, ledger: &Ledger, name: &str, change: &Change) -> io::Result<Occupant> {
        let path = self.folder.join(name);
        let content = match path.symlink_metadata() {
            Ok(found) if found.is_file() => fs::read(&path)?,
            Ok(_) => return Ok(Occupant::Foreign),
            // If the cause is not absence, writing will name it.
            Err(_) => return Ok(Occupant::Nothing),
        };
        let is_same = matches!(change, Change::Write(new) if *new == content);
        if is_same || ledger.has(&self.owner, name, &content) {
            return Ok(Occupant::Own);
        }
        Ok(match ledger.last_owner(name) {
            Some(owner) if owner == self.owner => Occupant::Edited,
            Some(_) => Occupant::OtherResults,
            None if self.inherits && !ledger.knows(&self.owner) => Occupant::Edited,
            None => Occupant::Foreign,
        })
    }

    /// Renames a file to the first free `NAME.saved-N`, and gives that name.
    fn set_aside(&self, name: &str) -> io::Result<String> {
        let path = self.folder.join(name);
        let free = free_saved_path(&path);
        fs::rename(path, &free)?;
        let number = free.extension().unwrap_or_default();
        Ok(format!("{name}.{}", number.display()))
    }
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    replace_file(path, |file| file.write_all(content))
}
