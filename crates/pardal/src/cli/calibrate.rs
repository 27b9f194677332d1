//! `pardal calibrate`

use std::io::Write;

use clap::Args;
use pardal_core::Spec;
use serde_json::json;

use super::Failure;
use super::progress::with_pulse;
use crate::Catalogue;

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
    #[arg(long, value_name = "MS", required = true, value_delimiter = '/', value_parser = time)]
    ms: Vec<f64>,

    /// Print a JSON list of agent, ms and spec
    #[arg(long)]
    json: bool,
}

fn time(text: &str) -> Result<f64, String> {
    let ms = text.trim().parse().ok();
    let (least, most) = Catalogue::CALIBRATED_MS.into_inner();
    ms.filter(|ms| (least..=most).contains(ms))
        .ok_or_else(|| format!("give a time from {least} to {most} ms"))
}

impl Calibrate {
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let game = catalogue.game(&Spec::parse(&self.game)?)?;
        let mut agents = Vec::new();
        for text in &self.agents {
            for point in Spec::parse_sweep(text)? {
                // A mistyped agent is found before the others have taken their time.
                catalogue.agent(&game, &point.spec)?;
                agents.push(point.spec);
            }
        }
        let mut rows = Vec::new();
        for agent in &agents {
            for &ms in &self.ms {
                let what = format!("Timing {agent} at {ms} ms");
                let spec = with_pulse(&what, || catalogue.calibrate(&game, agent, ms))?;
                if !self.json {
                    writeln!(out, "{spec}")?;
                }
                rows.push(
                    json!({ "agent": agent.to_string(), "ms": ms, "spec": spec.to_string() }),
                );
            }
        }
        if self.json {
            writeln!(out, "{}", serde_json::Value::from(rows))?;
        }
        Ok(())
    }
}
