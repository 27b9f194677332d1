//! The questions that the page may ask. `page/server.js` has the types of the answers.

use std::sync::Arc;

use pardal_catalogue::Catalogue;
use serde::Deserialize;
use serde_json::{from_slice, json};

use crate::games::Games;
use crate::jobs::Jobs;
use crate::puzzle::Layout;
use crate::tasks::Order;
use crate::{Answer, Preset, menu, position, puzzle};

pub(crate) struct Api {
    games: Arc<Games>,
    pub(crate) jobs: Jobs,
}

/// A game, and moves as people write them.
#[derive(Deserialize)]
struct Line {
    game: String,
    moves: String,
}

#[derive(Deserialize)]
struct Pairing {
    game: String,
    agent: String,
}

impl Api {
    pub(crate) fn new(catalogue: &Catalogue, preset: Preset) -> Api {
        Api {
            games: Arc::new(Games::new(catalogue, preset)),
            jobs: Jobs::default(),
        }
    }

    pub(crate) fn answer(&self, question: &str, body: &[u8]) -> Answer {
        let games = &self.games;
        match question {
            "menu" => Ok(menu::describe(
                &games.catalogue,
                &games.preset,
                &games.open(&games.preset.game.to_string())?.game,
            )),
            "position" => {
                let Line { game, moves } = from_slice(body)?;
                let game = &games.open(&game)?.game;
                Ok(position::describe(game, &game.position(&moves)?))
            }
            "read" => {
                let Line { game, moves } = from_slice(body)?;
                let mut board = games.open(&game)?.game.board();
                let illegal = board.play_all(&moves).err();
                Ok(position::line(&board, illegal))
            }
            "agent" => {
                let Pairing { game, agent } = from_slice(body)?;
                Ok(json!(games.agent(&*games.open(&game)?, &agent)?.identity()))
            }
            "shape" => Ok(puzzle::describe(&from_slice::<Layout>(body)?.read()?)),
            "count" => {
                let puzzle = from_slice::<Layout>(body)?.read()?;
                self.jobs
                    .start(move |control, _| puzzle::count(&puzzle, control))
            }
            "order" => {
                let (order, games) = (from_slice::<Order>(body)?, Arc::clone(games));
                self.jobs
                    .start(move |control, partial| order.carry_out(&games, control, partial))
            }
            "poll" => Ok(self.jobs.find(from_slice(body)?)?.poll()),
            "stop" => {
                self.jobs.find(from_slice(body)?)?.job.control.stop();
                Ok(json!(null))
            }
            _ => Err("there is no such question".into()),
        }
    }
}
