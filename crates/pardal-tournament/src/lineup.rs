//! An experiment with its specs turned into games and agents, and the seeds of its pairings.

use pardal_core::{
    AgentHandle, AnyCatalogue, Control, GameHandle, Program, Result, Seat, Seed, Side, Spec,
    SpecError,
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
    pub(crate) openings: Vec<OpeningSource>,
    /// By agent, then game.
    teams: Vec<Vec<Team>>,
    /// By pairing.
    seeds: Vec<Seed>,
}

/// One who takes a seat, alone or in a team.
pub(crate) struct Member {
    pub(crate) name: String,
    /// By game.
    pub(crate) agents: Vec<AgentHandle>,
}

impl Experiment {
    /// Checks the experiment against `catalogue` and fills in every default, as a run's own copy has
    /// them. It starts no outside program.
    pub fn resolve(self, catalogue: &dyn AnyCatalogue, control: &Control) -> Result<Experiment> {
        Ok(Lineup::new(self, catalogue, control)?.experiment)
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
        let games = experiment
            .games
            .iter_mut()
            .map(|entry| game(entry, catalogue));
        let games = games.collect::<Result<Vec<_>>>()?;
        let teams = experiment
            .agents
            .iter_mut()
            .map(|entry| teams(entry, &games, catalogue));
        let teams = teams.collect::<Result<Vec<_>>>()?;
        let seed = experiment.seed();
        let sources = experiment.games.iter_mut().zip(&games);
        let openings = sources.map(|(entry, game)| OpeningSource::new(seed, entry, game, control));
        let openings = openings.collect::<Result<_>>()?;
        let seeds = experiment.pairings().iter().map(|pairing| {
            let [first, second] = [pairing.first, pairing.second]
                .map(|agent| identity(&experiment.agents[agent], &teams[agent][pairing.game]));
            Seed::new(
                seed,
                &["game", games[pairing.game].identity(), &first, &second],
            )
        });
        Ok(Lineup {
            seeds: seeds.collect(),
            experiment,
            games,
            openings,
            teams,
        })
    }

    /// Makes sure that each outside program starts, if it is `wanted`.
    pub(crate) fn start_programs(
        &mut self,
        catalogue: &dyn AnyCatalogue,
        wanted: fn(&Program) -> bool,
    ) -> Result<()> {
        let mut started: Vec<(&Program, Vec<AgentHandle>)> = Vec::new();
        for (entry, teams) in self.experiment.agents.iter().zip(&mut self.teams) {
            for (seat, contestant) in entry.seats.iter().enumerate() {
                let program = match contestant {
                    Contestant::Program(program) if wanted(program) => program,
                    _ => continue,
                };
                let handles = match started.iter().find(|(known, _)| *known == program) {
                    Some((_, handles)) => handles.clone(),
                    None => (entry.handles(seat, &self.games, catalogue))
                        .map_err(|error| entry.place.error(error))?,
                };
                for (team, handle) in teams.iter_mut().zip(&handles) {
                    team[seat] = Some(handle.clone());
                }
                started.push((program, handles));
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
        for (entry, teams) in self.experiment.agents.iter().zip(&self.teams) {
            for (seat, name) in entry.members().into_iter().enumerate() {
                if members.iter().all(|known| known.name != name)
                    && let Some(agents) = teams.iter().map(|team| team[seat].clone()).collect()
                {
                    members.push(Member { name, agents });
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

/// Finds the agent's team for each game, and fills in the defaults of its specs.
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
                Some(maker) => (maker.0)(game),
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
    entry.timed = teams.iter().flatten().flatten().any(AgentHandle::is_timed);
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
