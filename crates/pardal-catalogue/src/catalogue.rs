//! Finds games and agents by name.

use std::any::TypeId;
use std::sync::Arc;

use pardal_agents::{BuiltIn, External};
use pardal_core::{
    AgentHandle, AnyCatalogue, Game, GameHandle, Home, Manual, Options, Oracle, Origin, Program,
    Spec, SpecError, unknown,
};
use pardal_files::load_spec;
use pardal_solve::{Listing, perfect};

use crate::files::File;
use crate::learners::Learner;

/// The most positions of a game in Rust that are listed to solve it. They take up to 2 GB.
const MOST_LISTED: usize = 50_000_000;

type MakeGame = dyn Fn(&Spec) -> Result<GameHandle, SpecError> + Send + Sync;

type MakeAgent =
    dyn Fn(&GameHandle, &mut Options<'_>) -> Result<AgentHandle, SpecError> + Send + Sync;

/// The Rust type of a game, for which agents are compiled.
#[derive(Clone, Copy)]
pub(crate) struct GameType {
    id: TypeId,
    pub(crate) holds: fn(&GameHandle) -> bool,
}

impl GameType {
    pub(crate) fn of<G: Game>() -> GameType {
        GameType {
            id: TypeId::of::<G>(),
            holds: |game| game.game::<G>().is_some(),
        }
    }

    fn is<G: Game>(self) -> bool {
        self.id == TypeId::of::<G>()
    }
}

/// The games and agents that specs can name.
///
/// A program's own entry is used before Pardal's of the same name, so it keeps working when a release
/// brings one. Of two of its own, the later is used.
#[derive(Clone)]
pub struct Catalogue {
    games: Vec<(Manual, Arc<MakeGame>)>,
    /// An agent has an entry for each type of game that it plays.
    agents: Vec<(Manual, GameType, Arc<MakeAgent>)>,
    /// How many of the first entries of `agents` are Pardal's own, for its own games.
    shipped: usize,
    pub(crate) learners: Vec<Learner>,
    guests: Vec<GameHandle>,
}

impl Catalogue {
    pub(crate) fn empty() -> Catalogue {
        Catalogue {
            games: Vec::new(),
            agents: Vec::new(),
            shipped: 0,
            learners: Vec::new(),
            guests: Vec::new(),
        }
    }

    /// Says that all its agents so far are Pardal's.
    pub(crate) fn all_shipped(self) -> Catalogue {
        let shipped = self.agents.len();
        Catalogue { shipped, ..self }
    }

    /// Adds a game, which every [`BuiltIn`] agent and outside programs can then play. `configure`
    /// reads every option of the manual. If it is small enough, it is solved by [`Listing`].
    pub fn add_game<G: Game>(
        &mut self,
        manual: Manual,
        configure: impl Fn(&mut Options<'_>) -> Result<G, SpecError> + Send + Sync + 'static,
    ) -> &mut Catalogue {
        self.admit::<G>();
        self.name_game(manual, move |spec| {
            let mut options = Options::new(spec, manual)?;
            let (game, twin) = (configure(&mut options.clone())?, configure(&mut options)?);
            let oracle = Listing::new(twin, &options.identity(), MOST_LISTED);
            Ok(GameHandle::new(
                &options.identity(),
                game,
                Some(Arc::new(oracle)),
            ))
        })
    }

    /// Adds a game as [`add_game`](Catalogue::add_game) does, with an oracle of its own.
    pub fn add_solved_game<G: Game, O: Oracle<G>>(
        &mut self,
        manual: Manual,
        configure: impl Fn(&mut Options<'_>) -> Result<G, SpecError> + Send + Sync + 'static,
        oracle: impl Fn(&G) -> O + Send + Sync + 'static,
    ) -> &mut Catalogue {
        self.admit::<G>();
        self.name_game(manual, move |spec| {
            let mut options = Options::new(spec, manual)?;
            let game = configure(&mut options)?;
            let oracle = Arc::new(oracle(&game));
            Ok(GameHandle::new(&options.identity(), game, Some(oracle)))
        })
    }

    /// Lets Pardal's agents, but no network, play the [guests](Catalogue::add_guest) of this type.
    /// They count as its own, so call this before adding any.
    #[must_use]
    pub fn hosting<G: Game>(mut self) -> Catalogue {
        self.admit_agents::<G>();
        self.all_shipped()
    }

    /// Adds a game that is made already, under its own [spec](GameHandle::spec).
    pub fn add_guest(&mut self, game: GameHandle) {
        self.guests.push(game);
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

    /// Lets the built-in agents and networks play games of this type.
    pub(crate) fn admit<G: Game>(&mut self) {
        if !(self.learners.iter()).any(|learner| learner.game_type.is::<G>()) {
            self.learners.push(Learner::of::<G>());
        }
        self.admit_agents::<G>();
    }

    fn admit_agents<G: Game>(&mut self) {
        for &kind in BuiltIn::ALL {
            if !self.has_agent::<G>(kind.manual()) {
                self.add_agent(kind.manual(), move |_, game: &G, options| {
                    kind.configure(game, options)
                });
            }
        }

        if !self.has_agent::<G>(perfect::MANUAL) {
            self.add_agent(perfect::MANUAL, |handle, _: &G, options| {
                perfect::configure::<G>(handle, options, pardal_agents::adviser)
            });
        }
    }

    fn has_agent<G: Game>(&self, wanted: Manual) -> bool {
        let mut agents = self.agents.iter();
        agents.any(|(manual, game_type, _)| manual.name == wanted.name && game_type.is::<G>())
    }

    /// Adds an agent for games of type `G`; [`add_general_agent`](Catalogue::add_general_agent)
    /// adds one for all of Pardal's. `configure` gets the game's handle, reads every option of the
    /// manual, and then names the agent by [`Options::identity`].
    pub fn add_agent<G: Game>(
        &mut self,
        manual: Manual,
        configure: impl Fn(&GameHandle, &G, &mut Options<'_>) -> Result<AgentHandle, SpecError>
        + Send
        + Sync
        + 'static,
    ) -> &mut Catalogue {
        let make = move |handle: &GameHandle, options: &mut Options<'_>| {
            let game = handle.game::<G>().expect("the entry was chosen by type");
            configure(handle, game, options)
        };
        self.agents
            .push((manual, GameType::of::<G>(), Arc::new(make)));
        self
    }

    /// The games' names and options.
    pub fn games(&self) -> Vec<Manual> {
        self.games.iter().map(|&(manual, _)| manual).collect()
    }

    /// The agents' names and options.
    pub fn agents(&self) -> Vec<Manual> {
        let mut manuals: Vec<Manual> = Vec::new();
        for &(manual, ..) in &self.agents {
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
        let (spec, mut games) = (&load_spec(spec)?, self.games.iter());
        let named = games.find(|(manual, _)| manual.name == spec.name());
        let game = match (named, spec.file()) {
            (Some((_, make)), _) => make(spec)?,
            (None, Some(_)) => File::read(spec)?.game(spec)?,
            (None, None) => {
                let home = Home::of(spec).ok_or_else(|| not_among("game", spec, &self.games()))?;
                let guest = self.guests.iter().find(|game| game.spec() == Some(spec));
                let absence = || SpecError::new(home.absence(spec.get("name").unwrap_or_default()));
                guest.cloned().ok_or_else(absence)?
            }
        };
        Ok(game.with_spec(spec.clone()))
    }

    /// The text of the file of a game that has one, to copy and change.
    pub fn game_file(&self, spec: &Spec) -> Result<String, SpecError> {
        let (is_file, name) = (self.game(spec)?.file_json().is_some(), spec.name());
        if is_file && spec.options().next().is_some() {
            return Err(SpecError::new(format!(
                "options are no part of a game's file; name just `{name}`"
            )));
        }
        match (
            spec.file(),
            File::shipped().find(|(manual, _)| manual.name == name),
        ) {
            (Some(_), _) => Ok(File::read(spec)?.source().text.clone()),
            (_, Some((_, file))) if is_file => Ok(file.source().text.clone()),
            _ => Err(SpecError::new(format!(
                "`{name}` is built in, and has no file; these have one: {}",
                Vec::from_iter(File::shipped().map(|(manual, _)| manual.name)).join(", ")
            ))),
        }
    }

    /// The agent that `spec` describes, for `game`. A path names a network's file.
    pub fn agent(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        if spec.file().is_some() {
            return Ok(self.network(game, spec)?.with_origin(Origin::Shipped));
        }
        let entries = self.agents.iter().enumerate();
        let mut named = entries.filter(|(_, (manual, ..))| manual.name == spec.name());
        match (named.clone()).rfind(|(_, (_, game_type, _))| (game_type.holds)(game)) {
            Some((index, (manual, _, make))) => {
                let agent = make(game, &mut Options::new(spec, *manual)?)?;
                Ok(match index < self.shipped {
                    true => agent.with_origin(Origin::Shipped),
                    false => agent,
                })
            }
            None if named.next().is_none() => Err(not_among("agent", spec, &self.agents())),
            None => Err(SpecError::new(format!(
                "agent `{}` cannot play `{}`",
                spec.name(),
                game.label()
            ))),
        }
    }
}

impl AnyCatalogue for Catalogue {
    fn game(&self, spec: &Spec) -> Result<GameHandle, SpecError> {
        Catalogue::game(self, spec)
    }

    fn agent(&self, game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        Catalogue::agent(self, game, spec)
    }

    fn program(
        &self,
        program: &Program,
        games: &[GameHandle],
    ) -> Result<Vec<AgentHandle>, SpecError> {
        let external = External {
            program: program.clone(),
            strict: false,
        };
        external.start(games).map_err(SpecError::new)
    }
}

fn not_among(kind: &str, spec: &Spec, manuals: &[Manual]) -> SpecError {
    SpecError::new(unknown(
        kind,
        spec.name(),
        manuals.iter().map(|manual| manual.name),
    ))
}
