//! Games and agents for work that asks for single moves.

use pardal_catalogue::Catalogue;
use pardal_core::{AgentHandle, Error, GameHandle, Result};
use pardal_tournament::{AgentEntry, AgentItem, Experiment, GameItem, Overrides};

/// The items with their sweeps expanded. They may have no openings, and no mixed team.
pub(crate) fn read(
    games: Vec<GameItem>,
    agents: Vec<AgentItem>,
    cpu_ms: Vec<f64>,
) -> Result<Experiment> {
    let experiment = Experiment::read(
        None,
        &Overrides {
            games,
            agents,
            cpu_ms,
            ..Overrides::default()
        },
    )?;
    if let Some(game) = experiment
        .games()
        .iter()
        .find(|game| !game.openings.at_start())
    {
        return Err(Error::input(format!(
            "`{}` has openings, which only `run` and `sprt` use",
            game.label
        )));
    }
    match experiment
        .agents()
        .iter()
        .find(|agent| agent.seats.len() > 1)
    {
        Some(team) => Err(Error::input(format!(
            "`{}` is a mixed team, which only `run` and `sprt` take",
            team.label
        ))),
        None => Ok(experiment),
    }
}

pub(crate) fn games(experiment: &Experiment, catalogue: &Catalogue) -> Result<Vec<GameHandle>> {
    (experiment
        .games()
        .iter()
        .map(|game| Ok(catalogue.game(&game.spec)?)))
    .collect()
}

/// The one agent that `item` gives, with no program started.
pub fn one_entry(item: AgentItem) -> Result<AgentEntry> {
    match read(vec!["any".into()], vec![item], Vec::new())?.agents() {
        [entry] if entry.cpu_ms.is_some() => Err(Error::input(
            "`agent` takes a budget here, and no `cpu-ms`; `calibrate` finds one",
        )
        .field("agent")),
        [entry] => Ok(entry.clone()),
        _ => Err(Error::input("`agent` takes one agent; a sweep does not fit here").field("agent")),
    }
}

/// Its label, and its handle for `game`.
pub fn one_agent(
    item: AgentItem,
    game: &GameHandle,
    catalogue: &Catalogue,
) -> Result<(String, AgentHandle)> {
    let entry = one_entry(item)?;
    let mut handles = entry.handles(0, std::slice::from_ref(game), catalogue)?;
    Ok((entry.label, handles.remove(0)))
}
