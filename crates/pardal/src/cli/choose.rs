//! `pardal choose`

use std::io::Write;

use clap::Args;
use pardal_core::{AgentHandle, Board, Seed, Side, Spec};

use super::args::PositionArgs;
use super::progress::with_pulse;
use super::{Failure, terminal};
use crate::Catalogue;

/// Ask an agent for its move in one position
#[derive(Args)]
#[command(after_help = "Examples:
  pardal choose --game leopards --moves \"b0 a1\" --agent alphabeta:depth=6
  pardal choose --game pentomino --agent mcts:iterations=100000 --seed 7")]
pub(super) struct Choose {
    #[command(flatten)]
    position: PositionArgs,

    /// The agent, such as greedy or mcts:iterations=1000
    #[arg(long, value_name = "SPEC")]
    agent: String,

    /// The seed of the agent's random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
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
        let after = after_move(&agent, &board, seed)?;
        Ok(writeln!(out, "{}", after.last_move().unwrap_or_default())?)
    }
}

/// An unfinished board after one move by a new instance of the agent.
pub(super) fn after_move(agent: &AgentHandle, board: &Board, seed: u64) -> Result<Board, Failure> {
    agent.prepare(board)?;
    let (mut player, mut board) = (agent.player(), board.clone());
    player.begin(&board, board.turn(), seed);
    with_pulse("The agent is thinking", || player.play(&mut board))
        .map_err(|forfeit| Failure::other(format!("the agent gave no move: {forfeit}")))?;
    Ok(board)
}
