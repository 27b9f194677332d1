//! `solve` for the pentomino games, whose solves can be long.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use indicatif::HumanCount;
use pardal_core::{Game, Side, Value, plain};
use pardal_pentomino::{Move, Pentomino, Position};
use pardal_report::first_moves::Export;
use pardal_solve::{CheckpointError, PentominoSolver};

use super::Solve;
use super::answer::Answer;
use crate::cli::progress::Progress;
use crate::cli::{Failure, terminal};

/// Only a solve that takes longer than this says how long it took.
const NOTABLE: Duration = Duration::from_secs(2);

/// Whether this is where first moves are classified.
pub(super) fn is_opening(game: &Pentomino, position: &Position) -> bool {
    !game.variant().has_picks() && position.ply() == 0
}

pub(super) fn solve(
    command: &Solve,
    game: &Pentomino,
    position: &Position,
) -> Result<Answer, Failure> {
    let (started, cpu) = (Instant::now(), ProcessTime::try_now());
    // The solver owns the progress bar, which so is gone before anything is printed.
    let answer = answer(command, &solver(command, game)?, game, position)?;
    if let Ok(cpu) = cpu.and_then(|cpu| cpu.try_elapsed())
        && started.elapsed() > NOTABLE
    {
        let [wall, cpu] = [started.elapsed(), cpu].map(|time| time.as_secs_f64());
        terminal::say(format_args!(
            "Solved in {wall:.1} s, with {cpu:.1} s of CPU time."
        ));
    }
    Ok(answer)
}

fn solver(command: &Solve, game: &Pentomino) -> Result<PentominoSolver, Failure> {
    let bar = Progress::new("moves");
    let solver = PentominoSolver::new(game)
        .with_threads(NonZeroUsize::new(command.threads.count()).unwrap_or(NonZeroUsize::MIN))
        .with_stored_results(!command.fresh)
        .with_progress(move |now| {
            bar.note(format!("({} positions searched)", HumanCount(now.searched)));
            bar.set(now.done as u64, now.total as u64);
        });
    match &command.checkpoint {
        Some(path) => Ok(solver.with_checkpoint(path)?),
        None => Ok(solver),
    }
}

fn answer(
    command: &Solve,
    solver: &PentominoSolver,
    game: &Pentomino,
    position: &Position,
) -> Result<Answer, Failure> {
    if !command.each_move {
        let solution = solver.solve(position)?;
        return Ok(Answer {
            value: Value::win(solution.winner, None),
            best: solution.best.map(|best| plain::move_text(game, best)),
            moves: None,
        });
    }
    let winners = if is_opening(game, position) {
        first_moves(command, solver, game)?
    } else {
        solver.each_move(position)?
    };
    let mover = game.turn(position).side();
    let wins = winners.iter().any(|&(_, winner)| winner == mover);
    let value = Value::win(if wins { mover } else { mover.other() }, None);
    let moves = winners.into_iter();
    let moves =
        moves.map(|(chosen, winner)| (plain::move_text(game, chosen), Value::win(winner, None)));
    Ok(Answer::from_moves(value, mover, moves.collect()))
}

fn first_moves(
    command: &Solve,
    solver: &PentominoSolver,
    game: &Pentomino,
) -> Result<Vec<(Move, Side)>, Failure> {
    let export = command.out.as_deref().map(Export::new);
    let openings = solver.openings(|openings| {
        (export.iter().try_for_each(|export| export.update(openings))).map_err(Failure::from)
    })?;
    let openings = openings.expect("the game has no picks");
    if let Some((export, folder)) = export.zip(command.out.as_ref()) {
        export.write(&openings)?;
        terminal::say(format_args!(
            "The table, proofs and charts are in {}.",
            folder.display()
        ));
    }
    let moves = plain::moves(game, &game.start()).into_iter();
    Ok(moves
        .map(|first| {
            (
                first,
                openings.winner(first).expect("every opening is decided"),
            )
        })
        .collect())
}

impl From<CheckpointError> for Failure {
    fn from(error: CheckpointError) -> Failure {
        match error {
            CheckpointError::Refused { .. } => Failure::bad_input(error),
            _ => Failure::other(error),
        }
    }
}
