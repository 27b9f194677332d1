//! `pardal choose`

use clap::Args;
use pardal_core::{Findings, Spec, words};
use pardal_lab::Thought;

use super::args::PositionArgs;
use super::terminal::say;
use super::{Console, Failure};

/// The text has this many of the best moves, where pentomino may have thousands.
const MOVES_SHOWN: usize = 20;

/// Ask an agent for its move in one position, and see what its search found
///
/// The move goes to standard output, and what the search found to standard error. Values run from
/// -1 to 1, for the side on turn.
#[derive(Args)]
#[command(after_help = "Examples:
  pardal choose --game leopards --moves \"b0 a1\" --agent alphabeta:depth=6
  pardal choose --game pentomino --agent mcts:iterations=100000 --seed 7 --json")]
pub(super) struct Choose {
    #[command(flatten)]
    position: PositionArgs,

    /// The agent, such as greedy or mcts:iterations=1000
    #[arg(long, value_name = "SPEC")]
    agent: String,

    /// The seed of the agent's random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Print the move and all that the search found as JSON
    #[arg(long)]
    json: bool,
}

impl Choose {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let (game, board) = self.position.open(console.catalogue)?;
        let agent = console.catalogue.agent(&game, &Spec::parse(&self.agent)?)?;
        let thought = pardal_lab::choose(&game, &agent, &board, self.seed, console.control)?;
        if self.json {
            return Ok(writeln!(console.out, "{}", thought.to_json())?);
        }
        // Scripts read the move alone from standard output.
        writeln!(console.out, "{}", thought.chosen())?;
        say_details(&thought);
        Ok(())
    }
}

fn say_details(thought: &Thought) {
    if let Some(estimate) = thought.estimate() {
        say(format_args!("value: {}", words::estimate(estimate)));
    }
    let Some(Findings {
        depth, line, moves, ..
    }) = thought.findings()
    else {
        return;
    };
    say(format_args!(
        "depth: {depth}\nnodes: {}\nline:  {}\n",
        thought.nodes(),
        line.join(" ")
    ));
    let width = moves.iter().map(|one| one.chosen.len()).fold(4, usize::max);
    say(format_args!("{:width$}  {:>10}  value", "move", "visits"));
    for one in moves.iter().take(MOVES_SHOWN) {
        let value = one.estimate.map_or("unknown".to_owned(), words::estimate);
        say(format_args!(
            "{:width$}  {:>10}  {value}",
            one.chosen, one.visits
        ));
    }
    if let Some(others @ 1..) = moves.len().checked_sub(MOVES_SHOWN) {
        say(format_args!("and {others} more, which --json lists"));
    }
}
