//! Turns a time into a counted budget, so that a comparison at equal cost can be reproduced.

use std::ops::RangeInclusive;
use std::time::Duration;

use pardal_core::{AgentHandle, GameHandle, Seed, Spec, SpecError};
use pardal_tournament::internal::play_out;
use pardal_tournament::thread_time;

use crate::Catalogue;

/// The options that count a search's work.
const COUNTS: [&str; 3] = ["iterations", "nodes", "simulations"];
const OTHER_BUDGETS: [&str; 2] = ["depth", "ms"];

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
    fn run(game: &GameHandle, agent: &AgentHandle, ms: f64) -> Result<Trial, String> {
        let (mut trial, seeds) = (Trial::default(), Seed::new(0, &["calibrate"]));
        let mut players: Vec<_> = (0..game.seats()).map(|_| agent.player()).collect();
        while !trial.is_enough(ms) {
            let (mut board, mut rng) = (game.board(), seeds.rng(trial.games));
            while board.plies() < OPENING_PLIES && board.play_random(&mut rng) {}
            if board.outcome().is_some() {
                board.rewind(0);
            }
            let moved = |nodes| {
                trial.most_nodes = trial.most_nodes.max(nodes);
                trial.moves += 1;
            };
            let (ended, cpu) = thread_time(|| play_out(&mut board, &mut players, &mut rng, moved));
            ended.map_err(|forfeit| format!("gave no move: {forfeit}"))?;
            trial.cpu += cpu;
            trial.games += 1;
        }
        Ok(trial)
    }
}

impl Catalogue {
    /// The times that [`calibrate`](Catalogue::calibrate) takes.
    pub const CALIBRATED_MS: RangeInclusive<f64> = 0.01..=1000.0;

    /// `agent`, which has no budget, with the count of nodes or iterations at which it takes `ms`
    /// milliseconds of this machine's CPU time a move. That is the mean over its games against
    /// itself, as in a run's `timing.csv`, so moves that are forced or soon proven count too.
    /// It takes a second or more, on the calling thread.
    pub fn calibrate(&self, game: &GameHandle, agent: &Spec, ms: f64) -> Result<Spec, SpecError> {
        let refuse = |reason: String| SpecError::new(format!("`{agent}` {reason}"));
        if !Catalogue::CALIBRATED_MS.contains(&ms) {
            let (least, most) = Catalogue::CALIBRATED_MS.into_inner();
            return Err(SpecError::new(format!(
                "the time to calibrate to must be from {least} to {most} ms, not {ms}"
            )));
        }
        if game.board().outcome().is_some() {
            return Err(refuse(format!(
                "has no move to make in `{}`",
                game.identity()
            )));
        }
        let key = self.counted_option(game, agent)?;
        let trial = |count| {
            let handle = with_count(agent, key, count).and_then(|spec| self.agent(game, &spec));
            Trial::run(
                game,
                &handle.map_err(|error| format!("is refused: {error}"))?,
                ms,
            )
        };
        with_count(agent, key, settle(key, ms, trial).map_err(refuse)?)
    }

    fn counted_option(&self, game: &GameHandle, agent: &Spec) -> Result<&'static str, SpecError> {
        self.agent(game, agent)?;
        if let Some(key) =
            (COUNTS.iter().chain(&OTHER_BUDGETS)).find(|key| agent.get(key).is_some())
        {
            return Err(SpecError::new(format!(
                "`{agent}` has a budget already; leave out `{key}`"
            )));
        }
        let takes = |key: &&str| {
            with_count(agent, key, 1.0).is_ok_and(|spec| self.agent(game, &spec).is_ok())
        };
        COUNTS.into_iter().find(takes).ok_or_else(|| {
            SpecError::new(format!(
                "`{agent}` has no budget of nodes or iterations to calibrate"
            ))
        })
    }
}

/// The count of `key` at which a `trial` takes `ms`, or the end of a sentence about the agent.
fn settle(key: &str, ms: f64, trial: impl Fn(f64) -> Result<Trial, String>) -> Result<f64, String> {
    let mut count = 1.0;
    for _ in 0..MAX_TRIALS {
        let trial = trial(count)?;
        let (taken, wanted) = (trial.ms(), ms / trial.ms());
        let next = rounded((count * wanted.min(MAX_GROWTH)).clamp(1.0, MAX_COUNT));
        if (1.0 / NEAR..NEAR).contains(&wanted) {
            return Ok(next);
        }
        if wanted < 1.0 && count == 1.0 {
            return Err(format!(
                "takes {taken:.3} ms a move even with `{key}=1`, which is more than {ms}"
            ));
        }
        if wanted > 1.0 && (count == MAX_COUNT || (trial.most_nodes as f64) < count / 2.0) {
            return Err(format!(
                "takes only {taken:.3} ms a move, not {ms}, since its searches end before they reach `{key}={count}`"
            ));
        }
        if next == count {
            return Ok(count);
        }
        count = next;
    }
    Err(format!(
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
        settle("nodes", ms, |count| {
            let nodes = count.min(5000.0);
            Ok(Trial {
                games: 1,
                moves: 1,
                cpu: Duration::from_secs_f64((0.01 + 0.02 * nodes) / 1000.0),
                most_nodes: nodes as u64,
            })
        })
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
