//! Grades moves against perfect play: those of a run's games, and answers to a common test.
//!
//! A move is a *decision* if some legal move would worsen the mover's solved value (win, draw or
//! loss), and a *blunder* if this one did. Plies count from 1.

mod analysis;
mod by_ply;
mod charts;
mod counter;
mod exam;
mod figures;
mod from_ply;
mod positions;
mod record;
mod rows;
mod samples;
mod tables;
mod verdict;
mod verdict_log;

pub use analysis::{Analysis, analyse, analyse_moves};
pub use exam::Exam;
pub(crate) use figures::{Published, publish};
pub use from_ply::{choose_from_plies, first_graded_ply, first_reviewed_ply};
pub use rows::{Accuracy, Answer, Grade, PlyBlunders, Rate};
pub(crate) use samples::Blunder;
pub use verdict::{Verdict, best_move, review};
