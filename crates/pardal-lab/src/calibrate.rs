//! Turns a time into a counted budget, so that a comparison at equal cost can be reproduced.

use std::ops::RangeInclusive;
use std::time::Duration;

use pardal_catalogue::Catalogue;
use pardal_core::{AgentHandle, Control, Error, GameHandle, Result, Seed, Spec, SpecError};
use pardal_tournament::thread_time;

use crate::moves::play_out;
use crate::within;

/// The options that count a search's work.
const COUNTS: [&str; 3] = ["iterations", "nodes", "simulations"];
const OTHER_BUDGETS: [&str; 2] = ["depth", "ms"];

const TIMES_MS: RangeInclusive<f64> = 0.01..=1000.0;
const MAX_COUNT: f64 = 1e9;

/// A count is scaled to the time once its own is within this factor of it.
const NEAR: f64 = 1.15;
const MAX_GROWTH: f64 = 16.0;
const MAX_TRIALS: usize = 20;

/// So that an agent which draws nothing at random plays different games.
const OPENING_PLIES: usize = 2;

/// A trial that is near the time takes at least the first of these. It goes on to [`ENOUGH_GAMES`],
/// but starts no game after the second.
const TRIAL_TIME: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(4)];
const ENOUGH_GAMES: u64 = 24;

/// What some games cost.
#[derive(Default)]
struct Trial {
    games: u64,
    moves: u32,
    cpu: Duration,
    /// The most work that one move took.
    most_nodes: u64,
}

impl Trial {
    fn ms(&self) -> f64 {
        1000.0 * self.cpu.as_secs_f64() / f64::from(self.moves)
    }

    fn is_enough(&self, ms: f64) -> bool {
        let is_far = self.games >= ENOUGH_GAMES / 4 && !(ms / 2.0..ms * 2.0).contains(&self.ms());
        let [least, most] = TRIAL_TIME;
        is_far || self.cpu >= most || (self.games >= ENOUGH_GAMES && self.cpu >= least)
    }

    /// Plays the agent against itself until there is enough to compare with `ms`.
    fn run(game: &GameHandle, agent: &AgentHandle, ms: f64, control: &Control) -> Result<Trial> {
        let (mut trial, seeds) = (Trial::default(), Seed::new(0, &["calibrate"]));
        let mut players: Vec<_> = (0..game.seats())
            .map(|_| agent.player_under(control))
            .collect();
        while !trial.is_enough(ms) {
            let (mut board, mut rng) = (game.board(), seeds.rng(trial.games));
            while board.plies() < OPENING_PLIES && board.play_random(&mut rng) {}
            if board.outcome().is_some() {
                board.rewind(0);
            }
            let moved = &mut |nodes| {
                trial.most_nodes = trial.most_nodes.max(nodes);
                trial.moves += 1;
            };
            let (ended, cpu) =
                thread_time(|| play_out(&mut board, &mut players, &mut rng, control, moved));
            ended?;
            trial.cpu += cpu;
            trial.games += 1;
        }
        Ok(trial)
    }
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
        .try_for_each(|&ms| within("ms", ms, TIMES_MS).map(drop))?;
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
        let trial = |count| {
            Trial::run(
                &game,
                &catalogue.agent(&game, &with_count(agent, key, count)?)?,
                ms,
                control,
            )
        };
        let count = settle(agent.to_string(), key, ms, trial)?;
        task.advance(1);
        Ok(Calibrated {
            agent: agent.clone(),
            ms,
            spec: with_count(agent, key, count)?,
        })
    }))
}

fn counted_option(game: &GameHandle, agent: &Spec, catalogue: &Catalogue) -> Result<&'static str> {
    catalogue.agent(game, agent)?;
    if let Some(key) = (COUNTS.iter().chain(&OTHER_BUDGETS)).find(|key| agent.get(key).is_some()) {
        return Err(Error::input(format!(
            "`{agent}` has a budget already; leave out `{key}`"
        )));
    }
    let takes = |key: &&str| {
        with_count(agent, key, 1.0).is_ok_and(|spec| catalogue.agent(game, &spec).is_ok())
    };
    let found = COUNTS.into_iter().find(takes);
    found.ok_or_else(|| {
        Error::input(format!(
            "`{agent}` has no budget of nodes or iterations to calibrate"
        ))
    })
}

