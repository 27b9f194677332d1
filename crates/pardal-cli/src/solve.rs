//! `pardal solve`

mod answer;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use cpu_time::ProcessTime;
use pardal_core::{SolverSettings, Spec};
use pardal_lab::Solving;

use super::args::{PositionArgs, ThreadArgs};
use super::positions::write_csv;
use super::{Console, Failure};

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

    /// Keep a placement game's results in this file as they come, and go on from those in it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Use none of the results that ship with the program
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
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let (game, control) = (
            Spec::parse(&self.position.game)?,
            &self.threads.over(console.control),
        );
        if self.counts {
            return Ok(answer::write_counts(
                &pardal_lab::counts(&console.catalogue.game(&game)?, control)?,
                console.out,
            )?);
        }
        let settings = SolverSettings {
            fresh: self.fresh,
            checkpoint: self.checkpoint,
        };
        let request = Solving {
            game,
            moves: self.position.moves,
            each_move: self.each_move,
            settings,
        };
        if let Some(path) = &self.position_file {
            let batches = pardal_lab::solve_file(&request, path, console.catalogue, control)?;
            return write_csv(answer::COLUMNS, batches, answer::cells, console.out);
        }
        let (started, cpu) = (Instant::now(), ProcessTime::try_now());
        let (game, answer) = match &self.out {
            Some(folder) => pardal_lab::first_moves(&request, folder, console.catalogue, control)?,
            None => pardal_lab::solve(&request, console.catalogue, control)?,
        };
        if let Ok(cpu) = cpu.and_then(|cpu| cpu.try_elapsed())
            && started.elapsed() > NOTABLE
        {
            let [wall, cpu] = [started.elapsed(), cpu].map(|time| time.as_secs_f64());
            control.say(format_args!(
                "Solved in {wall:.1} s, with {cpu:.1} s of CPU time."
            ));
        }
        match self.json {
            true => Ok(writeln!(console.out, "{}", answer::to_json(&answer))?),
            false => Ok(console
                .out
                .write_all(answer::to_text(&answer, &game).as_bytes())?),
        }
    }
}
