//! An experiment with its specs turned into games and agents, and the seeds of its pairings.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pardal_core::{
    AgentHandle, AnyCatalogue, Control, GameHandle, Origin, Program, Result, Seat, Seed, Side,
    Spec, SpecError,
};
use pardal_files::load_spec;

use crate::openings::OpeningSource;
use crate::{AgentEntry, Contestant, Experiment, GameEntry, Pairing};

/// Each seat's seed is one word of a stream, and this many are drawn.
pub(crate) const MAX_SEATS: usize = 8;

/// Who takes each seat of one agent; `None` for an outside program that has not been started.
type Team = Vec<Option<AgentHandle>>;

pub(crate) struct Lineup {
    /// With every default filled in.
    pub(crate) experiment: Experiment,
    pub(crate) games: Vec<GameHandle>,
    pub(crate) openings: Arc<[OpeningSource]>,
    /// By agent, then game.
    teams: Vec<Vec<Team>>,
    /// By pairing.
    seeds: Vec<Seed>,
}

/// One who takes a seat, alone or in a team.
pub(crate) struct Member {
    pub(crate) name: String,
    /// By the games that it plays, of which there is at least one.
    pub(crate) agents: BTreeMap<usize, AgentHandle>,
}

impl Member {
    /// Its agent for some game.
    pub(crate) fn any(&self) -> &AgentHandle {
        self.agents.values().next().expect("it plays a game")
    }

    /// Lets it [rest](pardal_core::Foreign::rest) in every game.
    pub(crate) fn rest(&self) {
        for agent in self.agents.values() {
            if let Origin::Foreign(agent) = agent.origin() {
                agent.rest();
            }
        }
    }
}

impl Experiment {
    /// Checks the experiment against `catalogue` and fills in every default, as a run's own copy has
    /// them. It starts no outside program, unless that is to be given a budget.
    pub fn resolve(self, catalogue: &dyn AnyCatalogue, control: &Control) -> Result<Experiment> {
        let experiment = self.with_budgets(&[], false, catalogue, control)?;
        Ok(Lineup::new(experiment, catalogue, control)?.experiment)
    }
}

impl Lineup {
    /// Starts no outside program.
    pub(crate) fn new(
        mut experiment: Experiment,
        catalogue: &dyn AnyCatalogue,
        control: &Control,
    ) -> Result<Lineup> {
        env!("CARGO_PKG_VERSION").clone_into(&mut experiment.version);
        let games = experiment.find_games(catalogue)?;
        // A mistyped agent is told before any opening is sought.
        let mut lineup = Lineup::seat(experiment, games, Arc::default(), catalogue)?;
        let seed = lineup.experiment.seed();
        let sources = lineup.experiment.games.iter_mut().zip(&lineup.games);
        let openings = sources.map(|(entry, game)| OpeningSource::new(seed, entry, game, control));
        lineup.openings = openings.collect::<Result<_>>()?;
        Ok(lineup)
    }

    /// The same with games and openings that are at hand.
    pub(crate) fn seat(
        mut experiment: Experiment,
        games: Vec<GameHandle>,
        openings: Arc<[OpeningSource]>,
        catalogue: &dyn AnyCatalogue,
    ) -> Result<Lineup> {
        let entries = experiment.agents.iter_mut();
        let teams = entries.map(|entry| teams_by_game(entry, &experiment.games, &games, catalogue));
        let teams = teams.collect::<Result<Vec<_>>>()?;
        let seeds = experiment.pairings().iter().map(
            |&Pairing {
                 game,
                 first,
                 second,
             }| {
                let [first, second] = [first, second]
                    .map(|agent| identity(experiment.agent_in(game, agent), &teams[agent][game]));
                Seed::new(
                    experiment.seed(),
                    &["game", games[game].identity(), &first, &second],
                )
            },
        );
        Ok(Lineup {
            seeds: seeds.collect(),
            experiment,
            games,
            openings,
            teams,
        })
    }

    /// Makes sure that each outside program starts, if it is `wanted` and has a game to play.
    pub(crate) fn start_programs(
        &mut self,
        catalogue: &dyn AnyCatalogue,
        wanted: fn(&Program) -> bool,
    ) -> Result<()> {
        let mut started: Vec<(&Program, Vec<AgentHandle>)> = Vec::new();
        for (game, agent) in self.experiment.places() {
            let entry = self.experiment.agent_in(game, agent);
            for (seat, contestant) in entry.seats.iter().enumerate() {
                let program = match contestant {
                    Contestant::Program(program) if wanted(program) => program,
                    _ => continue,
                };
                let known = started.iter().position(|(known, _)| *known == program);
                let index = known.unwrap_or(started.len());
                if known.is_none() {
                    let handles = entry.handles(seat, &self.games, catalogue);
                    started.push((program, handles.map_err(|error| entry.place.error(error))?));
                }
                self.teams[agent][game][seat] = Some(started[index].1[game].clone());
            }
        }
        Ok(())
    }

