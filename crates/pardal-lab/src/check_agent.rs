//! Checks an outside program against the protocol, and that a seed always gives the same moves.

use pardal_agents::External;
use pardal_catalogue::Catalogue;
use pardal_core::{AgentHandle, Control, Error, GameHandle, Result, Rng, Seat, Seed};
use pardal_tournament::{AgentItem, GameItem};

use crate::{entrants, within};

/// A program to check.
#[derive(Clone, Debug)]
pub struct AgentCheck {
    /// The games to try.
    pub games: Vec<GameItem>,
    /// The program.
    pub agent: AgentItem,
    /// How many games it plays from each seat, against random moves.
    pub rounds: u64,
    /// Their seed.
    pub seed: u64,
}

/// A part of the check that the program has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passed {
    /// It starts, and speaks the protocol.
    Start,
    /// It played so many games, with legal moves in time.
    Games(usize),
    /// It played them alike in a new process and another order.
    Repeat,
}

/// Tells each part that is `passed`, and fails at the first that is not.
pub fn check_agent(
    request: AgentCheck,
    passed: &mut dyn FnMut(Passed),
    catalogue: &Catalogue,
    control: &Control,
) -> Result<()> {
    let rounds = within("rounds", request.rounds, 1..=10_000)?;
    let experiment = entrants::read(request.games, vec![request.agent], Vec::new())?;
    let games = entrants::games(&experiment, catalogue)?;
    let program = experiment
        .programs()
        .next()
        .ok_or_else(|| Error::input("the agent is no outside program"))?;
    let start = || {
        External {
            program: program.clone(),
            strict: true,
        }
        .start(&games)
        .map_err(Error::failure)
    };
    let mut trials = Vec::new();
    for (index, game) in games.iter().enumerate() {
        for seat in (0..game.seats()).map(Seat::new) {
            trials.extend((1..=rounds).map(|round| Trial {
                index,
                game,
                seat,
                round,
            }));
        }
    }
    let task = control.count("games", 2 * trials.len() as u64);
    let play = |trial: &Trial, agents: &[AgentHandle]| {
        trial
            .play(agents, request.seed, control)
            .inspect(|_| task.advance(1))
    };

    let agents = start()?;
    passed(Passed::Start);
    let played = trials
        .iter()
        .map(|trial| play(trial, &agents))
        .collect::<Result<Vec<_>>>()?;
    passed(Passed::Games(played.len()));
    drop(agents);

    // In reverse, so that anything carried from one game to the next shows too.
    let agents = start()?;
    for (trial, before) in trials.iter().zip(&played).rev() {
        let again = play(trial, &agents)?;
        let mut moves = before.split(' ').zip(again.split(' ')).zip(1..);
        if let Some(((before, again), number)) = moves.find(|((one, other), _)| one != other) {
            return Err(trial.fault(&format!(
                "the same seed gave `{before}` as move {number}, and then `{again}`. Draw all \
                 randomness from `seed`, and keep nothing from one game to the next"
            )));
        }
    }
    passed(Passed::Repeat);
    Ok(())
}

/// One game of the check.
struct Trial<'a> {
    /// An index into the games.
    index: usize,
    game: &'a GameHandle,
    seat: Seat,
    round: u64,
}

impl Trial<'_> {
    /// Gives the game's moves.
    fn play(&self, agents: &[AgentHandle], seed: u64, control: &Control) -> Result<String> {
        let keys = [self.game.identity(), &self.seat.index().to_string()];
        let [own_seed, other_seed] = Seed::new(seed, &keys).words(self.round);
        let (mut board, mut rng) = (self.game.board(), Rng::new(other_seed));
        let mut player = agents[self.index].player();
        player.begin(&board, self.seat, own_seed);
        loop {
            control.check()?;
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

    fn fault(&self, reason: &str) -> Error {
        let (game, seat) = (self.game.label(), self.seat.index());
        Error::failure(format!("in seat {seat} of `{game}`, {reason}"))
    }
}
