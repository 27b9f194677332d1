//! What a user of Pardal does. Each operation takes a typed request, a [`Catalogue`] and a
//! [`Control`], and gives a typed outcome. The command line, Python and the board only word these.
//!
//! ```
//! use pardal_catalogue::Catalogue;
//! use pardal_core::Control;
//! use pardal_lab::{Grading, grade};
//!
//! let request = Grading {
//!     games: vec!["leopards".into()],
//!     agents: vec!["random".into(), "perfect".into()],
//!     positions: Some(50),
//!     ..Grading::default()
//! };
//! let graded = grade(request, &Catalogue::standard(), &Control::default())?;
//! assert_eq!(graded.exams[0].grades().last().unwrap().blunders.part, 0);
//! # Ok::<(), pardal_core::Error>(())
//! ```
//!
//! [`Catalogue`]: pardal_catalogue::Catalogue
//! [`Control`]: pardal_core::Control

mod advice;
mod analyse;
mod batches;
mod calibrate;
mod candidate;
mod check_agent;
mod data_set;
mod drawing;
mod entrants;
mod folders;
mod from_ply;
mod grade;
mod job;
mod moves;
mod part;
mod position_file;
mod positions;
mod questions;
mod replay;
mod review;
mod run;
mod solve;
mod threads;
mod tile;
mod train;
mod tune;
mod verdict_log;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub use advice::{Hint, hint, move_values};
pub use analyse::{Analysing, analyse};
pub use calibrate::{Calibrated, Calibration, calibrate};
pub use check_agent::{AgentCheck, Passed, check_agent};
pub use data_set::{DataSet, SolvedPosition};
pub use drawing::{draw_position, position_figure};
pub use entrants::{one_agent, one_entry};
pub use folders::{Merging, figures, merge, open, report};
pub use from_ply::FromPly;
pub use grade::{Graded, Grading, Output, grade};
pub use job::Job;
pub use moves::{Thought, choose, reply};
use pardal_core::{Error, Result};
pub use part::Part;
pub use positions::{Sampling, positions};
pub use replay::{Logged, Recording, Replayed, Replaying, replay};
pub use review::{Blunder, Review};
pub use run::{Ran, Running, Testing, plan, run, sprt};
pub use solve::{Solving, counts, first_moves, solve, solve_file};
pub use threads::parallel;
pub use tile::{Tiled, Tiling, tile};
pub use train::{Length, Trained, Training, train};
pub use tune::{Tuned, Tuning, Winner, tune};

/// The value of a request's `field`, if it is in range.
fn within<T: PartialOrd + Display>(
    field: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    match range.contains(&value) {
        true => Ok(value),
        false => {
            let (least, most) = range.into_inner();
            Err(Error::input(format!(
                "`{field}` must be from {least} to {most}, and is {value}"
            ))
            .field(field))
        }
    }
}
