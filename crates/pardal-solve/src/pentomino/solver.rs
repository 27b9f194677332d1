//! The pentomino solver as its users see it.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use pardal_core::{Game, Side, SolveError, memory, plain};
use pardal_pentomino::{Move, Pentomino, Position};

use super::checkpoint::{Checkpoint, CheckpointError};
use super::crew::Crew;
use super::key::Key;
use super::symmetry::Symmetry;
use super::walk::Goal;
use crate::threads::{THREAD_BYTES, lock};

/// Bounds the memory for solved positions to about 100 MB.
const MAX_REMEMBERED: usize = 1_800_000;

/// For each pair of placements. The first moves keep 28 bytes for those that differ by more than
/// symmetry, which are about a quarter.
const CENSUS_BYTES: usize = 8;

/// An exact solver for one placement game, from any position.
///
/// Its winners and best moves depend neither on the number of threads nor on their timing. Which
/// proofs [`openings`](PentominoSolver::openings) finds may.
pub struct PentominoSolver {
    pub(super) game: Pentomino,
    pub(super) threads: usize,
    pub(super) uses_stored: bool,
    pub(super) crew: Crew,
    pub(super) checkpoint: Option<Checkpoint>,
    pub(super) remembered: Mutex<HashMap<Key, Side>>,
    symmetries: OnceLock<Vec<Symmetry>>,
    searched: AtomicU64,
    watcher: Option<Box<dyn Fn(Progress) + Send + Sync>>,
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

/// How far a solve has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many of the position's moves have been solved.
    pub done: usize,
    /// How many there are, up to symmetry. A solve ends early when it finds a win.
    pub total: usize,
    /// How many later positions the solver has searched for them.
    pub searched: u64,
}

impl PentominoSolver {
    /// A solver that works on the calling thread and uses the results that ship with this crate.
    pub fn new(game: &Pentomino) -> PentominoSolver {
        PentominoSolver {
            game: game.clone(),
            threads: 1,
            uses_stored: true,
            crew: Crew::new(game),
            checkpoint: None,
            remembered: Mutex::default(),
            symmetries: OnceLock::new(),
            searched: AtomicU64::new(0),
            watcher: None,
        }
    }

    /// Works on this many threads.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> PentominoSolver {
        self.threads = threads.get();
        self
    }

    /// Says whether to use the results for 8×8 that ship with this crate, or prove them anew.
    #[must_use]
    pub fn with_stored_results(mut self, uses_stored: bool) -> PentominoSolver {
        self.uses_stored = uses_stored;
        self
    }

    /// Calls `watcher`, from any of the threads, whenever there is progress.
    #[must_use]
    pub fn with_progress(
        mut self,
        watcher: impl Fn(Progress) + Send + Sync + 'static,
    ) -> PentominoSolver {
        self.watcher = Some(Box::new(watcher));
        self
    }

    /// Goes on from the results in this file, which need not exist, and adds new ones as they
    /// come. The process may be ended at any moment. One file serves all positions of a game.
    pub fn with_checkpoint(mut self, path: &Path) -> Result<PentominoSolver, CheckpointError> {
        let opened = Checkpoint::open(&self.game, path, |fact| {
            self.remember(fact.key, fact.winner)
        });
        self.checkpoint = Some(opened?);
        Ok(self)
    }

    /// Refuses if the memory is short of what a solve needs at the least. Beyond that, a solver that
    /// is short of memory starts fewer threads and remembers less.
    pub fn check_memory(&self) -> Result<(), SolveError> {
        let census = match self.game.variant().has_picks() {
            true => 0,
            false => CENSUS_BYTES * self.game.placements().len().pow(2),
        };
        Ok(memory::claim(THREAD_BYTES + census).map(drop)?)
    }

    /// Solves a position. Only a checkpoint can make this fail.
    pub fn solve(&self, position: &Position) -> Result<Solution, CheckpointError> {
        if let Some(outcome) = self.game.outcome(position) {
            let winner = outcome.winner.expect("a placement game has no draws");
            return Ok(Solution { winner, best: None });
        }
        if let Some(stored) = self.stored_solution(position) {
            return Ok(stored);
        }
        let mover = self.game.turn(position).side();
        let moves = self.distinct_moves(position);
        let winners = self.winners_after(position, &moves, Goal::OneWin, None)?;
        let win = winners.iter().position(|&winner| winner == Some(mover));
        Ok(Solution {
            winner: if win.is_some() { mover } else { mover.other() },
            best: Some(moves[win.unwrap_or(0)]),
        })
    }

    /// The winner after each legal move, in the game's order of moves. From the start of the game
    /// with shared pieces, [`openings`](PentominoSolver::openings) is faster and keeps its proofs.
    pub fn each_move(&self, position: &Position) -> Result<Vec<(Move, Side)>, CheckpointError> {
        let distinct = self.distinct_moves(position);
        let winners = self.winners_after(position, &distinct, Goal::EveryMove, None)?;
        let winners: HashMap<Move, _> = distinct.into_iter().zip(winners).collect();
        let representative = self.representatives(position);
        let solved = plain::moves(&self.game, position)
            .into_iter()
            .map(|chosen| {
                let winner = winners[&representative(chosen)];
                (chosen, winner.expect("every move was solved"))
            });
        Ok(solved.collect())
    }

    pub(super) fn symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| Symmetry::all(&self.game))
    }

    pub(super) fn remember(&self, key: Key, winner: Side) {
        let mut remembered = lock(&self.remembered);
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

    /// Tells the watcher that `done` of `total` moves are solved, after `searches` more searches.
    pub(super) fn report(&self, [done, total]: [usize; 2], searches: u64) {
        if let Some(watcher) = &self.watcher {
            let searched = self.searched.fetch_add(searches, Ordering::Relaxed) + searches;
            watcher(Progress {
                done,
                total,
                searched,
            });
        }
    }
}
