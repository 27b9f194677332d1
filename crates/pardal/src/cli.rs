//! The command line. Results go to standard output, progress and warnings to standard error.

mod analyse;
mod args;
mod bench;
mod builds;
mod cache;
mod calibrate;
mod check_agent;
mod choose;
mod completions;
mod failure;
mod figures;
mod from_ply;
mod games;
mod grade;
mod interrupt;
mod list;
mod merge;
mod moves;
mod onlooker;
mod perft;
mod play;
mod positions;
mod progress;
mod replay;
mod report;
mod review;
mod rows;
mod run;
mod solve;
mod sprt;
mod terminal;
mod tile;
#[cfg(feature = "train")]
mod train;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use pardal_core::cpu;
use pardal_play::words;

use crate::Catalogue;
use builds::Builds;
use failure::Failure;

/// Seeded tournaments of game-playing agents, graded against perfect play
#[derive(Parser)]
#[command(name = "pardal", version, arg_required_else_help = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Use this instruction set, not the fastest: portable, avx2-no-pdep, avx2 or avx512
    #[arg(
        long,
        global = true,
        env = "PARDAL_CPU",
        value_name = "PATH",
        hide_short_help = true
    )]
    cpu: Option<String>,

    /// The `--threads` of the command, if it has that flag, which holds for a solver's tables too.
    #[arg(skip)]
    threads: Option<usize>,
}

const EXAMPLES: &str = "\
Examples:
  pardal list
  pardal run --game leopards --agent random --agent mcts:iterations=100/1000
  pardal play --game leopards --agent alphabeta:depth=4
  pardal play --web
  pardal solve --game pentomino:board=6x6
  pardal tile 6x10

A game or an agent is a name with options, such as mcts:iterations=1000,c=1.0.
Each command has examples of its own: pardal help run";

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Run>),
    Report(report::Report),
    Analyse(analyse::Analyse),
    Figures(figures::Figures),
    Grade(grade::Grade),
    Sprt(sprt::Sprt),
    Calibrate(calibrate::Calibrate),
    #[cfg(feature = "train")]
    Train(train::Train),
    Replay(replay::Replay),
    Play(play::Play),
    Solve(solve::Solve),
    Positions(positions::Positions),
    Cache(cache::Cache),
    Tile(tile::Tile),
    Verify(verify::Verify),
    Merge(merge::Merge),
    CheckAgent(check_agent::CheckAgent),
    List(list::List),
    Moves(moves::Moves),
    Choose(choose::Choose),
    Perft(perft::Perft),
    #[command(subcommand)]
    Bench(bench::Bench),
    Completions(completions::Completions),
}

impl Cli {
    fn read(
        arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> Result<Cli, clap::Error> {
        let matches = Cli::command().try_get_matches_from(arguments)?;
        let threads =
            |(_, given): (_, &clap::ArgMatches)| given.try_get_one::<u16>("threads").ok()?.copied();
        Ok(Cli {
            threads: matches.subcommand().and_then(threads).map(usize::from),
            ..Cli::from_arg_matches(&matches)?
        })
    }

    fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        interrupt::install();
        // An empty variable is the usual way to unset one.
        if let Some(name) = self.cpu.filter(|name| !name.trim().is_empty()) {
            let refuse = |reason| Failure::bad_input(format!("--cpu or PARDAL_CPU: {reason}"));
            let path: cpu::Path = name.parse().map_err(refuse)?;
            cpu::force(path).map_err(Failure::bad_input)?;
        }
        let (mut catalogue, builds) = (catalogue.clone(), Arc::new(Builds::new(self.threads)));
        let catalogue = &*catalogue.supervise(builds.clone());
        match self.command {
            Command::Report(command) => command.run(catalogue, out),
            Command::Run(command) => command.run(catalogue, out),
            Command::Analyse(command) => command.run(catalogue, out),
            Command::Figures(command) => command.run(catalogue, out),
            Command::Grade(command) => command.run(catalogue, out),
            Command::Sprt(command) => command.run(catalogue, out),
            Command::Calibrate(command) => command.run(catalogue, out),
            #[cfg(feature = "train")]
            Command::Train(command) => command.run(catalogue, out),
            Command::Replay(command) => command.run(catalogue, builds, out),
            Command::Play(command) => command.run(catalogue, builds, out),
            Command::Solve(command) => command.run(catalogue, &*builds, out),
            Command::Positions(command) => command.run(catalogue, out),
            Command::Cache(command) => command.run(out),
            Command::Tile(command) => command.run(out),
            Command::Verify(command) => command.run(catalogue, out),
            Command::Merge(command) => command.run(catalogue, out),
            Command::CheckAgent(command) => command.run(catalogue, out),
            Command::List(command) => command.run(catalogue, out),
            Command::Moves(command) => command.run(catalogue, out),
            Command::Choose(command) => command.run(catalogue, out),
            Command::Perft(command) => command.run(catalogue, out),
            Command::Bench(command) => command.run(catalogue, out),
            Command::Completions(command) => command.run(catalogue, out),
        }?;
        Ok(out.flush()?)
    }
}

/// Runs the process's command line with the games and agents of `catalogue`.
///
/// The exit code is 0 when done, 2 for bad input, 130 when interrupted and 1 for any other failure.
pub fn main(catalogue: &Catalogue) -> ExitCode {
    run(catalogue, std::env::args_os())
}

/// Like [`main`], with these arguments. The first is the program's name.
pub fn run(
    catalogue: &Catalogue,
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> ExitCode {
    match Cli::read(arguments) {
        Ok(cli) => exit_code(cli.run(catalogue, &mut io::stdout())),
        Err(usage) => {
            // Help that cannot be written has nowhere else to go.
            let _ = usage.print();
            ExitCode::from(if usage.use_stderr() { 2 } else { 0 })
        }
    }
}

/// Like [`run`], with the results and the help written to `out`, in no colour. Progress, warnings
/// and errors still go to standard error.
pub fn run_to(
    catalogue: &Catalogue,
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    out: &mut dyn Write,
) -> ExitCode {
    exit_code(match Cli::read(arguments) {
        Ok(cli) => terminal::without_colour(|| cli.run(catalogue, out)),
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            return ExitCode::from(2);
        }
        Err(help) => write!(out, "{help}").map_err(Failure::from),
    })
}

fn exit_code(result: Result<(), Failure>) -> ExitCode {
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
