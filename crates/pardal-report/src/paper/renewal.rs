//! Keeps the figures for a paper in step with the run's report.

use std::fs;

use pardal_core::Error;
use pardal_files::Delivery;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{FOLDER, Width};
use crate::accuracy::Published;
use crate::results::Results;
use crate::run::Run;
use crate::table::Table;

const FILE: &str = ".paper.json";

/// What the figures were last drawn with.
#[derive(Deserialize, Serialize)]
struct Drawn {
    width: Width,
    anchor: Option<String>,
    numbers: String,
}

fn numbers(run: &Run, accuracy: Option<&Published>) -> String {
    let win_rates = Vec::from_iter(run.games.iter().flat_map(Results::win_rates));
    let graded = accuracy.map(|accuracy| Table::csv(&accuracy.figures.tables));
    let digest = Sha256::new_with_prefix(format!("{win_rates:?}"));
    hex::encode(digest.chain_update(graded.unwrap_or_default()).finalize())
}

pub(super) fn note(
    delivery: &mut Delivery,
    width: Width,
    anchor: Option<&str>,
    run: &Run,
    accuracy: Option<&Published>,
) {
    let drawn = Drawn {
        width,
        anchor: anchor.map(str::to_owned),
        numbers: numbers(run, accuracy),
    };
    delivery.write(FILE, serde_json::to_vec(&drawn).expect("it is plain data"));
}

/// Draws the folder's figures anew if their numbers have changed, and gives what a user should hear.
/// Where it is not known how they were drawn, they go unless the last report `was_current`.
pub(crate) fn renew(run: &Run, accuracy: Option<&Published>, was_current: bool) -> Vec<String> {
    let path = run.folder.path();
    if !path.join(FOLDER).is_dir() {
        return Vec::new();
    }
    let drawn = fs::read(path.join(FILE)).ok();
    let renewed = match drawn.and_then(|json| serde_json::from_slice::<Drawn>(&json).ok()) {
        Some(drawn) if drawn.numbers == numbers(run, accuracy) => Ok(Vec::new()),
        Some(Drawn { width, anchor, .. }) if run.rows > 0 => {
            super::write(run.folder, run.handles, width, anchor.as_deref()).map(|new| new.warnings)
        }
        None if was_current => Ok(Vec::new()),
        _ => remove(run),
    };
    let mut warnings = renewed.unwrap_or_else(|error| {
        vec![format!(
            "The figures in {FOLDER}/ still have the old numbers: {error}"
        )]
    });
    warnings.retain(|warning| !run.warnings.contains(warning));
    warnings
}

fn remove(run: &Run) -> Result<Vec<String>, Error> {
    let count = || fs::read_dir(run.folder.path().join(FOLDER)).map_or(0, Iterator::count);
    let (before, mut delivery) = (count(), super::delivery(run.folder));
    delivery.remove_the_rest()?;
    let mut warnings = Vec::from_iter(delivery.deliver()?);
    warnings.extend((count() < before).then(|| {
        format!("The figures in {FOLDER}/ had the old numbers, and are removed. `pardal figures` draws them anew.")
    }));
    Ok(warnings)
}
