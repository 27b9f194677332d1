//! `cpu-ms`: gives agents the counted budgets at which their moves cost the same.

mod dial;
mod knob;
mod trials;

pub use dial::Dial;
pub use knob::Knob;
use pardal_core::{AnyCatalogue, Control, Error, GameHandle, Result};
use pardal_files::Node;

use crate::lineup::Lineup;
use crate::versions::Versions;
use crate::{AgentEntry, Contestant, Experiment, Folder, Sweep};

/// The times, if they are fit to be asked for; or else what they must be.
pub(crate) fn checked(times: &[f64]) -> Result<Vec<f64>, String> {
    let (least, most) = Dial::TIMES_MS.into_inner();
    let is_fit = |(index, ms)| Dial::TIMES_MS.contains(ms) && !times[..index].contains(ms);
    match !times.is_empty() && times.iter().enumerate().all(is_fit) {
        true => Ok(times.to_vec()),
        false => Err(format!(
            "must be from {least} to {most}, or several such numbers that differ"
        )),
    }
}

/// Reads the key `cpu-ms`: a number, a list, or numbers with `/` between them as on the command line.
pub(crate) fn times(node: &Node) -> Result<Vec<f64>> {
    let words = node
        .items()
        .iter()
        .flat_map(|item| item.scalar().unwrap_or_default().split('/'));
    let times = Vec::from_iter(words.map(|word| word.trim().parse().unwrap_or(f64::NAN)));
    checked(&times).map_err(|why| node.error(format!("`cpu-ms` {why}")))
}

/// An agent that has no budget in a game yet.
struct Open {
    game: usize,
    agent: usize,
    knob: Knob,
}

impl Experiment {
    /// Whether it asks for equal cost.
    pub fn has_cpu_ms(&self) -> bool {
        !self.cpu_ms.is_empty() || self.agents.iter().any(|agent| agent.cpu_ms.is_some())
    }

    /// A digest for naming its folder, which is known before any budget is.
    pub fn digest(&self, catalogue: &dyn AnyCatalogue) -> Result<String> {
        let mut experiment = self.clone();
        let games = experiment.find_games(catalogue)?;
        let lineup = Lineup::seat(experiment, games, Default::default(), catalogue)?;
        Ok(lineup.experiment.timed_fingerprint())
    }

    /// Enters each agent that lacks a budget in one of its `games` once for each time in `cpu-ms`.
    pub fn enter_at_each_time(
        &mut self,
        games: &[GameHandle],
        catalogue: &dyn AnyCatalogue,
        control: &Control,
    ) -> Result<()> {
        let (times, entries) = (self.cpu_ms.clone(), self.games.clone());
        self.recast(|agent| {
            let mut is_open = false;
            for (entry, game) in entries
                .iter()
                .zip(games)
                .filter(|_| agent.cpu_ms.is_none() && !times.is_empty())
            {
                is_open |= Knob::of(agent.in_game(&entry.label), game, catalogue)?.is_some();
            }
            Ok(match is_open {
                true => Vec::from_iter(times.iter().map(|&ms| agent.at_time(ms, times.len() > 1))),
                false => vec![agent.clone()],
            })
        })?;
        if !times.is_empty() && self.agents.iter().all(|agent| agent.cpu_ms.is_none()) {
            control.warn(
                "`cpu-ms` changes nothing, since each agent has a budget of its own or takes none",
            );
            self.cpu_ms.clear();
        }
        Ok(())
    }

    /// Gives the agents of `cpu-ms` their budgets: those that they have in the `earlier` runs, or else
    /// ones that are measured now. A program that has changed is measured anew, unless it `keeps_games`.
    pub fn with_budgets(
        mut self,
        earlier: &[Folder],
        keeps_games: bool,
        catalogue: &dyn AnyCatalogue,
        control: &Control,
    ) -> Result<Experiment> {
        if !self.has_cpu_ms() {
            return Ok(self);
        }
        let games = self.find_games(catalogue)?;
        self.enter_at_each_time(&games, catalogue, control)?;
        if !earlier.is_empty() {
            // Puts listed openings in the form in which runs keep them.
            self.games = Lineup::new(self.clone(), catalogue, control)?
                .experiment
                .games;
        }
        let mut unknown = Vec::new();
        for (game, agent) in self.places() {
            let entry =
                Some(self.agent_in(game, agent)).filter(|_| self.agents[agent].cpu_ms.is_some());
            let Some(knob) =
                entry.map_or(Ok(None), |own| Knob::of(own, &games[game], catalogue))?
            else {
                continue;
            };
            let open = Open { game, agent, knob };
            let known = |run| self.budget_in(run, &open, &games[game], catalogue);
            let mut runs = earlier
                .iter()
                .filter(|run| keeps_games || !run.has_another(&games[game]));
            match runs.find_map(known) {
                Some(count) => self.set_budget(&open, count),
                None => unknown.push(open),
            }
        }
        if !keeps_games {
            unknown.extend(self.changed_programs(&unknown, earlier, catalogue, control)?);
        }
        if !unknown.is_empty() && self.shard.is_some_and(|shard| shard.count > 1) {
            return Err(Error::input(
                "shards must share their budgets. Save the whole experiment as `dry_run` prints it, and play the shards from that file",
            ).field("dry_run"));
        }
        for (open, count) in unknown
            .iter()
            .zip(trials::measure(&self, &unknown, catalogue, control)?)
        {
            self.set_budget(open, count);
        }
        Ok(self)
    }

