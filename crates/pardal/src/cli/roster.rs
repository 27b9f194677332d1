//! Games and agents given by flags, for commands that ask for single moves.

use pardal_core::{AgentHandle, GameHandle};
use pardal_tournament::{AnyCatalogue, Contestant, Experiment, Flags};

use super::Failure;
use crate::Catalogue;

/// Each flag is read as `run` reads it: a spec, a sweep or a table.
pub(super) struct Roster(Experiment);

/// An agent's label, and its handle for each game.
pub(super) type Entrant<'a> = (&'a str, Vec<AgentHandle>);

impl Roster {
    pub(super) fn read(games: Vec<String>, agents: Vec<String>) -> Result<Roster, Failure> {
        let mut flags = Flags::default();
        (flags.games, flags.agents) = (games, agents);
        let experiment = Experiment::read(None, &flags)?;
        if let Some(game) = experiment
            .games()
            .iter()
            .find(|game| !game.openings.at_start())
        {
            return Err(Failure::bad_input(format!(
                "`{}` has openings, which only `run` and `sprt` use",
                game.label
            )));
        }
        Ok(Roster(experiment))
    }

    /// The label and handle of the one agent that `flag` gives, for the game that `spec` gave.
    pub(super) fn one_agent(
        catalogue: &Catalogue,
        spec: &str,
        game: &GameHandle,
        flag: &str,
    ) -> Result<(String, AgentHandle), Failure> {
        let roster = Roster::read(vec![spec.to_owned()], vec![flag.to_owned()])?;
        match &roster.agents(catalogue, std::slice::from_ref(game))?[..] {
            [(label, handles)] => Ok((label.to_string(), handles[0].clone())),
            _ => Err(Failure::bad_input(
                "--agent takes one agent; a sweep does not fit here",
            )),
        }
    }

    /// The one agent that `flag` gives, with no program started.
    pub(super) fn one_contestant(spec: &str, flag: &str) -> Result<Contestant, Failure> {
        let roster = Roster::read(vec![spec.to_owned()], vec![flag.to_owned()])?;
        match roster.0.agents() {
            [agent] if agent.seats.len() == 1 => Ok(agent.seats[0].clone()),
            _ => Err(Failure::bad_input(
                "--agent takes one agent; a sweep or a mixed team does not fit here",
            )),
        }
    }

    pub(super) fn game_labels(&self) -> Vec<&str> {
        self.0.games().iter().map(|game| &game.label[..]).collect()
    }

    pub(super) fn games(&self, catalogue: &Catalogue) -> Result<Vec<GameHandle>, Failure> {
        let entries = self.0.games().iter();
        entries
            .map(|game| Ok(catalogue.game(&game.spec)?))
            .collect()
    }

    /// For each agent, the commands of its outside programs as one text.
    pub(super) fn commands(&self) -> impl Iterator<Item = String> {
        self.0.agents().iter().map(|agent| {
            let words = agent.programs().flat_map(|program| program.command.clone());
            words.collect::<Vec<_>>().join("\n")
        })
    }

    /// The agents for `games`. Outside programs are started.
    pub(super) fn agents(
        &self,
        catalogue: &Catalogue,
        games: &[GameHandle],
    ) -> Result<Vec<Entrant<'_>>, Failure> {
        let mut agents = Vec::new();
        for agent in self.0.agents() {
            let handles = match &agent.seats[..] {
                [Contestant::Program(program)] => catalogue.program(program, games),
                [Contestant::Spec(spec)] => games
                    .iter()
                    .map(|game| catalogue.agent(game, spec))
                    .collect(),
                _ => {
                    return Err(Failure::bad_input(format!(
                        "`{}` is a mixed team, which only `run` and `sprt` take",
                        agent.label
                    )));
                }
            };
            agents.push((&agent.label[..], handles?));
        }
        Ok(agents)
    }
}
