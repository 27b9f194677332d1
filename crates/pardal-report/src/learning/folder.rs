//! The files of a training.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use pardal_tournament::Lock;
use sha2::{Digest, Sha256};

use super::charts::{NAMES, charts};
use super::{Milestone, to_csv};
use crate::Error;
use crate::delivery::Delivery;
use crate::output::{Figures, figure_files};

pub(super) const NETWORK: &str = pardal_tournament::internal::USUAL_NETWORK;
const CHECKPOINT: &str = "checkpoint.safetensors";
const PROGRESS: &str = "progress.csv";
const LOCK: &str = ".train.lock";
const LEDGER: &str = ".pardal-files";

/// The folder of a training, which no other process trains in while this lives.
pub struct TrainingFolder {
    path: PathBuf,
    _lock: Lock,
}

impl TrainingFolder {
    /// Takes the folder, and gives its checkpoint if it has one. It refuses a folder in which a
    /// training would replace anything but its own earlier state, or whose checkpoint is damaged.
    pub fn open(path: &Path) -> Result<(TrainingFolder, Option<Vec<u8>>), Error> {
        let refuse = |reason: &str| {
            let path = path.display();
            Error::Refused(format!(
                "{path} {reason}. Nothing was changed; choose another folder with --out"
            ))
        };
        if path.exists() && !path.is_dir() {
            return Err(refuse("is a file, not a folder"));
        }
        if path.join(NETWORK).exists() && !path.join(CHECKPOINT).exists() {
            return Err(refuse(&format!(
                "has a {NETWORK} but no {CHECKPOINT} to go on from"
            )));
        }
        let mut all = delivery(path);
        let charts = NAMES
            .into_iter()
            .flat_map(|name| figure_files(name).into_iter().take(2));
        charts.for_each(|name| all.announce(name));
        [CHECKPOINT, NETWORK, PROGRESS]
            .into_iter()
            .for_each(|name| all.announce(name));
        all.check()?;

        fs::create_dir_all(path).map_err(Error::writing(path))?;
        let lock = Lock::try_take(&path.join(LOCK)).map_err(Error::writing(path))?;
        let folder = TrainingFolder {
            path: path.to_owned(),
            _lock: lock.ok_or_else(|| refuse("is in use by another process"))?,
        };
        match fs::read(path.join(CHECKPOINT)) {
            Ok(checkpoint) if folder.has_written(&checkpoint) => Ok((folder, Some(checkpoint))),
            Ok(_) => Err(refuse(&format!(
                "has a damaged {CHECKPOINT}: it is not as the training wrote it, by the digests in {LEDGER}"
            ))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok((folder, None)),
            Err(error) => Err(refuse(&format!(
                "has a {CHECKPOINT} that cannot be read ({error})"
            ))),
        }
    }

    fn has_written(&self, checkpoint: &[u8]) -> bool {
        let ledger = fs::read(self.path.join(LEDGER)).unwrap_or_default();
        String::from_utf8_lossy(&ledger).contains(&hex::encode(Sha256::digest(checkpoint)))
    }

    /// Keeps the network of a finished training, which a longer one is about to replace. Gives its
    /// path, and a warning if an edited file was set aside.
    pub fn keep(
        &self,
        episodes: u64,
        network: Vec<u8>,
    ) -> Result<(PathBuf, Option<String>), Error> {
        let (mut files, name) = (delivery(&self.path), format!("net-{episodes}.safetensors"));
        files.write(&name, network);
        Ok((self.path.join(name), files.deliver()?))
    }

    /// Where the network is.
    pub fn network(&self) -> PathBuf {
        self.path.join(NETWORK)
    }

    /// Writes the checkpoint and the network, and `progress.csv` and the charts too if `curve` is
    /// given, with the game's label. Gives a warning if an edited file was set aside.
    pub fn save(
        &self,
        checkpoint: Vec<u8>,
        network: Vec<u8>,
        curve: Option<(&str, &[Milestone])>,
    ) -> Result<Option<String>, Error> {
        let mut files = delivery(&self.path);
        // First, since all the others can be made from it.
        files.write(CHECKPOINT, checkpoint);
        files.write(NETWORK, network);
        if let Some((game, curve)) = curve {
            files.write(PROGRESS, to_csv(curve));
            let charts = charts(game, curve);
            Figures {
                charts,
                ..Figures::default()
            }
            .save(&mut files);
        }
        files.deliver()
    }
}

fn delivery(path: &Path) -> Delivery<'_> {
    Delivery::new(path, "train", false)
}