    /// The programs that have a budget, but whose games in the `earlier` runs no longer count.
    fn changed_programs(
        &self,
        unknown: &[Open],
        earlier: &[Folder],
        catalogue: &dyn AnyCatalogue,
        control: &Control,
    ) -> Result<Vec<Open>> {
        let mut budgeted = Vec::from_iter(self.places().into_iter().filter(|&(game, agent)| {
            !earlier.is_empty()
                && self.agents[agent].cpu_ms.is_some()
                && Knob::Program.reading(self.agent_in(game, agent)).is_some()
        }));
        if !budgeted.is_empty() {
            let mut whole = self.clone();
            unknown.iter().for_each(|open| whole.set_budget(open, 1));
            let mut lineup = Lineup::new(whole, catalogue, control)?;
            let versions = Versions::of_programs(&lineup.experiment);
            lineup.start_programs(catalogue, |_| true)?;
            // A later run's budget counts only for an agent that no earlier one has.
            let (mut changed, mut settled) = (Vec::new(), Vec::new());
            for run in earlier {
                let changes = versions.clone().with_agents(&lineup).changes(
                    &lineup,
                    run,
                    (0, true),
                    control,
                )?;
                changed.extend(
                    changes
                        .into_iter()
                        .map(|own| own.name)
                        .filter(|name| !settled.contains(name)),
                );
                settled.extend(run.experiment().programs().map(|own| own.name.clone()));
            }
            budgeted
                .retain(|&(game, agent)| changed.contains(&self.agent_in(game, agent).identity()));
        }
        Ok(Vec::from_iter(budgeted.into_iter().map(|(game, agent)| {
            Open {
                game,
                agent,
                knob: Knob::Program,
            }
        })))
    }

    fn set_budget(&mut self, open: &Open, count: u64) {
        let entry = open
            .knob
            .turned(self.agent_in(open.game, open.agent), count);
        self.agents[open.agent].set_in_game(&self.games[open.game].label, entry);
    }

    /// The budget that the same agent has in `run`, for the same game and time.
    fn budget_in(
        &self,
        run: &Folder,
        open: &Open,
        game: &GameHandle,
        catalogue: &dyn AnyCatalogue,
    ) -> Option<u64> {
        let (ours, theirs) = (self.agent_in(open.game, open.agent), run.experiment());
        let definition = self.games[open.game].definition();
        let place = (theirs.games().iter()).position(|own| own.definition() == definition)?;
        let handle = |entry: &AgentEntry| {
            entry
                .handles(0, std::slice::from_ref(game), catalogue)
                .ok()?
                .pop()
        };
        let agent = &self.agents[open.agent];
        let mut others = Vec::from_iter(
            theirs
                .agents
                .iter()
                .filter(|other| other.cpu_ms == agent.cpu_ms),
        );
        // Two names for one agent each have their own.
        others.sort_by_key(|other| other.label != agent.label);
        others.into_iter().find_map(|other| {
            let other = other.in_game(&theirs.games[place].label);
            let count = open.knob.reading(other)?;
            let ours = open.knob.turned(ours, count);
            let is_same = match &ours.seats[0] {
                Contestant::Spec(_) => handle(&ours)?.identity() == other.identity(),
                Contestant::Program(_) => ours.definition() == other.definition(),
            };
            is_same.then_some(count)
        })
    }
}

impl AgentEntry {
    /// The agent at one time of `cpu-ms`, which its name tells if it is one of `several`.
    fn at_time(&self, ms: f64, several: bool) -> AgentEntry {
        let mut entry = AgentEntry {
            cpu_ms: Some(ms),
            ..self.clone()
        };
        if several {
            let suffix = format!("@{ms}ms");
            entry.label += &suffix;
            entry
                .programs_mut()
                .for_each(|program| program.name += &suffix);
            // Each entry of a sweep gets a curve of its own.
            entry.sweep = Some(Sweep {
                family: self.label.clone(),
                values: vec![("cpu-ms".to_owned(), ms.to_string())],
            });
        }
        entry
    }
}
