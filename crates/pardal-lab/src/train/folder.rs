//! The files of a training.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use pardal_core::{Control, Error, Result};
use pardal_files::{Delivery, Lock, USUAL_NETWORK as NETWORK};
use pardal_learn::Trainer;
use pardal_report::learning::{self, Milestone};
use pardal_report::paper;

use super::sitting::History;

const CHECKPOINT: &str = "checkpoint.safetensors";
const LOCK: &str = ".train.lock";

/// The folder of a training, which no other process trains in while this lives.
pub(super) struct TrainingFolder {
    path: PathBuf,
    _lock: Lock,
}

impl TrainingFolder {
    /// Takes the folder, and gives its checkpoint if it has one. It refuses a folder in which a
    /// training would replace anything but its own earlier state, or whose checkpoint is damaged.
    pub fn open(path: &Path) -> Result<(TrainingFolder, Option<Vec<u8>>)> {
        let refuse = |reason: &str| refusal(format!("{} {reason}", path.display()));
        if path.exists() && !path.is_dir() {
            return Err(refuse("is a file, not a folder"));
        }
        if path.join(NETWORK).exists() && !path.join(CHECKPOINT).exists() {
            return Err(refuse(&format!(
                "has a {NETWORK} but no {CHECKPOINT} to go on from"
            )));
        }
        let mut all = delivery(path);
        learning::announce(&mut all);
        [CHECKPOINT, NETWORK]
            .into_iter()
            .for_each(|name| all.announce(name));
        all.check()?;

        fs::create_dir_all(path).map_err(|error| Error::writing(path, error))?;
        let lock = Lock::try_take(&path.join(LOCK)).map_err(|error| Error::writing(path, error))?;
        let folder = TrainingFolder {
            path: path.to_owned(),
            _lock: lock.ok_or_else(|| refuse("is in use by another process"))?,
        };
        match fs::read(path.join(CHECKPOINT)) {
            Ok(checkpoint) if all.has_written(CHECKPOINT, &checkpoint)? => {
                Ok((folder, Some(checkpoint)))
            }
            Ok(_) => Err(refuse(&format!(
                "has a damaged {CHECKPOINT}: it is not as the training wrote it, by the digests in .pardal-files"
            ))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok((folder, None)),
            Err(error) => Err(refuse(&format!(
                "has a {CHECKPOINT} that cannot be read ({error})"
            ))),
        }
    }

    /// Keeps the network of a finished training, which a longer one is about to replace.
    pub fn keep(&self, episodes: u64, network: Vec<u8>, control: &Control) -> Result<()> {
        let (mut files, name) = (delivery(&self.path), format!("net-{episodes}.safetensors"));
        files.write(&name, network);
        control.warn_all(files.deliver()?);
        control.say(format!(
            "The network so far is kept as {}.",
            self.path.join(name).display()
        ));
        Ok(())
    }

    /// Where the network is.
    pub fn network(&self) -> PathBuf {
        self.path.join(NETWORK)
    }

    /// Writes the checkpoint and the network, and `progress.csv` and the charts too if `curve` is
    /// given, with the game's label.
    pub fn save(
        &self,
        checkpoint: Vec<u8>,
        network: Vec<u8>,
        curve: Option<(&str, &[Milestone])>,
        control: &Control,
    ) -> Result<()> {
        let mut files = delivery(&self.path);
        // First, since all the others can be made from it.
        files.write(CHECKPOINT, checkpoint);
        files.write(NETWORK, network);
        if let Some((game, curve)) = curve {
            learning::write(game, curve, &mut files);
        }
        control.warn_all(files.deliver()?);
        if let Some((game, curve)) = curve {
            control.warn_all(paper::redraw(
                &self.path,
                &paper::Subject::Training,
                |layout| paper::of_training(&self.path, game, curve, layout),
            ));
        }
        Ok(())
    }
}

/// The game's label, or else its identity, and the measurements of the training in `path`, if that is a training's folder.
pub(crate) fn curve_in(path: &Path) -> Result<Option<(String, Vec<Milestone>)>> {
    let file = &path.join(CHECKPOINT);
    if !file.exists() {
        return Ok(None);
    }
    let checkpoint = fs::read(file).map_err(|error| Error::reading(file, error))?;
    let [identity, note] =
        Trainer::describe(&checkpoint).map_err(|error| Error::reading(file, error))?;
    let history: History =
        serde_json::from_str(&note).map_err(|error| Error::reading(file, error))?;
    Ok(Some((history.game.unwrap_or(identity), history.curve)))
}

pub(super) fn refusal(reason: String) -> Error {
    Error::input(format!(
        "{reason}. Nothing was changed; choose another folder with `out`"
    ))
    .field("out")
}

fn delivery(path: &Path) -> Delivery<'_> {
    Delivery::new(path, "train")
}