/// The count of `key` at which a `trial` takes `ms`.
fn settle(agent: String, key: &str, ms: f64, trial: impl Fn(f64) -> Result<Trial>) -> Result<f64> {
    let (mut count, refuse) = (1.0, |reason| {
        Err(Error::input(format!("`{agent}` {reason}")))
    });
    for _ in 0..MAX_TRIALS {
        let trial = trial(count)?;
        let (taken, wanted) = (trial.ms(), ms / trial.ms());
        let next = rounded((count * wanted.min(MAX_GROWTH)).clamp(1.0, MAX_COUNT));
        if (1.0 / NEAR..NEAR).contains(&wanted) {
            return Ok(next);
        }
        if wanted < 1.0 && count == 1.0 {
            return refuse(format!(
                "takes {taken:.3} ms a move even with `{key}=1`, which is more than {ms}"
            ));
        }
        if wanted > 1.0 && (count == MAX_COUNT || (trial.most_nodes as f64) < count / 2.0) {
            return refuse(format!(
                "takes only {taken:.3} ms a move, not {ms}, since its searches end before they reach `{key}={count}`"
            ));
        }
        if next == count {
            return Ok(count);
        }
        count = next;
    }
    refuse(format!(
        "did not settle near {ms} ms a move; its last count was `{key}={count}`"
    ))
}

fn with_count(agent: &Spec, key: &str, count: f64) -> Result<Spec, SpecError> {
    let separator = if agent.options().next().is_none() {
        ':'
    } else {
        ','
    };
    let counted = Spec::parse(&format!("{agent}{separator}{key}={count}"))?;
    Ok(match agent.content() {
        Some(content) => counted.with_content(content.clone()),
        None => counted,
    })
}

/// A whole number with three significant digits, as more would be noise.
fn rounded(count: f64) -> f64 {
    let unit = f64::from(10u32.pow((count as u32).ilog10().saturating_sub(2)));
    (count / unit).round() * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For an agent that takes 0.01 ms and 0.02 ms for each node, of which it needs at most 5,000.
    fn settled(ms: f64) -> Result<f64, String> {
        let found = settle("any".into(), "nodes", ms, |count| {
            let nodes = count.min(5000.0);
            Ok(Trial {
                games: 1,
                moves: 1,
                cpu: Duration::from_secs_f64((0.01 + 0.02 * nodes) / 1000.0),
                most_nodes: nodes as u64,
            })
        });
        found.map_err(|error| error.to_string())
    }

    #[test]
    fn the_count_is_the_one_that_takes_the_time() {
        for (ms, count) in [
            (0.03, 1.0),
            (0.04, 1.0),
            (0.21, 10.0),
            (2.01, 100.0),
            (80.0, 4000.0),
        ] {
            let found = settled(ms).unwrap();
            assert!((found / count - 1.0).abs() < 0.02, "{found} for {ms}");
        }
    }

    #[test]
    fn a_counted_spec_keeps_the_bytes_of_its_file() {
        let held = Spec::parse("./net.safetensors")
            .unwrap()
            .with_content([7].into());
        let counted = with_count(&held, "simulations", 5.0).unwrap();
        assert_eq!(counted.get("simulations"), Some("5"));
        assert_eq!(counted.content(), held.content());
    }

    #[test]
    fn a_time_out_of_the_agents_reach_is_refused() {
        assert!(settled(0.02).unwrap_err().contains("even with `nodes=1`"));
        assert!(
            settled(200.0)
                .unwrap_err()
                .contains("its searches end before")
        );
    }
}
