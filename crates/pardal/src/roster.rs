//! Games and agents given by flags, for work that asks for single moves.

use pardal_core::{AgentHandle, GameHandle, SpecError};
use pardal_report::accuracy::Exam;
use pardal_tournament::{AgentEntry, AnyCatalogue, Contestant, Experiment, Flags};

/// Games and agents that are ready to be graded.
pub struct Roster {
    experiment: Experiment,
    games: Vec<GameHandle>,
    /// By agent, then game.
    agents: Vec<Vec<AgentHandle>>,
}

impl Roster {
    /// Reads each text as `run` reads a flag: a spec, a sweep or a table. Outside programs are started.
    pub fn new(
        games: Vec<String>,
        agents: Vec<String>,
        catalogue: &dyn AnyCatalogue,
    ) -> Result<Roster, SpecError> {
        let experiment = read(games, agents)?;
        let games = experiment.games().iter();
        let games: Vec<_> =
            (games.map(|game| catalogue.game(&game.spec))).collect::<Result<_, _>>()?;
        let agents = experiment.agents().iter();
        let agents = agents.map(|agent| handles(agent, &games, catalogue));
        Ok(Roster {
            agents: agents.collect::<Result<_, _>>()?,
            games,
            experiment,
        })
    }

    /// The games, with their sweeps expanded.
    pub fn games(&self) -> &[GameHandle] {
        &self.games
    }

    /// What files call them.
    pub fn game_labels(&self) -> Vec<&str> {
        let games = self.experiment.games().iter();
        games.map(|game| &game.label[..]).collect()
    }

    /// How many agents there are.
    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    /// A [new](Exam::new) exam in the game with this index, with every agent entered.
    pub fn exam(
        &self,
        game: usize,
        count: usize,
        seed: u64,
        from_ply: u32,
        progress: impl Fn(u64),
    ) -> Exam {
        let label = &self.experiment.games()[game].label;
        let mut exam = Exam::new(label, &self.games[game], count, seed, from_ply, progress);
        for (agent, handles) in self.experiment.agents().iter().zip(&self.agents) {
            let words = agent.programs().flat_map(|program| program.command.clone());
            exam.enter(
                &agent.label,
                &handles[game],
                &Vec::from_iter(words).join("\n"),
            );
        }
        exam
    }

    /// The one agent that `flag` gives, with no program started.
    pub(crate) fn one_contestant(spec: &str, flag: &str) -> Result<Contestant, SpecError> {
        match read(vec![spec.to_owned()], vec![flag.to_owned()])?.agents() {
            [agent] if agent.seats.len() == 1 => Ok(agent.seats[0].clone()),
            _ => Err(SpecError::new(
                "--agent takes one agent; a sweep or a mixed team does not fit here",
            )),
        }
    }

    /// The label and handle of the one agent that `flag` gives, for the game that `spec` gave.
    pub(crate) fn one_agent(
        catalogue: &dyn AnyCatalogue,
        spec: &str,
        game: &GameHandle,
        flag: &str,
    ) -> Result<(String, AgentHandle), SpecError> {
        match read(vec![spec.to_owned()], vec![flag.to_owned()])?.agents() {
            [agent] => {
                let mut handles = handles(agent, std::slice::from_ref(game), catalogue)?;
                Ok((agent.label.clone(), handles.remove(0)))
            }
            _ => Err(SpecError::new(
                "--agent takes one agent; a sweep does not fit here",
            )),
        }
    }
}

fn read(games: Vec<String>, agents: Vec<String>) -> Result<Experiment, SpecError> {
    let mut flags = Flags::default();
    (flags.games, flags.agents) = (games, agents);
    let experiment = Experiment::read(None, &flags);
    let experiment = experiment.map_err(|error| SpecError::new(error.to_string()))?;
    match (experiment.games().iter()).find(|game| !game.openings.at_start()) {
        Some(game) => Err(SpecError::new(format!(
            "`{}` has openings, which only `run` and `sprt` use",
            game.label
        ))),
        None => Ok(experiment),
    }
}

/// The agent for each of `games`.
fn handles(
    agent: &AgentEntry,
    games: &[GameHandle],
    catalogue: &dyn AnyCatalogue,
) -> Result<Vec<AgentHandle>, SpecError> {
    match &agent.seats[..] {
        [Contestant::Program(program)] => catalogue.program(program, games),
        [Contestant::Spec(spec)] => {
            (games.iter().map(|game| catalogue.agent(game, spec))).collect()
        }
        _ => Err(SpecError::new(format!(
            "`{}` is a mixed team, which only `run` and `sprt` take",
            agent.label
        ))),
    }
}
