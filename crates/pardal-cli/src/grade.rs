//! `pardal grade`

use std::path::PathBuf;

use clap::Args;
use pardal_lab::{Grading, Output, Part};
use pardal_tournament::{AgentItem, GameItem};

use super::args::{CostArgs, FromPlyArgs, ThreadArgs};
use super::{Console, Failure};

/// Grade agents on one common set of solved positions
#[derive(Args)]
#[command(after_help = "Examples:
  pardal grade --game leopards --agent random --agent alphabeta:depth=2/4/6
  pardal grade --game pentomino --agent alphabeta --agent mcts --cpu-ms 0.1/1 --positions 500
  pardal grade --game leopards --agent '{ name = \"Mine\", command = [\"python3\", \"my_agent.py\"] }'

It writes grade.csv, grade-comparisons.csv, grade-positions.csv and charts for each game.")]
pub(super) struct Grade {
    /// A game, such as leopards or pentomino:board=6x6
    #[arg(long = "game", value_name = "SPEC", required = true)]
    games: Vec<GameItem>,

    /// An agent, a sweep such as mcts:iterations=100/1000, or a table as for `run`
    #[arg(long = "agent", value_name = "SPEC", required = true)]
    agents: Vec<AgentItem>,

    #[command(flatten)]
    cost: CostArgs,

    /// The number of positions in each game, up to 100000 [default: 1000, or all of a file]
    #[arg(long, value_name = "N")]
    positions: Option<u64>,

    /// Take the positions from a file with one a line, or from a CSV file with the column moves
    #[arg(long, value_name = "FILE")]
    position_file: Option<PathBuf>,

    /// Keep to the boards of one part: test, which is a fifth of all, or train
    #[arg(long)]
    part: Option<Part>,

    /// From so many of the positions, each agent plays on against perfect
    #[arg(long, value_name = "N", default_value_t = Grading::default().play_on)]
    play_on: u64,

    /// The seed of the positions, and of the agents' random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    from_ply: FromPlyArgs,

    /// The folder to write in [default: runs/grade-DIGEST]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Grade {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let request = Grading {
            games: self.games,
            agents: self.agents,
            cpu_ms: self.cost.cpu_ms,
            positions: self.positions,
            position_file: self.position_file,
            part: self.part,
            play_on: self.play_on,
            seed: self.seed,
            from_ply: self.from_ply.plies,
            out: self.out.map_or(Output::Usual, Output::Folder),
        };
        let graded = pardal_lab::grade(
            request,
            console.catalogue,
            &self.threads.over(console.control),
        )?;
        if let Some((folder, tables)) = graded.written {
            writeln!(
                console.out,
                "{tables}\nIn {}: grade.csv, grade-comparisons.csv, grade-positions.csv and charts/",
                folder.display()
            )?;
        }
        Ok(())
    }
}
