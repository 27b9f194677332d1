//! The questions that the page may ask. `page/server.js` has the types of the answers.

use std::sync::Arc;

use pardal_catalogue::Catalogue;
use serde::Deserialize;
use serde_json::{from_slice, json};

use crate::jobs::Jobs;
use crate::tables::Tables;
use crate::tasks::Order;
use crate::{Answer, Setup, menu, position, puzzle};

pub(crate) struct Api {
    tables: Arc<Tables>,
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

#[derive(Deserialize)]
struct Shape {
    text: String,
}

impl Api {
    pub(crate) fn new(catalogue: &Catalogue, setup: Setup) -> Api {
        Api {
            tables: Arc::new(Tables::new(catalogue, setup)),
            jobs: Jobs::default(),
        }
    }

    pub(crate) fn answer(&self, question: &str, body: &[u8]) -> Answer {
        let tables = &self.tables;
        match question {
            "menu" => Ok(menu::describe(&tables.catalogue, &tables.setup)),
            "position" => {
                let Line { game, moves } = from_slice(body)?;
                let game = &tables.open(&game)?.game;
                Ok(position::describe(game, &position::after(game, &moves)?))
            }
            "agent" => {
                let Pairing { game, agent } = from_slice(body)?;
                let table = tables.open(&game)?;
                Ok(json!(tables.agent(&table, &table.game, &agent)?.identity()))
            }
            "shape" => Ok(puzzle::describe(&puzzle::read(
                &from_slice::<Shape>(body)?.text,
            )?)),
            "count" => {
                let puzzle = from_slice::<Shape>(body)?.text.parse()?;
                self.jobs.start(move |_| Ok(puzzle::count(&puzzle)))
            }
            "order" => {
                let (order, tables) = (from_slice::<Order>(body)?, Arc::clone(tables));
                self.jobs.start(move |job| order.carry_out(&tables, job))
            }
            "poll" => Ok(self.jobs.find(from_slice(body)?)?.poll()),
            "stop" => {
                self.jobs.find(from_slice(body)?)?.stop();
                Ok(json!(null))
            }
            _ => Err("there is no such question".into()),
        }
    }
}
