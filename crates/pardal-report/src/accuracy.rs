//! Grades moves against perfect play: those of a run's games, and answers to a common test.
//!
//! A move is a *decision* if some legal move would worsen the mover's solved value (win, draw or
//! loss), and a *blunder* if this one did. Plies count from 1.

mod analysis;
mod charts;
mod counter;
mod exam;
mod figures;
mod lines;
mod positions;
mod record;
mod verdict;

pub use analysis::analyse;
pub use exam::Exam;
pub(crate) use figures::publish;
pub use verdict::{Verdict, best_move, first_graded_ply, review};
