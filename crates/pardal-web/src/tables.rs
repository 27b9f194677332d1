//! Turns the page's names into games and agents. No name reaches a file or a program that is not in
//! the setup.

use std::sync::{Arc, Mutex};

use pardal_catalogue::Catalogue;
use pardal_core::{AgentHandle, GameHandle, Spec, Supervisor};
use pardal_play::Consent;
use pardal_tournament::{AnyCatalogue, Contestant};

use crate::{Answer, Setup, lock};

/// So many games stay open, each with what its solver has found.
const KEPT: usize = 4;

pub(crate) struct Tables {
    pub(crate) catalogue: Catalogue,
    pub(crate) setup: Setup,
    /// The latest used is last.
    open: Mutex<Vec<(Spec, Arc<Table>)>>,
}

/// An open game.
pub(crate) struct Table {
    pub(crate) game: GameHandle,
    pub(crate) consent: Arc<Consent>,
    pub(crate) build: Arc<Build>,
    /// The setup's program, once it has been started for this game.
    program: Mutex<Option<AgentHandle>>,
}

/// How far the build of a solver's tables has come, while there is one.
#[derive(Default)]
pub(crate) struct Build(pub(crate) Mutex<Option<f64>>);

impl Supervisor for Build {
    fn progress(&self, share: Option<f64>) {
        *lock(&self.0) = share;
    }
}

impl Tables {
    pub(crate) fn new(catalogue: &Catalogue, setup: Setup) -> Tables {
        Tables {
            catalogue: catalogue.clone(),
            setup,
            open: Mutex::default(),
        }
    }

    pub(crate) fn open(&self, game: &str) -> Answer<Arc<Table>> {
        let spec = permitted(game, Some(&self.setup.game))?;
        let mut open = lock(&self.open);
        let table = match open.iter().position(|(known, _)| *known == spec) {
            Some(place) => open.remove(place).1,
            None => Arc::new(self.lay(&spec)?),
        };
        if open.len() == KEPT {
            open.remove(0);
        }
        open.push((spec, Arc::clone(&table)));
        Ok(table)
    }

    fn lay(&self, spec: &Spec) -> Answer<Table> {
        let build = Arc::<Build>::default();
        let consent = Arc::new(Consent::new(build.clone()));
        let mut catalogue = self.catalogue.clone();
        Ok(Table {
            game: catalogue.supervise(consent.clone()).game(spec)?,
            consent,
            build,
            program: Mutex::new(None),
        })
    }

    /// The agent with this name for `game`, which is the table's or stands for it.
    pub(crate) fn agent(
        &self,
        table: &Table,
        game: &GameHandle,
        name: &str,
    ) -> Answer<AgentHandle> {
        let named = match &self.setup.agent {
            Contestant::Program(program) if program.name == name => {
                let mut started = lock(&table.program);
                if started.is_none() {
                    let games = std::slice::from_ref(&table.game);
                    *started = self.catalogue.program(program, games)?.pop();
                }
                return Ok(started.clone().ok_or("the program did not start")?);
            }
            Contestant::Spec(spec) => Some(spec),
            _ => None,
        };
        Ok(self.catalogue.agent(game, &permitted(name, named)?)?)
    }
}

/// The spec in `text`, unless it names another file than that of `named`.
fn permitted(text: &str, named: Option<&Spec>) -> Answer<Spec> {
    let spec = Spec::parse(text)?;
    if spec.file().is_none() {
        return Ok(spec);
    }
    let named = (named.filter(|named| named.name() == spec.name()))
        .ok_or("the page opens no file that the command line did not name")?;
    Ok(match named.content() {
        Some(content) => spec.with_content(Arc::clone(content)),
        None => spec,
    })
}
