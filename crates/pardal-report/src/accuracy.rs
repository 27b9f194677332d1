//! Counts and shows how moves compare with perfect play: those of a run's games, and answers to a
//! common test.
//!
//! A move is a *decision* if some legal move would worsen the mover's solved value (win, draw or
//! loss), and a *blunder* if this one did. Plies count from 1.

mod analysis;
mod by_ply;
mod charts;
mod counter;
mod exam;
mod figures;
mod record;
mod rows;
mod tables;

pub use analysis::{Analysis, Grader, Played};
pub use exam::{Answer, Exam, Marks, Question, Sheet};
pub(crate) use figures::{Published, publish};
pub use rows::{
    Accuracy, Grade, GradeComparison, PlyBlunders, Rate, Reply, SampleBlunder, Verdict,
};
