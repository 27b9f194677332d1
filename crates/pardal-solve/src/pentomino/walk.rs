//! The top of the search: the picks and the first placements, whose results are remembered, and
//! below which threads take over.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use pardal_core::{Game, Result, Side, plain};
use pardal_pentomino::{Move, Piece, Position};
use parking_lot::Mutex;

use super::engine::{Engine, Stopped, number};
use super::key::Key;
use super::solver::{PentominoSolver, Question};
use super::symmetry::Symmetry;

/// A position that is solved faster than this is not worth a line of the checkpoint.
const WORTH_SAVING: Duration = Duration::from_millis(1);

/// With fewer placements than this, a position is solved before a thread would start.
pub(super) const WORTH_THREADS: usize = 200;

/// What is taken off the rank of an answer that would settle a second move as well.
const SHARING_BONUS: i8 = 3;

/// The pieces that fit best into what others leave come first.
const PICK_ORDER: [Piece; 12] = {
    use Piece::{F, I, L, N, P, T, U, V, W, X, Y, Z};
    [P, L, U, Y, V, I, N, T, F, W, Z, X]
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Solve the moves in order up to the first that wins. Later ones may or may not be solved.
    OneWin,
    EveryMove,
}

/// The done and total moves of the position that was asked for; `None` in that position itself.
type Outer = Option<[usize; 2]>;

impl PentominoSolver {
    /// The winner of any position, on the calling thread if the engine accepts it.
    pub(super) fn winner(
        &self,
        position: &Position,
        outer: [usize; 2],
        question: &Question<'_>,
    ) -> Result<Side> {
        let mover = self.game.turn(position).side();
        if let Some(stored) = self.stored_solution(position) {
            return Ok(stored.winner);
        }
        if Engine::accepts(&self.game, position) {
            let stop = || question.control.is_stopped();
            let found = self
                .crew
                .alone(|engine| engine.winning_move(position, |_| 0, &stop));
            let found = found.or_else(|Stopped| question.control.check().map(|()| None))?;
            return Ok(if found.is_some() {
                mover
            } else {
                mover.other()
            });
        }
        if let Some(winner) = self.recall(position) {
            return Ok(winner);
        }
        let started = Instant::now();
        let moves = self.distinct_moves(position);
        let winners = self.winners_after(position, &moves, Goal::OneWin, Some(outer), question)?;
        let winner = if winners.contains(&Some(mover)) {
            mover
        } else {
            mover.other()
        };
        self.remember(self.key(position), winner);
        self.save(position, winner, started)?;
        Ok(winner)
    }

    /// The winner after each of `moves`, as far as `goal` needs.
    pub(super) fn winners_after(
        &self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
        outer: Outer,
        question: &Question<'_>,
    ) -> Result<Vec<Option<Side>>> {
        let after = |&chosen: &Move| plain::after(&self.game, position, chosen);
        if moves
            .first()
            .is_some_and(|first| Engine::accepts(&self.game, &after(first)))
        {
            return self.share_out(position, moves, goal, outer, question);
        }
        let mover = self.game.turn(position).side();
        let mut winners = Vec::new();
        for next in moves.iter().map(after) {
            let progress = outer.unwrap_or([winners.len(), moves.len()]);
            question.report(progress, 0)?;
            let winner = self.winner(&next, progress, question)?;
            winners.push(Some(winner));
            if winner == mover && goal == Goal::OneWin {
                break;
            }
        }
        Ok(winners)
    }

