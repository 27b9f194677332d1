//! `pardal check-agent`

use std::io::Write;

use clap::Args;
use pardal_agents::External;
use pardal_core::{AgentHandle, GameHandle, Rng, Seat, Seed};
use pardal_tournament::{AgentItem, Experiment, Flags};

use super::Failure;
use crate::Catalogue;

/// Check an outside agent against the protocol, and that a seed always gives the same moves
#[derive(Args)]
#[command(after_help = "Examples:
  pardal check-agent -- python3 my_agent.py
  pardal check-agent --game pentomino-teams --rounds 10 -- ./my-agent --depth 2")]
pub(super) struct CheckAgent {
    /// A game to try; repeat for more
    #[arg(long = "game", value_name = "SPEC", default_values = ["leopards", "pentomino"])]
    games: Vec<String>,

    /// How many games to play from each seat, against random moves
    #[arg(long, value_name = "N", default_value_t = 3,
          value_parser = clap::value_parser!(u64).range(1..=10_000))]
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

/// One game of the check.
struct Trial<'a> {
    /// An index into the games.
    index: usize,
    game: &'a GameHandle,
    seat: Seat,
    round: u64,
}

impl CheckAgent {
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let experiment = self.experiment()?;
        let games = experiment
            .games()
            .iter()
            .map(|entry| catalogue.game(&entry.spec));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        let program = experiment.agents()[0]
            .programs()
            .next()
            .expect("it has a command");
        let mut external = External::new(
            program.name.clone(),
            program.command.clone(),
            program.directory.clone(),
            [program.move_limit, program.start_limit],
        );
        external.strict = true;
        let start = || external.clone().start(&games).map_err(Failure::other);
        let mut trials = Vec::new();
        for (index, game) in games.iter().enumerate() {
            for seat in (0..game.seats()).map(Seat::new) {
                let trial = |round| Trial {
                    index,
                    game,
                    seat,
                    round,
                };
                trials.extend((1..=self.rounds).map(trial));
            }
        }

        let agents = start()?;
        writeln!(out, "ok  It starts, and speaks protocol 1.")?;
        let played = trials.iter().map(|trial| trial.play(&agents, self.seed));
        let played = played.collect::<Result<Vec<_>, _>>()?;
        writeln!(
            out,
            "ok  It played {} games, from every seat, with legal moves in time.",
            played.len()
        )?;
        drop(agents);

        // In reverse, so that anything carried from one game to the next shows too.
        let agents = start()?;
        for (trial, before) in trials.iter().zip(&played).rev() {
            let again = trial.play(&agents, self.seed)?;
            let mut moves = before.split(' ').zip(again.split(' ')).zip(1..);
            if let Some(((before, again), number)) = moves.find(|((one, other), _)| one != other) {
                return Err(trial.fault(&format!(
                    "the same seed gave `{before}` as move {number}, and then `{again}`. Draw all \
                     randomness from `seed`, and keep nothing from one game to the next"
                )));
            }
        }
        Ok(writeln!(
            out,
            "ok  The same seeds gave the same moves, in a new process and another order."
        )?)
    }

    /// The games and the program, with the defaults and limits of any experiment.
    fn experiment(&self) -> Result<Experiment, Failure> {
        let mut agent = AgentItem::command("The agent", &self.command);
        if let Some(seconds) = self.move_seconds {
            agent = agent.move_seconds(seconds);
        }
        if let Some(seconds) = self.start_seconds {
            agent = agent.start_seconds(seconds);
        }
        let mut flags = Flags::default();
        flags.games.clone_from(&self.games);
        Ok(Experiment::builder().agent(agent).flags(flags).build()?)
    }
}

impl Trial<'_> {
    /// Gives the game's moves.
    fn play(&self, agents: &[AgentHandle], seed: u64) -> Result<String, Failure> {
        let keys = [self.game.identity(), &self.seat.index().to_string()];
        let [own_seed, other_seed] = Seed::new(seed, &keys).words(self.round);
        let (mut board, mut rng) = (self.game.board(), Rng::new(other_seed));
        let mut player = agents[self.index].player();
        player.begin(&board, self.seat, own_seed);
        loop {
            if let Some(outcome) = board.outcome() {
                player.end(&board, outcome);
                return Ok(board.to_string());
            }
            if board.turn() != self.seat {
                board.play_random(&mut rng);
            } else if let Err(forfeit) = player.play(&mut board) {
                return Err(self.fault(&format!(
                    "after the moves \"{board}\", it forfeited: {forfeit}"
                )));
            }
        }
    }

    fn fault(&self, reason: &str) -> Failure {
        let (game, seat) = (self.game.label(), self.seat.index());
        Failure::other(format!("in seat {seat} of `{game}`, {reason}"))
    }
}
