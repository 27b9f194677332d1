//! `pardal choose`

mod thought;

use std::io::Write;

use clap::Args;
use pardal_core::{Side, Spec};
use pardal_tournament::internal::{choose_seed, one_move};

use super::args::PositionArgs;
use super::progress::with_pulse;
use super::{Failure, terminal};
use crate::Catalogue;
use thought::Thought;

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
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let (game, board) = self.position.open(catalogue)?;
        let agent = catalogue.agent(&game, &Spec::parse(&self.agent)?)?;
        if let Some(outcome) = board.outcome() {
            let winner = Side::winner_name(outcome.winner);
            return Err(Failure::bad_input(format!(
                "the game is over ({}; winner: {winner}), so there is no move to choose",
                outcome.ending
            )));
        }
        let seat = board.turn();
        if let Some(caution) = agent.caution(seat.side(), board.plies() as u32) {
            terminal::warn(caution);
        }
        agent.prepare(&board)?;
        let think = || one_move(&agent, &board, choose_seed(self.seed, &game, &agent), None);
        let (player, after) = with_pulse("The agent is thinking", think).map_err(|forfeit| {
            Failure::other(format!("`{}` gave no move: {forfeit}", agent.identity()))
        })?;
        let thought = Thought::of(&player, &after);
        if self.json {
            return Ok(writeln!(out, "{}", thought.to_json())?);
        }
        // Scripts read the move alone from standard output.
        writeln!(out, "{}", thought.chosen())?;
        thought.details().lines().for_each(terminal::say);
        Ok(())
    }
}
