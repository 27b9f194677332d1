//! `pardal calibrate`

use clap::Args;
use pardal_core::Spec;
use pardal_lab::{Calibrated, Calibration};
use serde_json::json;

use super::{Console, Failure};

/// Find the counted budgets that cost agents a given CPU time a move on this machine
///
/// Counted budgets play the same games everywhere, which a budget in ms does not.
#[derive(Args)]
#[command(after_help = "Examples:
  pardal calibrate --game leopards-large --agent alphabeta --agent mcts --ms 0.5
  pardal calibrate --game pentomino --agent mcts:playout=random/greedy --ms 0.5/2 --json

It prints one spec for each agent and time.")]
pub(super) struct Calibrate {
    /// The game, such as leopards or pentomino:board=6x6
    #[arg(long, value_name = "SPEC")]
    game: String,

    /// An agent without its budget, or a sweep such as mcts:c=0.3/1
    #[arg(long = "agent", value_name = "SPEC", required = true)]
    agents: Vec<String>,

    /// The mean CPU time of a move in milliseconds, from 0.01 to 1000; several are separated by /
    #[arg(long, value_name = "MS", required = true, value_delimiter = '/')]
    ms: Vec<f64>,

    /// Print a JSON list of agent, ms and spec
    #[arg(long)]
    json: bool,
}

impl Calibrate {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let mut request = Calibration {
            game: Spec::parse(&self.game)?,
            agents: Vec::new(),
            ms: self.ms,
        };
        for text in &self.agents {
            request
                .agents
                .extend(Spec::parse_sweep(text)?.into_iter().map(|point| point.spec));
        }
        let mut rows = Vec::new();
        for found in pardal_lab::calibrate(&request, console.catalogue, console.control)? {
            let Calibrated { agent, ms, spec } = found?;
            match self.json {
                true => rows.push(
                    json!({ "agent": agent.to_string(), "ms": ms, "spec": spec.to_string() }),
                ),
                false => writeln!(console.out, "{spec}")?,
            }
        }
        if self.json {
            writeln!(console.out, "{}", json!(rows))?;
        }
        Ok(())
    }
}
