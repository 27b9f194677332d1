//! Finds games and agents by name.

use std::any::TypeId;
use std::sync::Arc;

use pardal_agents::BuiltIn;
use pardal_core::{
    AgentHandle, Game, GameHandle, Manual, Options, Oracle, Spec, SpecError, Supervisor, unknown,
};
use pardal_leopards::GameFile;
use pardal_solve::perfect;

use crate::files;
use crate::learners::Learner;

type MakeGame = dyn Fn(&Spec) -> Result<GameHandle, SpecError> + Send + Sync;

/// Gives nothing for a game of another type than the one it was added for.
type MakeAgent =
    dyn Fn(&GameHandle, &mut Options<'_>) -> Option<Result<AgentHandle, SpecError>> + Send + Sync;

/// The games and agents that specs can name.
///
/// Of two entries with one name the later is used, so a program's own entries keep working when a
/// release brings one of the same name.
#[derive(Clone)]
pub struct Catalogue {
    games: Vec<(Manual, Arc<MakeGame>)>,
    /// An agent has an entry for each type of game that it plays.
    agents: Vec<(Manual, Arc<MakeAgent>)>,
    game_types: Vec<TypeId>,
    pub(crate) learners: Vec<Learner>,
    solved_types: Vec<TypeId>,
    supervisor: Option<Arc<dyn Supervisor>>,
}

impl Catalogue {
    pub(crate) fn empty() -> Catalogue {
        Catalogue {
            games: Vec::new(),
            agents: Vec::new(),
            game_types: Vec::new(),
            learners: Vec::new(),
            solved_types: Vec::new(),
            supervisor: None,
        }
    }

    /// Adds a game, which every [`BuiltIn`] agent and outside programs can then
    /// play. `configure` reads every option of the manual.
    pub fn add_game<G: Game>(
        &mut self,
        manual: Manual,
        configure: impl Fn(&mut Options<'_>) -> Result<G, SpecError> + Send + Sync + 'static,
    ) -> &mut Catalogue {
        self.insert_game(manual, configure, |_| None)
    }

    /// Adds a game as [`add_game`](Catalogue::add_game) does, with an oracle by which agents can
    /// be graded, openings balanced, and `perfect` plays.
    pub fn add_solved_game<G: Game, O: Oracle<G>>(
        &mut self,
        manual: Manual,
        configure: impl Fn(&mut Options<'_>) -> Result<G, SpecError> + Send + Sync + 'static,
        oracle: impl Fn(&G) -> O + Send + Sync + 'static,
    ) -> &mut Catalogue {
        self.insert_game(manual, configure, move |game| Some(Arc::new(oracle(game))));
        self.admit_solved::<G>();
        self
    }

    fn insert_game<G: Game>(
        &mut self,
        manual: Manual,
        configure: impl Fn(&mut Options<'_>) -> Result<G, SpecError> + Send + Sync + 'static,
        oracle: impl Fn(&G) -> Option<Arc<dyn Oracle<G>>> + Send + Sync + 'static,
    ) -> &mut Catalogue {
        self.admit::<G>();
        self.name_game(manual, move |spec| {
            let mut options = Options::new(spec, manual)?;
            let game = configure(&mut options)?;
            let oracle = oracle(&game);
            Ok(GameHandle::new(&options.identity(), game, oracle))
        })
    }

    pub(crate) fn name_game(
        &mut self,
        manual: Manual,
        make: impl Fn(&Spec) -> Result<GameHandle, SpecError> + Send + Sync + 'static,
    ) -> &mut Catalogue {
        self.games.retain(|(other, _)| other.name != manual.name);
        self.games.push((manual, Arc::new(make)));
        self
    }

    /// Lets the built-in agents play games of this type.
    pub(crate) fn admit<G: Game>(&mut self) {
        if !self.game_types.contains(&TypeId::of::<G>()) {
            self.game_types.push(TypeId::of::<G>());
            self.learners.push(Learner::of::<G>());
            for &kind in BuiltIn::ALL {
                self.add_agent(kind.manual(), move |_, game: &G, options| {
                    kind.configure(game, options)
                });
            }
        }
    }

    /// Lets `perfect` play games of this type.
    pub(crate) fn admit_solved<G: Game>(&mut self) {
        if !self.solved_types.contains(&TypeId::of::<G>()) {
            self.solved_types.push(TypeId::of::<G>());
            self.add_agent(perfect::MANUAL, perfect::configure::<G>);
        }
    }

    /// Adds an agent for games of type `G`; [`add_general_agent`](Catalogue::add_general_agent)
    /// adds one for all of Pardal's. `configure` gets the game's handle, reads every option of the manual, and then names the
    /// agent by [`Options::identity`].
    pub fn add_agent<G: Game>(
        &mut self,
        manual: Manual,
        configure: impl Fn(&GameHandle, &G, &mut Options<'_>) -> Result<AgentHandle, SpecError>
        + Send
        + Sync
        + 'static,
    ) -> &mut Catalogue {
        let make = move |handle: &GameHandle, options: &mut Options<'_>| {
            Some(configure(handle, handle.game::<G>()?, options))
        };
        self.agents.push((manual, Arc::new(make)));
        self
    }

    /// Sets who is told when the solver of a game from this catalogue builds its tables.
    pub fn supervise(&mut self, supervisor: Arc<dyn Supervisor>) -> &mut Catalogue {
        self.supervisor = Some(supervisor);
        self
    }

    /// The games' names and options.
    pub fn games(&self) -> Vec<Manual> {
        self.games.iter().map(|&(manual, _)| manual).collect()
    }

    /// The agents' names and options.
    pub fn agents(&self) -> Vec<Manual> {
        let mut manuals: Vec<Manual> = Vec::new();
        for &(manual, _) in &self.agents {
            match manuals.iter_mut().find(|other| other.name == manual.name) {
                Some(earlier) => *earlier = manual,
                None => manuals.push(manual),
            }
        }
        manuals
    }

    /// The game that `spec` describes. If its name is a path, that game file is read now,
    /// unless the spec has its [`content`](Spec::content).
    pub fn game(&self, spec: &Spec) -> Result<GameHandle, SpecError> {
        let mut games = self.games.iter();
        let named = games.find(|(manual, _)| manual.name == spec.name());
        let game = match (named, spec.file()) {
            (Some((_, make)), _) => make(spec)?,
            (None, Some(_)) => files::game(&files::read(spec)?, spec)?,
            (None, None) => return Err(not_among("game", spec, &self.games())),
        };
        if let Some(supervisor) = &self.supervisor {
            game.supervise(Arc::clone(supervisor));
        }
        Ok(game)
    }

    /// The text of the file of a game that has one, to copy and change.
    pub fn game_file(&self, spec: &Spec) -> Result<String, SpecError> {
        let (is_file, name) = (self.game(spec)?.file_json().is_some(), spec.name());
        if is_file && spec.options().next().is_some() {
            return Err(SpecError::new(format!(
                "options are no part of a game's file; name just `{name}`"
            )));
        }
        let shipped = GameFile::shipped().iter().map(|(_, file)| file);
        match (
            spec.file(),
            shipped.clone().find(|file| file.name() == name),
        ) {
            (Some(_), _) => Ok(files::read(spec)?.text().to_owned()),
            (_, Some(file)) if is_file => Ok(file.text().to_owned()),
            _ => Err(SpecError::new(format!(
                "`{name}` is built in, and has no file; these have one: {}",
                Vec::from_iter(shipped.map(GameFile::name)).join(", ")
            ))),
        }
    }

    /// The agent that `spec` describes, for `game`. A path names a network's file.
    pub fn agent(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        if spec.file().is_some() {
            return self.network(game, spec);
        }
        let named = || {
            self.agents
                .iter()
                .filter(|(manual, _)| manual.name == spec.name())
        };
        for (manual, make) in named().rev() {
            if let Some(made) = make(game, &mut Options::new(spec, *manual)?) {
                return made;
            }
        }
        Err(match named().next() {
            Some((manual, _)) => SpecError::new(format!(
                "agent `{}` cannot play `{}`",
                manual.name,
                game.label()
            )),
            None => not_among("agent", spec, &self.agents()),
        })
    }
}

fn not_among(kind: &str, spec: &Spec, manuals: &[Manual]) -> SpecError {
    SpecError::new(unknown(
        kind,
        spec.name(),
        manuals.iter().map(|manual| manual.name),
    ))
}
