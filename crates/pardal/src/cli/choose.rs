//! `pardal choose`

use std::io::Write;

use clap::Args;
use pardal_core::{Seed, Side, Spec};

use super::args::PositionArgs;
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
        let (game, mut board) = self.position.open(catalogue)?;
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
        let mut player = agent.player();
        player.begin(&board, seat, seed);
        player
            .play(&mut board)
            .map_err(|forfeit| Failure::other(format!("the agent gave no move: {forfeit}")))?;
        Ok(writeln!(out, "{}", board.last_move().unwrap_or_default())?)
    }
}
