//! Consecutive games, on their way from a thread to the log.

use std::ops::Range;

use pardal_core::{Board, Forfeit, Outcome};

use super::Thought;
use crate::{Experiment, Row, Usage};

/// About what a game's moves take, to spare the text from growing.
const USUAL_MOVES_BYTES: usize = 256;

pub(crate) struct Batch {
    pub(super) rows: Range<u64>,
    /// One for each row; `None` if it was skipped.
    records: Vec<Option<Record>>,
    moves: String,
    /// What the courses hold elsewhere.
    outer_bytes: usize,
}

/// How a game went, apart from its moves.
pub(super) struct Course {
    pub(super) outcome: Outcome,
    pub(super) opening_plies: u32,
    pub(super) usage: [Usage; 2],
    pub(super) forfeit: Option<Box<Forfeit>>,
    /// For each move after the opening, if they are kept.
    pub(super) thoughts: Vec<Thought>,
}

struct Record {
    course: Course,
    plies: u32,
    captures: u32,
    moves: Range<usize>,
}

/// A game that was just played.
pub(crate) struct Played<'a> {
    pub(crate) row: Row<'a>,
    /// By side.
    pub(crate) usage: [Usage; 2],
    pub(crate) forfeit: Option<&'a Forfeit>,
    pub(crate) thoughts: &'a [Thought],
}

impl Batch {
    pub(super) fn new(rows: Range<u64>) -> Batch {
        let count = (rows.end - rows.start) as usize;
        Batch {
            rows,
            records: Vec::with_capacity(count),
            moves: String::with_capacity(count * USUAL_MOVES_BYTES),
            outer_bytes: 0,
        }
    }

    pub(super) fn skip(&mut self) {
        self.records.push(None);
    }

    pub(super) fn add(&mut self, board: &Board, course: Course) {
        let start = self.moves.len();
        board.write_moves(&mut self.moves);
        self.outer_bytes += course
            .forfeit
            .as_ref()
            .map_or(0, |forfeit| forfeit.reason.len());
        self.outer_bytes += course.thoughts.capacity() * size_of::<Thought>();
        self.records.push(Some(Record {
            course,
            plies: board.plies() as u32,
            captures: board.captures(),
            moves: start..self.moves.len(),
        }));
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        let fixed = size_of::<Batch>() + size_of_val(&self.records[..]);
        fixed + self.moves.capacity() + self.outer_bytes
    }

    /// Each row's index, with its game unless that was skipped.
    pub(crate) fn games<'a>(
        &'a self,
        experiment: &'a Experiment,
    ) -> impl Iterator<Item = (u64, Option<Played<'a>>)> {
        let played = move |index, record: &'a Record| {
            let course = &record.course;
            let row = Row {
                winner: course.outcome.winner,
                ending: course.outcome.ending.name(),
                plies: record.plies,
                opening_plies: course.opening_plies,
                captures: record.captures,
                moves: &self.moves[record.moves.clone()],
                forfeit_on_time: course
                    .forfeit
                    .as_ref()
                    .is_some_and(|forfeit| forfeit.on_time),
                ..Row::blank(experiment, index)
            };
            Played {
                row,
                usage: course.usage,
                forfeit: course.forfeit.as_deref(),
                thoughts: &course.thoughts,
            }
        };
        let records = self.rows.clone().zip(&self.records);
        records.map(move |(index, record)| (index, record.as_ref().map(|one| played(index, one))))
    }
}
