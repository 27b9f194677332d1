//! Turns a time into a counted budget, so that a comparison at equal cost can be reproduced.

use std::time::Duration;

use pardal_catalogue::Catalogue;
use pardal_core::{AgentHandle, Control, Error, GameHandle, Result, Seed, Spec};
use pardal_tournament::{Dial, Knob, Usage, thread_time};

use crate::moves::play_out;
use crate::within;

/// So that an agent which draws nothing at random plays different games.
const OPENING_PLIES: usize = 2;

/// A trial that is near the time takes at least the first of these. It goes on to [`ENOUGH_GAMES`],
/// but starts no game after the second.
const TRIAL_TIME: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(4)];
const ENOUGH_GAMES: u64 = 24;

/// What the agent's games against itself cost, once there are enough to compare with `ms`.
fn trial(game: &GameHandle, agent: &AgentHandle, ms: f64, control: &Control) -> Result<Usage> {
    let (mut cost, seeds, [least, most]) =
        (Usage::default(), Seed::new(0, &["calibrate"]), TRIAL_TIME);
    let mut players = Vec::from_iter((0..game.seats()).map(|_| agent.player_under(control)));
    for games in 1.. {
        let (mut board, mut rng) = (game.board(), seeds.rng(games - 1));
        while board.plies() < OPENING_PLIES && board.play_random(&mut rng) {}
        if board.outcome().is_some() {
            board.rewind(0);
        }
        let opening = board.plies();
        let (ended, cpu) = thread_time(|| play_out(&mut board, &mut players, &mut rng, control));
        ended?;
        cost.cpu += cpu;
        cost.moves += (board.plies() - opening) as u64;
        let is_far = games >= ENOUGH_GAMES / 4
            && cost
                .ms()
                .is_some_and(|own| !(ms / 2.0..ms * 2.0).contains(&own));
        if is_far || cost.cpu >= most || (games >= ENOUGH_GAMES && cost.cpu >= least) {
            break;
        }
    }
    cost.nodes = players.iter().map(|player| player.nodes()).sum();
    Ok(cost)
}

/// Agents to find budgets for.
#[derive(Clone, Debug)]
pub struct Calibration {
    /// The game.
    pub game: Spec,
    /// The agents, without their budgets.
    pub agents: Vec<Spec>,
    /// The mean CPU times of a move, in milliseconds.
    pub ms: Vec<f64>,
}

/// One agent at one time.
#[derive(Clone, Debug)]
pub struct Calibrated {
    /// The agent as it was given.
    pub agent: Spec,
    /// The time.
    pub ms: f64,
    /// The agent with the count of nodes or iterations that takes that time.
    pub spec: Spec,
}

/// Finds the counts at which the agents take those times on this machine. A time is the mean over an
/// agent's games against itself, as in a run's `timing.csv`, so moves that are forced or soon proven
/// count too. Each takes a second or more, on the calling thread.
pub fn calibrate<'a>(
    request: &'a Calibration,
    catalogue: &'a Catalogue,
    control: &'a Control,
) -> Result<impl Iterator<Item = Result<Calibrated>>> {
    request
        .ms
        .iter()
        .try_for_each(|&ms| within("ms", ms, Dial::TIMES_MS).map(drop))?;
    if request.agents.is_empty() || request.ms.is_empty() {
        return Err(
            Error::input("give at least one of `agents`, and one of `ms`")
                .field("agents")
                .field("ms"),
        );
    }
    let game = catalogue.game(&request.game)?;
    if game.board().outcome().is_some() {
        return Err(Error::input(format!(
            "an agent has no move to make in `{}`",
            game.label()
        )));
    }
    // A mistyped agent is found before the others have taken their time.
    let mut wanted = Vec::new();
    for agent in &request.agents {
        let key = counted_option(&game, agent, catalogue)?;
        wanted.extend(request.ms.iter().map(|&ms| (agent, key, ms)));
    }
    let task = control.count("budgets", wanted.len() as u64);
    Ok(wanted.into_iter().map(move |(agent, key, ms)| {
        task.note(format!("(timing {agent} at {ms} ms)"));
        let mut dial = Dial::new(ms, false, 1);
        let spec = |dial: &Dial| agent.with_option(key, Some(dial.count()));
        while !dial.is_settled() {
            dial.record(&[trial(&game, &catalogue.agent(&game, &spec(&dial))?, ms, control)?]);
        }
        task.advance(1);
        let reason = match (dial.miss(), dial.count()) {
            (Some(taken), 1) if taken > ms => format!("takes {taken:.3} ms a move even with `{key}=1`, which is more than {ms}"),
            (Some(taken), count @ 100..) if taken < ms => format!("takes only {taken:.3} ms a move, not {ms}, since its searches end before they reach `{key}={count}`"),
            _ => return Ok(Calibrated { agent: agent.clone(), ms, spec: spec(&dial) }),
        };
        Err(Error::input(format!("`{agent}` {reason}")))
    }))
}

fn counted_option(game: &GameHandle, agent: &Spec, catalogue: &Catalogue) -> Result<&'static str> {
    catalogue.agent(game, agent)?;
    if let Some(key) = Knob::budget_key(agent) {
        return Err(Error::input(format!(
            "`{agent}` has a budget already; leave out `{key}`"
        )));
    }
    Knob::counted_option(agent, game, catalogue).ok_or_else(|| {
        Error::input(format!(
            "`{agent}` has no budget of nodes or iterations to calibrate"
        ))
    })
}
