//! The command line and the catalogue, called from another program.

use std::process::ExitCode;

use pardal::pardal_core::{
    Agent, AgentHandle, Control, Forfeit, Game, GameHandle, Manual, Options, Spec, SpecError, Turn,
    plain,
};
use pardal::{Catalogue, GeneralAgent};
use pardal_lab::{Grading, grade};
use pardal_tournament::{AgentItem, GameItem};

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

struct Panicker;

impl GeneralAgent for Panicker {
    fn configure<G: Game>(
        &self,
        _handle: &GameHandle,
        _game: &G,
        options: &mut Options<'_>,
    ) -> Result<AgentHandle, SpecError> {
        Ok(AgentHandle::new::<G, _>(&options.identity(), || Panicker))
    }
}

impl<G: Game> Agent<G> for Panicker {
    fn choose(&mut self, _: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        panic!("as the test means it to")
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

#[test]
fn a_panicking_agent_is_an_error_that_names_it() {
    let mut catalogue = Catalogue::standard();
    catalogue.add_general_agent(Manual::new("panicker", "", &[]), Panicker);
    let request = Grading {
        games: vec![GameItem::spec("pentomino:board=5x5").named("small")],
        agents: vec![AgentItem::spec("panicker").named("Mine")],
        positions: Some(2),
        ..Grading::default()
    };
    let message = grade(request, &catalogue, &Control::default())
        .err()
        .unwrap()
        .to_string();
    assert!(
        message.starts_with("`Mine` gave no move in `small` after the moves")
            && message.ends_with("it panicked: as the test means it to"),
        "{message}"
    );
    for command in ["choose", "positions --count 2"] {
        let line = format!("pardal {command} --game pentomino:board=5x5 --agent panicker");
        let code = pardal::cli::run_to(&catalogue, line.split(' '), &mut Vec::new());
        assert_eq!(code, ExitCode::FAILURE, "{line}");
    }
}
