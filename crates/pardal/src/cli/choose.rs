//! `pardal choose`

mod thought;

use std::io::Write;

use clap::Args;
use pardal_core::{AgentHandle, Board, Player, Seed, Side, Spec};
use pardal_tournament::catch_panic;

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
        let [seed] = Seed::new(self.seed, &[game.identity(), agent.identity()]).words(0);
        let (player, after) = ask(&agent, &board, seed)?;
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

/// A new instance of the agent, and an unfinished board after one move by it.
fn ask(agent: &AgentHandle, board: &Board, seed: u64) -> Result<(Player, Board), Failure> {
    agent.prepare(board)?;
    let think = || {
        let (mut player, mut board) = (agent.player(), board.clone());
        player.begin(&board, board.turn(), seed);
        player.play(&mut board).map(|_| (player, board))
    };
    with_pulse("The agent is thinking", || catch_panic(think)).map_err(|forfeit| {
        Failure::other(format!("`{}` gave no move: {forfeit}", agent.identity()))
    })
}