    /// Lets the agents get ready, which would otherwise be charged to their first moves.
    pub(crate) fn prepare_agents(&self, control: &Control) -> Result<()> {
        for (entry, teams) in self.experiment.agents.iter().zip(&self.teams) {
            for ((game, handle), team) in self.experiment.games.iter().zip(&self.games).zip(teams) {
                for agent in team.iter().flatten() {
                    agent.prepare(&handle.board(), control).map_err(|error| {
                        entry.place.blame(error.within(|why| {
                            format!("`{}` cannot play `{}`: {why}", entry.label, game.label)
                        }))
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Each member once, but no program that has not been started.
    pub(crate) fn members(&self) -> Vec<Member> {
        let mut members: Vec<Member> = Vec::new();
        for (game, agent) in self.experiment.places() {
            let names = self.experiment.agent_in(game, agent).members().into_iter();
            for (name, handle) in names.zip(self.teams[agent][game].clone()) {
                let Some(handle) = handle else { continue };
                match members.iter_mut().find(|known| known.name == name) {
                    Some(known) => drop(known.agents.insert(game, handle)),
                    None => members.push(Member {
                        name,
                        agents: [(game, handle)].into(),
                    }),
                }
            }
        }
        members
    }

    /// Who takes `seat`, unless it is a program that has not been started.
    pub(crate) fn agent(&self, pairing: Pairing, seat: Seat) -> Option<&AgentHandle> {
        let team = &self.teams[pairing.agent(seat.side())][pairing.game];
        of_seat(team, seat).as_ref()
    }

    pub(crate) fn seats(&self, pairing: Pairing) -> impl Iterator<Item = Seat> + use<> {
        (0..self.games[pairing.game].seats()).map(Seat::new)
    }

    /// The seed of each seat in one game.
    pub(crate) fn seeds(&self, pairing: usize, round: u64) -> [u64; MAX_SEATS] {
        self.seeds[pairing].words(round)
    }

    /// Whether two pairings have the same game and agents, whatever their labels.
    pub(crate) fn share_seeds(&self, one: usize, other: usize) -> bool {
        self.seeds[one] == self.seeds[other]
    }

    /// What a user should hear before the games start.
    pub(crate) fn cautions(&self) -> Vec<String> {
        let mut cautions = self.experiment.lookalikes();
        let mut add = |caution: String| {
            if !cautions.contains(&caution) {
                cautions.push(caution);
            }
        };
        for (game, entry) in self.experiment.games.iter().enumerate() {
            let openings = &self.openings[game];
            if let Some(caution) = openings.caution() {
                add(format!("in `{}`, {caution}", entry.label));
            }
            for side in Side::BOTH {
                let teams = self
                    .experiment
                    .side(side)
                    .iter()
                    .map(|&agent| &self.teams[agent][game]);
                let handles = teams.flatten().flatten();
                let cautions = handles.filter_map(|agent| agent.caution(side, openings.shortest()));
                cautions.for_each(&mut add);
            }
        }
        for agent in self.experiment.agents.iter().filter(|agent| agent.timed) {
            add(format!(
                "`{}` has a budget in time, so its games cannot be reproduced; `verify` will check \
                 only their legality and result",
                agent.label
            ));
        }
        cautions
    }
}

impl Experiment {
    /// Its games, with the defaults of their specs filled in.
    pub(crate) fn find_games(&mut self, catalogue: &dyn AnyCatalogue) -> Result<Vec<GameHandle>> {
        (self.games.iter_mut().map(|entry| game(entry, catalogue))).collect()
    }

    /// Each game with each agent that plays it.
    pub(crate) fn places(&self) -> BTreeSet<(usize, usize)> {
        let pairings = self.pairings().iter();
        BTreeSet::from_iter(
            pairings.flat_map(|own| [(own.game, own.first), (own.game, own.second)]),
        )
    }
}

/// Finds the game, and fills in the defaults of its spec.
fn game(entry: &mut GameEntry, catalogue: &dyn AnyCatalogue) -> Result<GameHandle> {
    entry.spec = load_spec(&entry.spec).map_err(|error| entry.place.blame(error))?;
    let game = catalogue
        .game(&entry.spec)
        .map_err(|error| entry.place.error(error))?;
    if game.seats() > MAX_SEATS {
        return Err(entry
            .place
            .error(format!("a game has at most {MAX_SEATS} seats")));
    }
    let is_file = entry.spec.file().is_some() || game.file_json().is_some();
    entry.identity = is_file.then(|| game.identity().to_owned());
    if !is_file {
        fill_in(&mut entry.spec, game.identity(), |full| {
            Ok(catalogue.game(full)?.identity() == game.identity())
        });
    }
    Ok(game)
}

/// Finds the agent's team for each game, and fills in the defaults of the specs that play.
fn teams_by_game(
    entry: &mut AgentEntry,
    entries: &[GameEntry],
    games: &[GameHandle],
    catalogue: &dyn AnyCatalogue,
) -> Result<Vec<Team>> {
    let (mut found, mut general) = (vec![Team::new(); games.len()], Vec::new());
    for (index, game) in entries.iter().enumerate() {
        match entry
            .by_game
            .iter_mut()
            .find(|(label, _)| *label == game.label)
        {
            Some((_, own)) => {
                found[index] = teams(own, &games[index..=index], catalogue)?.remove(0)
            }
            None => general.push(index),
        }
    }
    if !general.is_empty() {
        let games = Vec::from_iter(general.iter().map(|&index| games[index].clone()));
        for (index, team) in general.into_iter().zip(teams(entry, &games, catalogue)?) {
            found[index] = team;
        }
    }
    entry.timed = found.iter().flatten().flatten().any(AgentHandle::is_timed);
    Ok(found)
}

/// The same for games in which it is one agent.
fn teams(
    entry: &mut AgentEntry,
    games: &[GameHandle],
    catalogue: &dyn AnyCatalogue,
) -> Result<Vec<Team>> {
    let size = entry.seats.len();
    if let Some(game) = games
        .iter()
        .find(|game| size > 1 && size * 2 != game.seats())
    {
        return Err(entry.place.error(format!(
            "`{}` is a team of {size}, and `{}` is not a game for teams of {size}",
            entry.label,
            game.label()
        )));
    }
    let mut teams = vec![Team::new(); games.len()];
    let seats = entry.seats.iter_mut().zip(&entry.makers);
    for ((contestant, maker), identity) in seats.zip(&mut entry.identities) {
        let Contestant::Spec(spec) = contestant else {
            teams.iter_mut().for_each(|team| team.push(None));
            continue;
        };
        let find = |spec: &Spec| -> Result<Vec<AgentHandle>, SpecError> {
            let agent = |game| match maker {
                Some(maker) => (maker.make)(game, None),
                None => catalogue.agent(game, spec),
            };
            games.iter().map(agent).collect()
        };
        *spec = load_spec(spec).map_err(|error| entry.place.blame(error))?;
        let handles = find(spec).map_err(|error| entry.place.error(error))?;
        *identity = spec.file().map(|_| handles[0].identity().to_owned());
        if maker.is_none() && identity.is_none() {
            fill_in(spec, handles[0].identity(), |full| {
                let identities = handles.iter().map(AgentHandle::identity);
                Ok(find(full)?.iter().map(AgentHandle::identity).eq(identities))
            });
        }
        for (team, handle) in teams.iter_mut().zip(handles) {
            team.push(Some(handle));
        }
    }
    let seeds = identity(entry, &teams[0]);
    let is_general = teams.iter().all(|team| identity(entry, team) == seeds);
    entry.plays_as =
        Some(seeds).filter(|own| is_general && *own != AgentEntry::team_identity(entry.members()));
    Ok(teams)
}

/// Replaces a spec by its identity, unless that would lose an option or name something else, as it
/// may with a user's own games and agents.
fn fill_in(spec: &mut Spec, identity: &str, is_same: impl Fn(&Spec) -> Result<bool, SpecError>) {
    if let Ok(full) = Spec::parse(identity)
        && spec.options().all(|(key, _)| full.get(key).is_some())
        && is_same(&full) == Ok(true)
    {
        *spec = full;
    }
}

/// What an agent's seeds come from in one game.
fn identity(entry: &AgentEntry, team: &Team) -> String {
    let names = entry.seats.iter().zip(team).map(|seat| match seat {
        (Contestant::Program(program), _) => program.name.as_str(),
        (Contestant::Spec(_), handle) => handle.as_ref().map_or("", AgentHandle::identity),
    });
    AgentEntry::team_identity(names.map(str::to_owned).collect())
}

/// Who takes `seat` in a team, which has one member for all its seats or one for each.
pub(crate) fn of_seat<T>(team: &[T], seat: Seat) -> &T {
    &team[seat.index() / 2 % team.len()]
}
