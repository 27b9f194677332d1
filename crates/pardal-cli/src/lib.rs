//! The command line. Results go to standard output, progress and warnings to standard error.

mod analyse;
mod args;
mod bench;
mod cache;
mod calibrate;
mod check_agent;
mod choose;
mod completions;
mod failure;
mod figures;
mod grade;
mod interrupt;
mod list;
mod merge;
mod moves;
mod perft;
mod play;
mod positions;
mod progress;
mod replay;
mod report;
mod run;
mod solve;
mod sprt;
mod terminal;
mod tile;
mod train;
mod tune;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use failure::Failure;
use pardal_core::{Control, Error, cpu};

use pardal_catalogue::Catalogue;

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
    Tune(tune::Tune),
    Calibrate(calibrate::Calibrate),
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

/// What each command works with.
struct Console<'a> {
    catalogue: &'a Catalogue,
    control: &'a Control,
    out: &'a mut dyn Write,
}

impl Cli {
    fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let control = &Control::default().with_listener(terminal::tell);
        interrupt::install(control);
        // An empty variable is the usual way to unset one.
        if let Some(name) = self.cpu.filter(|name| !name.trim().is_empty()) {
            let refuse = |reason| Error::input(format!("--cpu or PARDAL_CPU: {reason}"));
            let path: cpu::Path = name.parse().map_err(refuse)?;
            cpu::force(path).map_err(Error::input)?;
        }
        let (out, _shown) = (&mut progress::Clearing(out), progress::show(control));
        let console = Console {
            catalogue,
            control,
            out,
        };
        let result = match self.command {
            Command::Report(command) => command.run(console),
            Command::Run(command) => command.run(console),
            Command::Analyse(command) => command.run(console),
            Command::Figures(command) => command.run(console),
            Command::Grade(command) => command.run(console),
            Command::Sprt(command) => command.run(console),
            Command::Tune(command) => command.run(console),
            Command::Calibrate(command) => command.run(console),
            Command::Train(command) => command.run(console),
            Command::Replay(command) => command.run(console),
            Command::Play(command) => command.run(console),
            Command::Solve(command) => command.run(console),
            Command::Positions(command) => command.run(console),
            Command::Cache(command) => command.run(console),
            Command::Tile(command) => command.run(console),
            Command::Verify(command) => command.run(console),
            Command::Merge(command) => command.run(console),
            Command::CheckAgent(command) => command.run(console),
            Command::List(command) => command.run(console),
            Command::Moves(command) => command.run(console),
            Command::Choose(command) => command.run(console),
            Command::Perft(command) => command.run(console),
            Command::Bench(command) => command.run(console),
            Command::Completions(command) => command.run(console),
        };
        let flushed = out.flush();
        result.and(flushed.map_err(Failure::from))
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
    match Cli::try_parse_from(arguments) {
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
    exit_code(match Cli::try_parse_from(arguments) {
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
