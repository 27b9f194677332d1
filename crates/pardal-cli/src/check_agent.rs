//! `pardal check-agent`

use clap::Args;
use pardal_lab::{AgentCheck, Passed};
use pardal_tournament::{AgentItem, GameItem};

use super::{Console, Failure};

/// Check an outside agent against the protocol, and that a seed always gives the same moves
#[derive(Args)]
#[command(after_help = "Examples:
  pardal check-agent -- python3 my_agent.py
  pardal check-agent --game pentomino-teams --rounds 10 -- ./my-agent --depth 2")]
pub(super) struct CheckAgent {
    /// A game to try; repeat for more
    #[arg(long = "game", value_name = "SPEC", default_values = ["leopards", "pentomino"])]
    games: Vec<GameItem>,

    /// How many games to play from each seat, against random moves
    #[arg(long, value_name = "N", default_value_t = 3)]
    rounds: u64,

    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// The time limit for a move [default: 10]
    #[arg(long, value_name = "SECONDS")]
    move_seconds: Option<f64>,

    /// The time limit for starting [default: 30]
    #[arg(long, value_name = "SECONDS")]
    start_seconds: Option<f64>,

    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

impl CheckAgent {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let agent = AgentItem::command("The agent", self.command);
        let agent = self
            .move_seconds
            .into_iter()
            .fold(agent, AgentItem::move_seconds);
        let agent = self
            .start_seconds
            .into_iter()
            .fold(agent, AgentItem::start_seconds);
        let request = AgentCheck {
            games: self.games,
            agent,
            rounds: self.rounds,
            seed: self.seed,
        };
        let mut written = Ok(());
        let mut tell = |passed| {
            written = match passed {
                Passed::Start => writeln!(console.out, "ok  It starts, and speaks protocol 1."),
                Passed::Games(count) => writeln!(
                    console.out,
                    "ok  It played {count} games, from every seat, with legal moves in time."
                ),
                Passed::Repeat => writeln!(
                    console.out,
                    "ok  The same seeds gave the same moves, in a new process and another order."
                ),
            }
        };
        pardal_lab::check_agent(request, &mut tell, console.catalogue, console.control)?;
        Ok(written?)
    }
}
