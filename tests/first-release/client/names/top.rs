//! Every public item of `pardal` 0.1.0.

use std::ffi::OsString;
use std::process::ExitCode;

use pardal::{Catalogue, cli};
use pardal_core::{AgentHandle, Game, GameHandle, Manual, Options, Oracle, Spec, SpecError};
use pardal_tournament::Library;

fn functions_and_constants() {
    let _: fn(&Catalogue) -> ExitCode = cli::main;
    fn run(
        catalogue: &Catalogue,
        arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> ExitCode {
        cli::run(catalogue, arguments)
    }
}

fn catalogue() {
    implements!(Catalogue: Send, Sync, Unpin, Library);
    let _: fn(&Catalogue) -> Vec<Manual> = Catalogue::games;
    let _: fn(&Catalogue) -> Vec<Manual> = Catalogue::agents;
    let _: fn(&Catalogue, &Spec) -> Result<GameHandle, SpecError> = Catalogue::game;
    let _: fn(&Catalogue, &GameHandle, &Spec) -> Result<AgentHandle, SpecError> = Catalogue::agent;
    let _: fn() -> Catalogue = Catalogue::standard;
    fn add_game<'s, G: Game>(
        this: &'s mut Catalogue,
        manual: Manual,
        configure: impl Fn(&mut Options<'_>) -> Result<G, SpecError> + Send + Sync + 'static,
    ) -> &'s mut Catalogue {
        Catalogue::add_game::<G>(this, manual, configure)
    }
    fn add_solved_game<'s, G: Game, O: Oracle<G>>(
        this: &'s mut Catalogue,
        manual: Manual,
        configure: impl Fn(&mut Options<'_>) -> Result<G, SpecError> + Send + Sync + 'static,
        oracle: impl Fn(&G) -> O + Send + Sync + 'static,
    ) -> &'s mut Catalogue {
        Catalogue::add_solved_game::<G, O>(this, manual, configure, oracle)
    }
    fn add_agent<'s, G: Game>(
        this: &'s mut Catalogue,
        manual: Manual,
        configure: impl Fn(&GameHandle, &G, &mut Options<'_>) -> Result<AgentHandle, SpecError>
        + Send
        + Sync
        + 'static,
    ) -> &'s mut Catalogue {
        Catalogue::add_agent::<G>(this, manual, configure)
    }
}

fn re_exports() {
    let _: fn(pardal::pardal_core::Spec) -> Spec = |same| same;
    let _: fn(pardal::pardal_tournament::Folder) -> pardal_tournament::Folder = |same| same;
}
