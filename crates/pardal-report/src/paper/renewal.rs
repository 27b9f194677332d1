//! Keeps the figures for a paper in step with their numbers.

use std::fs;
use std::path::Path;

use pardal_core::Error;
use pardal_files::Delivery;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{FOLDER, Layout, Written};
use crate::accuracy::Published;
use crate::results::Results;
use crate::run::Run;
use crate::table::Table;

const FILE: &str = ".paper.json";

/// What the figures were last drawn with.
#[derive(Deserialize, Serialize)]
pub(super) struct Drawn {
    #[serde(flatten)]
    pub layout: Layout,
    anchor: Option<String>,
    subject: Subject,
}

/// What figures show. One folder may hold several of these, and has the figures of one.
#[derive(Deserialize, PartialEq, Eq, Serialize)]
pub enum Subject {
    /// With the digest of its numbers.
    Run(String),
    /// A grading.
    Grading,
    /// A training.
    Training,
}

impl Drawn {
    pub fn of(subject: Subject, layout: Layout) -> Drawn {
        Drawn {
            layout,
            anchor: None,
            subject,
        }
    }

    pub fn of_run(
        layout: Layout,
        anchor: Option<&str>,
        run: &Run,
        accuracy: Option<&Published>,
    ) -> Drawn {
        Drawn {
            layout,
            anchor: anchor.map(str::to_owned),
            subject: numbers(run, accuracy),
        }
    }

    pub fn note(&self, delivery: &mut Delivery) {
        delivery.write(FILE, serde_json::to_vec(self).expect("it is plain data"));
    }

    fn read(folder: &Path) -> Option<Drawn> {
        serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()
    }
}

fn numbers(run: &Run, accuracy: Option<&Published>) -> Subject {
    let win_rates = Vec::from_iter(run.games.iter().flat_map(Results::win_rates));
    let graded = accuracy.map(|accuracy| Table::csv(&accuracy.figures.tables));
    let digest = Sha256::new_with_prefix(format!("{win_rates:?}"));
    Subject::Run(hex::encode(
        digest.chain_update(graded.unwrap_or_default()).finalize(),
    ))
}

/// Has `draw` renew the folder's figures in their layout, if it has any of `subject`. Gives a warning if that fails.
pub fn redraw(
    folder: &Path,
    subject: &Subject,
    draw: impl FnOnce(Layout) -> Result<Written, Error>,
) -> Option<String> {
    let drawn = Drawn::read(folder)
        .filter(|drawn| drawn.subject == *subject && folder.join(FOLDER).is_dir())?;
    draw(drawn.layout).err().map(outdated)
}

fn outdated(error: Error) -> String {
    format!("The figures in {FOLDER}/ still have the old numbers: {error}")
}

/// Draws the folder's figures anew if their numbers have changed, and gives what a user should hear.
/// Where it is not known how they were drawn, they go unless the last report `was_current`.
pub(crate) fn renew(run: &Run, accuracy: Option<&Published>, was_current: bool) -> Vec<String> {
    let path = run.folder.path();
    if !path.join(FOLDER).is_dir() {
        return Vec::new();
    }
    let renewed = match Drawn::read(path) {
        Some(drawn) if drawn.subject == numbers(run, accuracy) => Ok(Vec::new()),
        Some(drawn) if !matches!(drawn.subject, Subject::Run(_)) => Ok(Vec::new()),
        Some(Drawn { layout, anchor, .. }) if run.rows > 0 => {
            super::of_run(run.folder, run.handles, layout, anchor.as_deref())
                .map(|new| new.warnings)
        }
        None if was_current => Ok(Vec::new()),
        _ => remove(run),
    };
    let mut warnings = renewed.unwrap_or_else(|error| vec![outdated(error)]);
    warnings.retain(|warning| !run.warnings.contains(warning));
    warnings
}

fn remove(run: &Run) -> Result<Vec<String>, Error> {
    let count = || fs::read_dir(run.folder.path().join(FOLDER)).map_or(0, Iterator::count);
    let (before, mut delivery) = (count(), super::delivery(run.folder.path()));
    delivery.remove_the_rest()?;
    let mut warnings = Vec::from_iter(delivery.deliver()?);
    warnings.extend((count() < before).then(|| {
        format!("The figures in {FOLDER}/ had the old numbers, and are removed. `pardal figures` draws them anew.")
    }));
    Ok(warnings)
}
