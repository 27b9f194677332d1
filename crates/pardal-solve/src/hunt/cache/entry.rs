//! One hunt's file in the cache, which other processes may want at the same time.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use pardal_core::Control;
use pardal_files::Lock;

use super::{folder, open_to_write, remove_locked, table_path, try_lock};
use crate::hunt::fault::Fault;
use crate::hunt::plan::Plan;
use crate::hunt::store::{Heading, Store, TableFile};
use crate::hunt::tables::POLL;

pub(in crate::hunt) struct Entry {
    heading: Heading,
    /// The folder, if it is not the cache.
    folder: Option<PathBuf>,
}

impl Entry {
    pub(in crate::hunt) fn new(plan: &Plan, label: &str, folder: Option<PathBuf>) -> Entry {
        let (digest, label) = (plan.digest(), label.to_owned());
        Entry {
            heading: Heading { digest, label },
            folder,
        }
    }

    pub(in crate::hunt) fn label(&self) -> &str {
        &self.heading.label
    }

    pub(in crate::hunt) fn path(&self) -> io::Result<PathBuf> {
        let folder = self.folder.clone().map_or_else(folder, Ok)?;
        Ok(table_path(&folder, self.heading.digest))
    }

    /// Deletes the file, whose lock the caller has.
    pub(in crate::hunt) fn remove(&self, _lock: Lock) -> io::Result<()> {
        remove_locked(&self.path()?)
    }

    /// Makes `store` what the file holds, up to any damage if it `is_damaged`. Unless that is
    /// enough, it also gives the lock for adding to it.
    pub(in crate::hunt) fn open(
        &self,
        plan: &Plan,
        store: &mut Store,
        control: &Control,
        is_damaged: bool,
        is_enough: impl Fn(&Store) -> Result<bool, Fault>,
    ) -> Result<Option<Lock>, Fault> {
        let (path, label) = (self.path()?, self.label());
        let read = |file| Store::of_file(TableFile::new(file, self.heading.clone()), plan);
        let mut is_waiting = false;
        let lock = loop {
            // Whoever has the lock may need more stages than these, so they are looked for meanwhile.
            if !is_damaged && let Ok(file) = File::open(&path) {
                *store = read(file);
                if is_enough(store)? {
                    return Ok(None);
                }
            }
            path.parent().map(fs::create_dir_all).transpose()?;
            if let Some(lock) = try_lock(&path)? {
                break lock;
            }
            control.check()?;
            if !std::mem::replace(&mut is_waiting, true) {
                control.announce(format!(
                    "Waiting for another process, which is solving {label}."
                ))?;
            }
            std::thread::sleep(POLL);
        };
        let file = open_to_write(&path)?;
        let is_foreign = file.metadata()?.len() > 0
            && Heading::read(&file).is_none_or(|heading| heading.digest != self.heading.digest);
        if is_damaged || is_foreign {
            control.say(format!(
                "The table {} is damaged or is not that of {label}, so it is built again.",
                path.display()
            ));
        }
        *store = read(file);
        if is_damaged {
            store.check(plan)?;
        }
        Ok(Some(lock))
    }
}
