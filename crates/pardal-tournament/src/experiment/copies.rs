//! The copies that a run's folder keeps of the files that its specs name.

use std::fs;
use std::io::Write;
use std::path::Path;

use pardal_core::{Error, Result, Spec};
use pardal_files::{back_up, replace_file};
use sha2::{Digest, Sha256};

use super::{AgentEntry, Contestant, Experiment};
use crate::folder::FILES_FOLDER;
use crate::spec_file;

impl Experiment {
    /// Copies each file that a spec names to where [`to_portable_toml`](Experiment::to_portable_toml)
    /// says that it is, as seen from `folder`. It writes the bytes that the experiment was read with.
    pub fn copy_files(&self, folder: &Path) -> Result<()> {
        for spec in self.specs() {
            let Some(bytes) = pardal_files::load_spec(spec)?.content().cloned() else {
                continue;
            };
            let path = folder.join(copy_name(spec, &bytes));
            match fs::read(&path) {
                Ok(kept) if *kept == *bytes => continue,
                Ok(_) => drop(back_up(&path)?),
                Err(_) => {}
            }
            let write =
                |file: &mut fs::File| file.write_all(&bytes).and_then(|()| file.sync_data());
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| replace_file(&path, write))
                .map_err(|error| Error::writing(&path, error))?;
        }
        Ok(())
    }

    /// Whether any of its specs is the path of a file.
    pub fn has_files(&self) -> bool {
        self.specs().any(|spec| spec.file().is_some())
    }

    fn specs(&self) -> impl Iterator<Item = &Spec> {
        let seats = self
            .agents
            .iter()
            .flat_map(AgentEntry::forms)
            .flat_map(|agent| &agent.seats);
        let agents = seats.filter_map(|seat| match seat {
            Contestant::Spec(spec) => Some(spec),
            Contestant::Program(_) => None,
        });
        self.games.iter().map(|game| &game.spec).chain(agents)
    }
}

/// The text of a spec in a run's folder.
pub(super) fn portable(spec: &Spec) -> String {
    match spec.content() {
        Some(bytes) => spec.with_name(&copy_name(spec, bytes)).to_string(),
        None => spec_file::absolute(spec),
    }
}

/// A folder for each content keeps apart files of one name, and lets each keep that name.
fn copy_name(spec: &Spec, bytes: &[u8]) -> String {
    let digest = hex::encode(&Sha256::digest(bytes)[..6]);
    let name = Path::new(spec.name()).file_name().unwrap_or_default();
    format!("{FILES_FOLDER}/{digest}/{}", name.display())
}
