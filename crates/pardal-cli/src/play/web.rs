//! `pardal play --web`

use clap::Args;
use pardal_core::{Error, Spec};
use pardal_web::{Preset, Server};

use super::Play;
use crate::{Console, Failure};
use pardal_catalogue::Catalogue;

#[derive(Args)]
pub(super) struct Browser {
    /// Serve a board to this machine's browser, with analysis and the puzzles, until Ctrl-C
    #[arg(long)]
    pub(super) web: bool,

    /// The board's port on 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N", requires = "web")]
    port: Option<u16>,

    /// Print the board's address, but open no browser
    #[arg(long, requires = "web")]
    no_open: bool,
}

pub(super) fn serve(play: &Play, console: Console<'_>) -> Result<(), Failure> {
    let Browser { port, no_open, .. } = play.browser;
    let server = Server::start(console.catalogue, preset(play, console.catalogue)?, port).map_err(
        |error| {
            let place = port.map_or("any port".to_owned(), |port| format!("port {port}"));
            Error::failure(format!("cannot listen on {place} of 127.0.0.1: {error}"))
        },
    )?;
    writeln!(console.out, "{}", server.address())?;
    console.out.flush()?;
    console
        .control
        .say("The board is at that address, for this machine alone. Ctrl-C ends it.");
    if !no_open && open::that_detached(server.invitation()).is_err() {
        console
            .control
            .warn("no browser could be started; open the address in one yourself");
    }
    server.wait()
}

/// What the flags ask for. It is tried here, so that a mistake is told in the terminal.
fn preset(play: &Play, catalogue: &Catalogue) -> Result<Preset, Failure> {
    let mut preset = Preset::default();
    if let Some(game) = &play.game {
        preset.game = Spec::parse(game)?;
    }
    let game = catalogue.game(&preset.game)?;
    if let Some(agent) = &play.agent {
        let entry = pardal_lab::one_entry(agent.clone())?;
        entry.handles(0, std::slice::from_ref(&game), catalogue)?;
        preset.agent = entry.seats[0].clone();
    }
    let board = game.position(&play.moves)?;
    (preset.moves, preset.side, preset.seed) = (board.to_string(), play.side_in(&game)?, play.seed);
    Ok(preset)
}
