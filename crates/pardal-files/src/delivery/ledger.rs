//! The list of the files that commands have written into a folder.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use pardal_core::{Error, Result};
use sha2::{Digest, Sha256};

const FILE: &str = ".pardal-files";

/// A line `OWNER NAME SHA-256` for each version of each file. Lines are only ever added, so a
/// version stays known whenever a process dies.
pub(super) struct Ledger {
    path: PathBuf,
    is_cut_short: bool,
    lines: HashSet<[String; 3]>,
    last_owners: HashMap<String, String>,
}

impl Ledger {
    pub fn read(folder: &Path) -> Result<Ledger> {
        let path = folder.join(FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| Error::writing(&path, error))?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let words = |line: &str| Vec::from_iter(line.split(' ').map(str::to_owned));
        let lines: Vec<[String; 3]> = (text.lines())
            .filter_map(|line| words(line).try_into().ok())
            .collect();
        Ok(Ledger {
            path,
            is_cut_short: !text.is_empty() && !text.ends_with('\n'),
            last_owners: (lines.iter().cloned())
                .map(|[owner, name, _]| (name, owner))
                .collect(),
            lines: lines.into_iter().collect(),
        })
    }

    /// Whether `owner` has ever written this file with this content.
    pub fn has(&self, owner: &str, name: &str, content: &[u8]) -> bool {
        self.lines.contains(&line(owner, name, content))
    }

    pub fn last_owner(&self, name: &str) -> Option<&str> {
        self.last_owners.get(name).map(String::as_str)
    }

    /// The files that `owner` was the last to write, in order.
    pub fn names_of(&self, owner: &str) -> BTreeSet<String> {
        let own = self.last_owners.iter().filter(|(_, last)| *last == owner);
        own.map(|(name, _)| name.clone()).collect()
    }

    pub fn knows(&self, owner: &str) -> bool {
        self.last_owners.values().any(|known| known == owner)
    }

    pub fn add<'a>(
        self,
        owner: &str,
        files: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<()> {
        let mut text = String::from(if self.is_cut_short { "\n" } else { "" });
        for (name, content) in files {
            let line = line(owner, name, content);
            if !self.lines.contains(&line) || self.last_owner(name) != Some(owner) {
                text += &(line.join(" ") + "\n");
            }
        }
        (File::options().append(true).create(true).open(&self.path))
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| Error::writing(&self.path, error))
    }
}

fn line(owner: &str, name: &str, content: &[u8]) -> [String; 3] {
    let digest = hex::encode(Sha256::digest(content));
    [owner.to_owned(), name.to_owned(), digest]
}
