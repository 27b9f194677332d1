//! The pentomino solver as its users see it.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use pardal_core::{Control, Game, Result, Side, THREAD_BYTES, Task, memory, plain};
use pardal_pentomino::{Move, Pentomino, Position};
use parking_lot::Mutex;

use super::checkpoint::Checkpoint;
use super::crew::Crew;
use super::key::Key;
use super::symmetry::Symmetry;
use super::walk::{Goal, WORTH_THREADS};

/// Bounds the memory for solved positions to about 100 MB.
const MAX_REMEMBERED: usize = 1_800_000;

/// For each pair of placements. The first moves keep 28 bytes for those that differ by more than
/// symmetry, which are about a quarter.
const CENSUS_BYTES: usize = 8;

/// An exact solver for one placement game, from any position.
///
/// Its winners and best moves depend neither on the number of threads nor on their timing. Which
/// proofs [`first_moves`](PentominoSolver::first_moves) finds may.
pub struct PentominoSolver {
    pub(super) game: Pentomino,
    /// Whether it proves anew the results that ship with this crate.
    pub(super) is_fresh: AtomicBool,
    pub(super) crew: Crew,
    pub(super) checkpoint: OnceLock<Checkpoint>,
    pub(super) remembered: Mutex<HashMap<Key, Side>>,
    symmetries: OnceLock<Vec<Symmetry>>,
}

/// Who wins a position, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The side that wins under perfect play.
    pub winner: Side,
    /// A move that keeps the value: any legal move if the side on turn loses, and `None` if the game
    /// is over.
    pub best: Option<Move>,
}

impl Solution {
    /// That of an unfinished position, whose side on turn has this winning move or none.
    pub(super) fn with(game: &Pentomino, position: &Position, winning: Option<Move>) -> Solution {
        let mover = game.turn(position).side();
        Solution {
            winner: winning.map_or(mover.other(), |_| mover),
            best: winning.or_else(|| plain::moves(game, position).first().copied()),
        }
    }
}

/// One question that the solver is at work on.
pub(super) struct Question<'a> {
    pub(super) control: &'a Control,
    /// Only one that may take long has threads, and shows its progress.
    task: Option<Task>,
    searched: AtomicU64,
}

impl<'a> Question<'a> {
    pub(super) fn new(control: &'a Control, is_long: bool) -> Question<'a> {
        let task = is_long.then(|| control.count("moves", 0));
        Question {
            control,
            task,
            searched: AtomicU64::new(0),
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.task.as_ref().map_or(1, |_| self.control.threads())
    }

    /// Tells that `done` of `total` moves are solved, after `searches` more, and fails if it is stopped.
    pub(super) fn report(&self, [done, total]: [usize; 2], searches: u64) -> Result<()> {
        if let Some(task) = &self.task {
            let searched = self.searched.fetch_add(searches, Ordering::Relaxed) + searches;
            task.note(format!("({searched} positions searched)"));
            task.set(done as u64, total as u64);
        }
        self.control.check()
    }
}

impl PentominoSolver {
    /// The solver of this game.
    pub fn new(game: &Pentomino) -> PentominoSolver {
        PentominoSolver {
            game: game.clone(),
            is_fresh: AtomicBool::new(false),
            crew: Crew::new(game),
            checkpoint: OnceLock::new(),
            remembered: Mutex::default(),
            symmetries: OnceLock::new(),
        }
    }

    pub(super) fn uses_stored(&self) -> bool {
        !self.is_fresh.load(Ordering::Relaxed)
    }

    /// Begins a question, unless the memory is short of what that needs at the least. Beyond that, a
    /// solver that is short of memory starts fewer threads and remembers less.
    pub(super) fn ask<'a>(
        &self,
        position: &Position,
        control: &'a Control,
    ) -> Result<Question<'a>> {
        let census = match self.game.variant().has_picks() || position.ply() > 2 {
            true => 0,
            false => CENSUS_BYTES * self.game.placements().len().pow(2),
        };
        drop(memory::claim(THREAD_BYTES + census)?);
        Ok(Question::new(
            control,
            self.game.is_picking(position) || self.game.count_moves(position) >= WORTH_THREADS,
        ))
    }

    /// Solves any position.
    pub fn solve(&self, position: &Position, control: &Control) -> Result<Solution> {
        let question = self.ask(position, control)?;
        if let Some(outcome) = self.game.outcome(position) {
            let winner = outcome.winner.expect("a placement game has no draws");
            return Ok(Solution { winner, best: None });
        }
        if let Some(stored) = self.stored_solution(position) {
            return Ok(stored);
        }
        let mover = self.game.turn(position).side();
        let moves = self.distinct_moves(position);
        let winners = self.winners_after(position, &moves, Goal::OneWin, None, &question)?;
        let win = winners.iter().position(|&winner| winner == Some(mover));
        Ok(Solution {
            winner: if win.is_some() { mover } else { mover.other() },
            best: Some(moves[win.unwrap_or(0)]),
        })
    }

    /// The winner after each legal move, in the game's order of moves.
    pub(super) fn winners(&self, position: &Position, control: &Control) -> Result<Vec<Side>> {
        let distinct = self.distinct_moves(position);
        let winners = self.winners_after(
            position,
            &distinct,
            Goal::EveryMove,
            None,
            &self.ask(position, control)?,
        )?;
        let winners: HashMap<Move, _> = distinct.into_iter().zip(winners).collect();
        let representative = self.representatives(position);
        let solved = plain::moves(&self.game, position)
            .into_iter()
            .map(|chosen| winners[&representative(chosen)].expect("every move was solved"));
        Ok(solved.collect())
    }

    pub(super) fn symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| Symmetry::all(&self.game))
    }

    pub(super) fn remember(&self, key: Key, winner: Side) {
        let mut remembered = self.remembered.lock();
        let full = remembered.len();
        // Forgetting costs time, and changes no result.
        if full == MAX_REMEMBERED || memory::reserve_entries(&mut remembered, 1).is_err() {
            // The picks and deals are few, and hold most of the work.
            remembered.retain(|key, _| key.occupied == 0);
            if remembered.len() > full / 2 {
                remembered.clear();
            }
        }
        remembered.insert(key, winner);
    }
}
