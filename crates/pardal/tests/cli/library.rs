//! The command line and the catalogue, called from another program.

use std::process::ExitCode;

use pardal::pardal_core::{
    Agent, AgentHandle, Forfeit, Game, GameHandle, Manual, Options, Spec, SpecError, Turn, plain,
};
use pardal::{Catalogue, GeneralAgent};

/// Plays the last of the legal moves.
struct Last;

impl GeneralAgent for Last {
    fn configure<G: Game>(
        &self,
        _handle: &GameHandle,
        _game: &G,
        options: &mut Options<'_>,
    ) -> Result<AgentHandle, SpecError> {
        Ok(AgentHandle::new::<G, _>(&options.identity(), || Last))
    }
}

impl<G: Game> Agent<G> for Last {
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Ok(plain::moves(turn.game, turn.position).pop().unwrap())
    }
}

fn output(catalogue: &Catalogue, line: &str) -> String {
    let mut out = Vec::new();
    let code = pardal::cli::run_to(catalogue, line.split(' '), &mut out);
    assert_eq!(code, ExitCode::SUCCESS, "{line}");
    String::from_utf8(out).unwrap()
}

#[test]
fn one_call_adds_an_agent_for_every_game() {
    let mut catalogue = Catalogue::standard();
    catalogue.add_general_agent(Manual::new("last", "", &[]), Last);
    for manual in catalogue.games() {
        let game = catalogue.game(&Spec::parse(manual.name).unwrap()).unwrap();
        let line = format!("pardal choose --game {} --agent last", manual.name);
        let last = game.board().legal_moves().pop().unwrap();
        assert_eq!(output(&catalogue, &line), last + "\n");
    }
}

#[test]
fn help_goes_to_the_writer_too() {
    assert!(output(&Catalogue::standard(), "pardal help tile").contains("Usage: pardal tile"));
}
