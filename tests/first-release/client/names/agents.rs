//! Every public item of `pardal-agents` 0.1.0.

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use pardal_agents::{BuiltIn, External};
use pardal_core::{AgentHandle, Game, GameHandle, Manual, Options, SpecError};

use super::AutoTraits;

fn built_in() {
    implements!(BuiltIn: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    const _: () = assert!(BuiltIn::Random as u8 == 0);
    const _: () = assert!(BuiltIn::Greedy as u8 == 1);
    const _: () = assert!(BuiltIn::AlphaBeta as u8 == 2);
    const _: () = assert!(BuiltIn::Mcts as u8 == 3);
    const _: &[BuiltIn] = BuiltIn::ALL;
    const fn manual(this: BuiltIn) -> Manual {
        BuiltIn::manual(this)
    }
    fn configure<G: Game>(
        this: BuiltIn,
        game: &G,
        options: &mut Options<'_>,
    ) -> Result<AgentHandle, SpecError> {
        BuiltIn::configure::<G>(this, game, options)
    }
}

fn external() {
    implements!(External: Clone, Debug, AutoTraits);
    fn fields(this: External) {
        let _: String = this.name;
        let _: Vec<String> = this.command;
        let _: PathBuf = this.directory;
        let _: Duration = this.move_limit;
        let _: Duration = this.start_limit;
    }
    let _: fn(String, Vec<String>, PathBuf, [Duration; 2]) -> External = External::new;
    let _: fn(External, &[GameHandle]) -> Result<Vec<AgentHandle>, String> = External::start;
}
