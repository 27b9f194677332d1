//! The games and agents that ship with Pardal.

use std::sync::Arc;

use pardal_core::{AgentHandle, Game, GameHandle, Manual, Options, SpecError};
use pardal_leopards::{FileHunt, Hunt};
use pardal_pentomino::Pentomino;
use pardal_placement::Placing;
use pardal_solve::{HuntOracle, PentominoSolver, perfect};

use crate::Catalogue;
use crate::files::File;

/// A kind of agent that can play any game.
pub trait GeneralAgent: Send + Sync + 'static {
    /// Reads every option of the agent's manual, and names the agent by [`Options::identity`].
    fn configure<G: Game>(
        &self,
        handle: &GameHandle,
        game: &G,
        options: &mut Options<'_>,
    ) -> Result<AgentHandle, SpecError>;
}

impl Catalogue {
    /// Pardal's own games and agents.
    pub fn standard() -> Catalogue {
        let mut catalogue = Catalogue::empty();
        for &variant in pardal_pentomino::Variant::ALL {
            catalogue.add_solved_game(
                variant.manual(),
                move |options| variant.configure(options),
                PentominoSolver::new,
            );
        }
        for &variant in pardal_leopards::Variant::ALL {
            catalogue.add_solved_game(
                variant.manual(),
                move |options| variant.configure(options),
                HuntOracle::new,
            );
        }
        catalogue.admit::<FileHunt>();

        catalogue.admit::<Placing>();
        for (manual, file) in File::shipped() {
            catalogue.name_game(manual, move |spec| Ok(file.game(spec)?));
        }
        catalogue.add_agent(perfect::MANUAL, |handle, _: &Placing, options| {
            perfect::configure_searched::<Placing>(handle, options, pardal_agents::adviser)
        });
        catalogue.add_agent(perfect::MANUAL, |handle, game, options| {
            perfect::configure_pentomino(handle, game, options, pardal_agents::adviser)
        });
        catalogue.all_shipped()
    }

    /// Adds an agent for every game of Pardal's and every game file, in later releases too. Search is
    /// compiled for each type of game, so a type of your own takes a call of
    /// [`add_agent`](Catalogue::add_agent) as well.
    pub fn add_general_agent(&mut self, manual: Manual, agent: impl GeneralAgent) -> &mut Self {
        let agent = Arc::new(agent);
        self.add_for::<Pentomino>(manual, Arc::clone(&agent))
            .add_for::<Hunt>(manual, Arc::clone(&agent))
            .add_for::<FileHunt>(manual, Arc::clone(&agent))
            .add_for::<Placing>(manual, agent)
    }

    fn add_for<G: Game>(&mut self, manual: Manual, agent: Arc<impl GeneralAgent>) -> &mut Self {
        self.add_agent(manual, move |handle, game: &G, options| {
            agent.configure(handle, game, options)
        })
    }
}
