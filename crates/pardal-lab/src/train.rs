//! Trains a network by self-play.

mod folder;
mod gauge;
mod sitting;

use std::path::PathBuf;

use folder::TrainingFolder;
pub(crate) use folder::curve_in;
use gauge::Gauge;
use pardal_catalogue::Catalogue;
use pardal_core::{Control, Error, Result, Spec};
use pardal_learn::Recipe;
use pardal_report::learning::Milestone;
use sitting::Sitting;

use crate::threads::in_pool;
use crate::within;

const MAX_EPISODES: u64 = 10_000_000_000;
const MAX_MINUTES: f64 = 100_000.0;

/// A training, to begin or to go on with.
#[derive(Clone, Debug)]
pub struct Training {
    /// The game.
    pub game: Spec,
    /// How long the whole is, its earlier sittings included.
    pub length: Length,
    /// What else decides it.
    pub recipe: Recipe,
    /// Whether to measure no blunders, and so need no solver's tables.
    pub no_grading: bool,
    /// Its folder.
    pub out: PathBuf,
}

/// How long a training is.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    /// So many episodes; a seed then always gives the same network.
    Episodes(u64),
    /// So long by the clock.
    Minutes(f64),
}

impl Length {
    /// The one that is given, or else five minutes.
    pub fn of(episodes: Option<u64>, minutes: Option<f64>) -> Result<Length> {
        match (episodes, minutes) {
            (Some(_), Some(_)) => Err(Error::input("`episodes` cannot be used with `minutes`")
                .field("episodes")
                .field("minutes")),
            (Some(episodes), None) => Ok(Length::Episodes(episodes)),
            (None, minutes) => Ok(Length::Minutes(minutes.unwrap_or(5.0))),
        }
    }
}

/// A finished training.
pub struct Trained {
    /// The file of its network.
    pub network: PathBuf,
    /// The rows of `progress.csv`; at least one.
    pub curve: Vec<Milestone>,
}

/// Trains to the end.
pub fn train(request: &Training, catalogue: &Catalogue, control: &Control) -> Result<Trained> {
    match request.length {
        Length::Episodes(episodes) => drop(within("episodes", episodes, 1..=MAX_EPISODES)?),
        Length::Minutes(minutes) if minutes > 0.0 && minutes <= MAX_MINUTES => {}
        Length::Minutes(_) => {
            let reason =
                format!("`minutes` must be above 0 and up to {MAX_MINUTES}, such as 5 or 0.5");
            return Err(Error::input(reason).field("minutes"));
        }
    }
    let game = catalogue.game(&request.game)?;
    let trainer = catalogue.trainer(&game, &request.recipe)?;
    let (folder, checkpoint) = TrainingFolder::open(&request.out)?;
    let sitting = Sitting::new(trainer, request.length, checkpoint).map_err(|reason| {
        folder::refusal(format!(
            "cannot go on from the checkpoint in {}: {reason}",
            request.out.display()
        ))
    })?;
    let mut gauge = Gauge::new(&game, !request.no_grading, control)?;
    let mut measure = |network: &[u8]| gauge.measure(network, catalogue, control);
    let curve = in_pool(control, || {
        sitting.train(&folder, game.label(), &mut measure, control)
    })?;
    Ok(Trained {
        network: folder.network(),
        curve,
    })
}
