//! Turns the page's names into games and agents. No name reaches a file or a program that is not in
//! the preset.

use std::sync::Arc;

use pardal_catalogue::Catalogue;
use pardal_core::{AgentHandle, AnyCatalogue, Error, GameHandle, Result, Spec};
use pardal_tournament::Contestant;
use parking_lot::Mutex;

use crate::Preset;

/// So many games stay open, each with what its solver has found.
const KEPT: usize = 4;

pub(crate) struct Games {
    pub(crate) catalogue: Catalogue,
    pub(crate) preset: Preset,
    /// The latest used is last.
    open: Mutex<Vec<(Spec, Arc<Open>)>>,
}

/// An open game.
pub(crate) struct Open {
    pub(crate) game: GameHandle,
    /// The preset's program, once it has been started for this game.
    program: Mutex<Option<AgentHandle>>,
}

impl Games {
    pub(crate) fn new(catalogue: &Catalogue, preset: Preset) -> Games {
        Games {
            catalogue: catalogue.clone(),
            preset,
            open: Mutex::default(),
        }
    }

    pub(crate) fn open(&self, game: &str) -> Result<Arc<Open>> {
        let (spec, mut open) = (permitted(game, Some(&self.preset.game))?, self.open.lock());
        let found = match open.iter().position(|(known, _)| *known == spec) {
            Some(place) => open.remove(place).1,
            None => Arc::new(Open {
                game: self.catalogue.game(&spec)?,
                program: Mutex::new(None),
            }),
        };
        if open.len() == KEPT {
            open.remove(0);
        }
        open.push((spec, Arc::clone(&found)));
        Ok(found)
    }

    pub(crate) fn agent(&self, open: &Open, name: &str) -> Result<AgentHandle> {
        let named = match &self.preset.agent {
            Contestant::Program(program) if program.name == name => {
                let mut started = open.program.lock();
                if started.is_none() {
                    *started = self
                        .catalogue
                        .program(program, std::slice::from_ref(&open.game))?
                        .pop();
                }
                return Ok(started.clone().expect("there is an agent for each game"));
            }
            Contestant::Program(_) => None,
            Contestant::Spec(spec) => Some(spec),
        };
        Ok(self.catalogue.agent(&open.game, &permitted(name, named)?)?)
    }
}

/// The spec in `text`, unless it names another file than that of `named`.
fn permitted(text: &str, named: Option<&Spec>) -> Result<Spec> {
    let spec = Spec::parse(text)?;
    if spec.file().is_none() {
        return Ok(spec);
    }
    let named = (named.filter(|named| named.name() == spec.name()))
        .ok_or_else(|| Error::input("the page opens no file that the command line did not name"))?;
    Ok(match named.content() {
        Some(content) => spec.with_content(Arc::clone(content)),
        None => spec,
    })
}
