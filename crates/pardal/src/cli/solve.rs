//! `pardal solve`

mod answer;
mod position_file;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use cpu_time::ProcessTime;
use indicatif::HumanCount;
use pardal_core::{Board, GameHandle, Supervisor};
use pardal_report::first_moves::Export;

use super::args::{PositionArgs, ThreadArgs};
use super::progress::Progress;
use super::{Failure, terminal};
use crate::{Answer, Catalogue, Solver};

/// Only a solve that takes longer than this says how long it took.
const NOTABLE: Duration = Duration::from_secs(2);

/// Find who wins a position under perfect play, and a best move
#[derive(Args)]
#[command(after_help = "Examples:
  pardal solve --game leopards --moves \"b0 a1\" --each-move
  pardal solve --game catch-the-hare --counts
  pardal solve --game pentomino-draft:board=6x6 --json
  pardal solve --game pentomino --moves N:c4d4d5e5f5 --fresh --checkpoint orman.checkpoint
  pardal solve --game pentomino:board=7x6 --each-move --out openings")]
pub(super) struct Solve {
    #[command(flatten)]
    position: PositionArgs,

    /// List the value of every legal move too
    #[arg(long)]
    each_move: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    /// Keep a pentomino solve's results in this file as they come, and go on from those in it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Use none of the pentomino results that ship with the program
    #[arg(long)]
    fresh: bool,

    /// At the start of `pentomino`, write the table, proofs and charts of the first moves here
    #[arg(long, value_name = "DIR", requires = "each_move")]
    out: Option<PathBuf>,

    /// Solve the position on each line of this file, and print CSV: moves, winner, plies, best
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "each_move", "json"])]
    position_file: Option<PathBuf>,

    /// For a hunt whose few start on the board, print as CSV who wins how many arrangements
    #[arg(long, conflicts_with_all = ["moves", "each_move", "json", "position_file"])]
    counts: bool,

    /// Print JSON: winner, best, plies, and with --each-move also moves
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(super) fn run(
        self,
        catalogue: &Catalogue,
        builds: &dyn Supervisor,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let (game, board) = self.position.open(catalogue)?;
        if self.counts {
            let counts = Solver::new(&game)?.counts(builds)?;
            return Ok(answer::write_counts(&counts, out)?);
        }
        if let Some(path) = &self.position_file {
            return self.solve_file(path, &game, out);
        }
        let (started, cpu) = (Instant::now(), ProcessTime::try_now());
        // The solver owns the progress bar, which so is gone before anything is printed.
        let answer = self.answer(&self.solver(&game)?, &board)?;
        if let Ok(cpu) = cpu.and_then(|cpu| cpu.try_elapsed())
            && started.elapsed() > NOTABLE
        {
            let [wall, cpu] = [started.elapsed(), cpu].map(|time| time.as_secs_f64());
            terminal::say(format_args!(
                "Solved in {wall:.1} s, with {cpu:.1} s of CPU time."
            ));
        }
        if self.json {
            Ok(writeln!(out, "{}", answer::to_json(&answer))?)
        } else {
            Ok(out.write_all(answer::to_text(&answer, &game).as_bytes())?)
        }
    }

    fn solver(&self, game: &GameHandle) -> Result<Solver, Failure> {
        let bar = Progress::new("moves");
        let solver = Solver::new(game)?
            .with_threads(NonZeroUsize::new(self.threads.count()).unwrap_or(NonZeroUsize::MIN))
            .with_stored_results(!self.fresh)
            .with_progress(move |now| {
                bar.note(format!("({} positions searched)", HumanCount(now.searched)));
                bar.set(now.done as u64, now.total as u64);
            });
        let Some(path) = &self.checkpoint else {
            return Ok(solver);
        };
        if !solver.is_search() {
            terminal::warn("only the pentomino games keep a checkpoint");
        }
        Ok(solver.with_checkpoint(path)?)
    }

    fn answer(&self, solver: &Solver, board: &Board) -> Result<Answer, Failure> {
        match &self.out {
            Some(folder) => export_first_moves(solver, board, folder),
            None if self.each_move => Ok(solver.each_move(board)?),
            None => Ok(solver.solve(board)?),
        }
    }
}

fn export_first_moves(solver: &Solver, board: &Board, folder: &Path) -> Result<Answer, Failure> {
    let export = Export::new(folder);
    let warn = |warning: Option<String>| warning.into_iter().for_each(terminal::warn);
    let found = match board.plies() {
        0 => solver.first_moves(|table| export.update(table).map(warn).map_err(Failure::from))?,
        _ => None,
    };
    let (answer, table) = found.ok_or_else(|| {
        Failure::bad_input(
            "--out writes the first moves of the game `pentomino`, so it needs that game and no --moves",
        )
    })?;
    warn(export.write(&table)?);
    terminal::say(format_args!(
        "The table, proofs and charts are in {}.",
        folder.display()
    ));
    Ok(answer)
}
