//! The first two plies of a long solve, whose positions are shared out among threads and remembered.

use std::sync::atomic::{AtomicBool, Ordering};

use pardal_core::{Control, Game, Result, Task, plain, together};
use parking_lot::Mutex;

use super::{Aim, PlacementSolver};
use crate::{Move, Position};

/// One of the moves to choose from.
#[derive(Default)]
struct Branch {
    /// The replies that are still to be tried, the most promising last; `None` before they are listed. A
    /// move that leaves no reply has one task, for the position after it.
    waiting: Option<Vec<Option<Move>>>,
    running: usize,
    /// How many replies have failed to refute it.
    held: usize,
    is_refuted: bool,
}

impl Branch {
    fn is_proven(&self) -> bool {
        !self.is_refuted && self.running == 0 && self.waiting.as_ref().is_some_and(Vec::is_empty)
    }

    fn has_work(&self) -> bool {
        !self.is_refuted
            && self
                .waiting
                .as_ref()
                .is_none_or(|waiting| !waiting.is_empty())
    }
}

pub(super) struct Walk<'a> {
    solver: &'a PlacementSolver,
    position: &'a Position,
    aim: Aim,
    moves: Vec<Move>,
    branches: Mutex<Vec<Branch>>,
    /// For each branch, whether its searches are no longer needed.
    is_dropped: Vec<AtomicBool>,
    control: &'a Control,
    task: Task,
}

impl Walk<'_> {
    /// The first move in the solver's order with which the side on turn reaches `aim`.
    pub fn run(
        solver: &PlacementSolver,
        position: &Position,
        aim: Aim,
        control: &Control,
    ) -> Result<Option<Move>> {
        let moves = solver.distinct_moves(position, control)?;
        let walk = Walk {
            solver,
            position,
            aim,
            branches: Mutex::new(moves.iter().map(|_| Branch::default()).collect()),
            is_dropped: moves.iter().map(|_| AtomicBool::new(false)).collect(),
            task: control.count("moves", moves.len() as u64),
            moves,
            control,
        };
        together(control.threads(), || {
            walk.work().inspect_err(|_| walk.drop_from(0))
        })?;
        let winner = walk.branches.lock().iter().position(Branch::is_proven);
        solver.note(position, aim, winner.is_some(), &[])?;
        Ok(winner.map(|index| walk.moves[index]))
    }

    fn drop_from(&self, first: usize) {
        self.is_dropped[first..]
            .iter()
            .for_each(|flag| flag.store(true, Ordering::Relaxed));
    }

    fn work(&self) -> Result<()> {
        let game = &self.solver.game;
        while let Some((index, reply)) = self.take()? {
            let line = Vec::from_iter([self.moves[index]].into_iter().chain(reply));
            let end = line.iter().fold(*self.position, |position, &chosen| {
                plain::after(game, &position, chosen)
            });
            let stop = || self.is_dropped[index].load(Ordering::Relaxed);
            let Some(holds) = self.solver.holds(&end, self.aim, &stop, self.control)? else {
                continue;
            };
            self.solver.note(&end, self.aim, holds, &line)?;
            let mut branches = self.branches.lock();
            let branch = &mut branches[index];
            (branch.running, branch.held) = (branch.running - 1, branch.held + usize::from(holds));
            branch.is_refuted |= !holds;
            if branch.is_refuted {
                self.is_dropped[index].store(true, Ordering::Relaxed);
            } else if branch.is_proven() {
                // Earlier moves are still finished, so that timing does not choose the best.
                self.drop_from(index + 1);
            }
            if branch.is_refuted || branch.is_proven() {
                self.solver.note(
                    &plain::after(game, self.position, line[0]),
                    self.aim,
                    !branch.is_refuted,
                    &line[..1],
                )?;
            }
            self.tell(&branches);
        }
        Ok(())
    }

    /// The next task. The longer a move has held, the more threads may try its replies at once.
    fn take(&self) -> Result<Option<(usize, Option<Move>)>> {
        let mut branches = self.branches.lock();
        let open = || {
            (0..branches.len()).filter(|&index| {
                branches[index].has_work() && !self.is_dropped[index].load(Ordering::Relaxed)
            })
        };
        let Some(index) = open()
            .find(|&index| branches[index].running <= branches[index].held / 2)
            .or_else(|| open().next())
        else {
            return Ok(None);
        };
        let branch = &mut branches[index];
        if branch.waiting.is_none() {
            let (solver, after) = (
                self.solver,
                plain::after(&self.solver.game, self.position, self.moves[index]),
            );
            let has_replies = solver.game.turn(&after).side() != self.aim.side
                && solver.known(&after, self.aim).is_none();
            let replies = if has_replies {
                solver.distinct_moves(&after, self.control)?
            } else {
                Vec::new()
            };
            branch.waiting = Some(if has_replies {
                replies.into_iter().rev().map(Some).collect()
            } else {
                vec![None]
            });
        }
        branch.running += 1;
        Ok(branch
            .waiting
            .as_mut()
            .and_then(Vec::pop)
            .map(|reply| (index, reply)))
    }

    fn tell(&self, branches: &[Branch]) {
        self.task.set(
            branches.iter().filter(|own| own.is_refuted).count() as u64,
            branches.len() as u64,
        );
        if let Some((index, first)) = branches
            .iter()
            .enumerate()
            .find(|(_, own)| !own.is_refuted && own.waiting.is_some())
        {
            let all = first.held + first.running + first.waiting.as_ref().map_or(0, Vec::len);
            self.task.note(format!(
                "({} holds against {} of {all} replies)",
                plain::move_text(&self.solver.game, self.moves[index]),
                first.held
            ));
        }
    }
}
