//! `pardal grade`

use std::path::PathBuf;

use clap::Args;
use pardal_lab::{Grading, Output};
use pardal_tournament::{AgentItem, GameItem};

use super::args::{FromPlyArgs, ThreadArgs};
use super::{Console, Failure};

/// Grade agents on one common set of solved positions
#[derive(Args)]
#[command(after_help = "Examples:
  pardal grade --game leopards --agent random --agent alphabeta:depth=2/4/6
  pardal grade --game pentomino --agent greedy --agent mcts --positions 500 --seed 7
  pardal grade --game leopards --agent '{ name = \"Mine\", command = [\"python3\", \"my_agent.py\"] }'

It writes grade.csv, grade-positions.csv and a chart for each game.")]
pub(super) struct Grade {
    /// A game, such as leopards or pentomino:board=6x6
    #[arg(long = "game", value_name = "SPEC", required = true)]
    games: Vec<GameItem>,

    /// An agent, a sweep such as mcts:iterations=100/1000, or a table as for `run`
    #[arg(long = "agent", value_name = "SPEC", required = true)]
    agents: Vec<AgentItem>,

    /// The number of positions in each game, up to 100000
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: u64,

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
            positions: self.positions,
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
                "{tables}\nIn {}: grade.csv, grade-positions.csv and charts/",
                folder.display()
            )?;
        }
        Ok(())
    }
}