    /// Has the threads search the positions after `moves`, each taking the next that is unsolved.
    fn share_out(
        &self,
        position: &Position,
        moves: &[Move],
        goal: Goal,
        outer: Outer,
        question: &Question<'_>,
    ) -> Result<Vec<Option<Side>>> {
        let game = &self.game;
        let (mover, commute) = (game.turn(position).side(), !game.variant().has_picks());
        let winners = Mutex::new(vec![None; game.placements().len()]);
        let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let needed = AtomicUsize::new(moves.len());
        let solve_one = |engine: &mut Engine, index: usize| {
            let next = plain::after(game, position, moves[index]);
            let known = winners.lock()[number(moves[index])];
            let stored = || Some(self.stored_solution(&next)?.winner);
            if let Some(winner) = known.or_else(|| self.recall(&next)).or_else(stored) {
                return Ok(Some((winner, 0)));
            }
            let started = Instant::now();
            let solved = if commute {
                winners.lock().clone()
            } else {
                Vec::new()
            };
            let advice = |answer| match solved.get(number(answer)) {
                Some(None) => -SHARING_BONUS,
                _ => 0,
            };
            let stop = || index >= needed.load(Relaxed) || question.control.is_stopped();
            let winner = match engine.winning_move(&next, advice, &stop) {
                Err(Stopped) => return question.control.check().map(|()| None),
                Ok(None) => mover,
                Ok(Some(answer)) => {
                    if commute {
                        winners.lock()[number(answer)] = Some(mover.other());
                    }
                    mover.other()
                }
            };
            self.save(&next, winner, started)
                .map(|()| Some((winner, 1)))
        };
        let threads = if game.count_moves(position) < WORTH_THREADS {
            1
        } else {
            question.threads()
        };
        self.crew.together(threads, |engine| -> Result<()> {
            loop {
                let index = taken.fetch_add(1, Relaxed);
                if index >= needed.load(Relaxed) {
                    return Ok(());
                }
                let solved = solve_one(engine, index).inspect_err(|_| needed.store(0, Relaxed))?;
                let Some((winner, searches)) = solved else {
                    continue;
                };
                winners.lock()[number(moves[index])] = Some(winner);
                if winner == mover && goal == Goal::OneWin {
                    // Earlier moves are still finished, so that timing does not choose the best.
                    needed.fetch_min(index, Relaxed);
                }
                let done = done.fetch_add(1, Relaxed) + 1;
                (question.report(outer.unwrap_or([done, moves.len()]), searches))
                    .inspect_err(|_| needed.store(0, Relaxed))?;
            }
        })?;
        let winners = winners.lock();
        Ok(moves
            .iter()
            .map(|&chosen| winners[number(chosen)])
            .collect())
    }

    fn recall(&self, position: &Position) -> Option<Side> {
        let key = self.key(position);
        self.remembered.lock().get(&key).copied()
    }

    /// The images of a first placement share a key, since callers ask for all of them in turn.
    fn key(&self, position: &Position) -> Key {
        let mut key = Key::of(&self.game, position);
        if let [only] = *position.placed() {
            let images = self.symmetries().iter().map(|one| number(one.image(only)));
            key.occupied = self.game.placements()[images.fold(number(only), usize::min)].cells;
        }
        key
    }

    fn save(&self, position: &Position, winner: Side, started: Instant) -> Result<()> {
        match self.checkpoint.get() {
            Some(checkpoint) if started.elapsed() >= WORTH_SAVING => {
                checkpoint.record(position, winner)
            }
            _ => Ok(()),
        }
    }

    /// The legal moves that differ by more than symmetry, the most promising first.
    pub(super) fn distinct_moves(&self, position: &Position) -> Vec<Move> {
        let game = &self.game;
        if game.is_picking(position) {
            let pieces = PICK_ORDER
                .into_iter()
                .filter(|&piece| position.pool().contains(piece));
            return pieces.map(Move::pick).collect();
        }
        let representative = self.representatives(position);
        let mut moves = plain::moves(game, position);
        // With a hand of its own, a seat also wants to keep room for it.
        let own = moves.iter().filter(|_| game.variant().has_picks());
        let own: Vec<_> = own
            .map(|&chosen| game.placements()[number(chosen)])
            .collect();
        moves.retain(|&chosen| representative(chosen) == chosen);
        moves.sort_by_cached_key(|&chosen| {
            let placed = game.placements()[number(chosen)];
            let kept = own
                .iter()
                .filter(|other| other.cells & placed.cells == 0 && other.piece != placed.piece);
            let replies = game.count_moves(&plain::after(game, position, chosen));
            (replies << 10) / (kept.count() + 8)
        });
        moves
    }

    /// Gives, for each move, the first of those that the position's symmetry makes equal to it.
    pub(super) fn representatives(&self, position: &Position) -> impl Fn(Move) -> Move {
        // Later positions are too seldom symmetric to repay the look.
        let symmetries = match position.placed() {
            _ if self.game.is_picking(position) => Vec::new(),
            placed @ ([] | [_]) => {
                let keeps =
                    |symmetry: &&Symmetry| placed.iter().all(|&one| symmetry.image(one) == one);
                self.symmetries().iter().filter(keeps).collect()
            }
            _ => Vec::new(),
        };
        move |chosen| {
            let images = symmetries.iter().map(|symmetry| symmetry.image(chosen));
            images.min_by_key(|&image| number(image)).unwrap_or(chosen)
        }
    }
}
