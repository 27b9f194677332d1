//! Measures budgets in the experiment's own games, since a move's cost depends on the opponents too.

use std::collections::HashMap;
use std::sync::Arc;

use pardal_core::{AnyCatalogue, Control, Error, ErrorKind, Result, Side};

use super::{Dial, Knob, Open};
use crate::engine::Engine;
use crate::lineup::Lineup;
use crate::{Experiment, Pairing, Usage};

/// Each agent plays at least so many games between two turns of its dial.
const LEAST_GAMES: u64 = 8;

/// The count for each of those that are `open`.
pub(super) fn measure(
    experiment: &Experiment,
    open: &[Open],
    catalogue: &dyn AnyCatalogue,
    control: &Control,
) -> Result<Vec<u64>> {
    if open.is_empty() {
        return Ok(Vec::new());
    }
    let stage = Lineup::new(experiment.clone(), catalogue, control)?;
    stage.prepare_agents(control)?;
    let task = control.count("budgets", open.len() as u64);
    let plays = |own: &Open, pairing: &Pairing| {
        pairing.game == own.game && [pairing.first, pairing.second].contains(&own.agent)
    };
    let per_round = |own: &Open| {
        experiment
            .pairings()
            .iter()
            .filter(|pairing| plays(own, pairing))
            .count() as u64
    };
    let mut dials = Vec::from_iter(open.iter().map(|own| {
        let ms = experiment.agents[own.agent].cpu_ms.expect("it is open");
        Dial::new(
            ms,
            own.knob == Knob::Program,
            (experiment.rounds * per_round(own)).max(Dial::LEAST_SAMPLES),
        )
    }));
    let mut rounds_played = 0;
    loop {
        let mut trial = experiment.clone();
        trial.shard = None;
        (open.iter().zip(&dials)).for_each(|(own, dial)| trial.set_budget(own, dial.count()));
        let mut turning = Vec::from_iter(
            open.iter()
                .zip(&mut dials)
                .filter(|(_, dial)| !dial.is_settled()),
        );
        task.set((open.len() - turning.len()) as u64, open.len() as u64);
        let Some(fewest) = turning.iter().map(|(own, _)| per_round(own)).min() else {
            for (own, dial) in open.iter().zip(&dials) {
                let (agent, game) = (
                    &experiment.agents[own.agent].label,
                    &experiment.games[own.game].label,
                );
                control.warn_all(dial.miss().map(|ms| format!("in {game}, the nearest budget that `{agent}` can use takes {ms:.3} ms a move")));
            }
            return Ok(dials.iter().map(Dial::count).collect());
        };
        (trial.pairings).retain(|pairing| turning.iter().any(|(own, _)| plays(own, pairing)));
        // The run's own rounds, in turn.
        let (first, rounds) = (
            rounds_played % experiment.rounds,
            LEAST_GAMES.div_ceil(fewest),
        );
        trial.rounds = first + rounds;
        rounds_played += rounds;
        let mut lineup = Lineup::seat(
            trial,
            stage.games.clone(),
            Arc::clone(&stage.openings),
            catalogue,
        )?;
        lineup.start_programs(catalogue, |_| true)?;
        let costs = play(lineup, first, control).map_err(|error| match error.kind() {
            ErrorKind::Stopped => {
                Error::stopped("the budgets were not found yet, and nothing was written")
            }
            _ => error,
        })?;
        for (own, dial) in &mut turning {
            dial.record(&costs[&(own.game, own.agent)]);
        }
    }
}

/// What each game cost each agent, by their indices, in the rounds after those that are `skipped`.
fn play(
    lineup: Lineup,
    skipped: u64,
    control: &Control,
) -> Result<HashMap<(usize, usize), Vec<Usage>>> {
    let (lineup, mut costs) = (Arc::new(lineup), HashMap::<_, Vec<_>>::new());
    let experiment = &lineup.experiment;
    let rows = skipped * experiment.pairings().len() as u64..experiment.rows();
    let mut engine = Engine::start(&lineup, rows, control, Box::new(|_| false), false)?;
    let unseen = Control::default().count("games", 0);
    while let Some(batches) = engine.poll(&unseen, String::new())? {
        let games = batches.iter().flat_map(|batch| batch.games(experiment));
        for played in games.filter_map(|(_, played)| played) {
            for side in Side::BOTH {
                let own = costs.entry((played.row.game, played.row.agent(side)));
                own.or_default().push(played.usage[side.index()]);
            }
        }
    }
    Ok(costs)
}
