//! Solves any game that is small enough, by listing its positions.

mod size;
mod walk;

use std::sync::OnceLock;
use std::time::Duration;

use pardal_core::{Control, Error, ErrorKind, Game, Oracle, Result, Value};
use parking_lot::Mutex;
use walk::Table;

/// How often a thread that waits for another's listing looks whether it is to stop.
const PATIENCE: Duration = Duration::from_millis(50);

/// What a game tells of a position, if it has no key that is sure to name it.
#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// What can be seen of it.
    pub board: u128,
    /// That with the ply, which is taken for its name.
    pub name: u128,
    /// Its moves and its result, which positions with one name must share.
    pub manner: u64,
}

/// The oracle of a game that has none of its own. It lists the game once, at the first question.
pub struct Listing<G: Game> {
    game: G,
    label: String,
    limit: usize,
    likeness: Option<fn(&G, &G::Position) -> Likeness>,
    table: OnceLock<Result<Table>>,
    building: Mutex<()>,
}

impl<G: Game> Listing<G> {
    /// One that refuses a game with more than `limit` unfinished positions. Messages call it `label`.
    pub fn new(game: G, label: &str, limit: usize) -> Listing<G> {
        Listing {
            game,
            label: label.to_owned(),
            limit,
            likeness: None,
            table: OnceLock::new(),
            building: Mutex::new(()),
        }
    }

    /// Names positions by their `likeness`, and refuses the game if that is seen to hide anything.
    #[must_use]
    pub fn doubting(self, likeness: fn(&G, &G::Position) -> Likeness) -> Listing<G> {
        Listing {
            likeness: Some(likeness),
            ..self
        }
    }

    fn table(&self, control: &Control) -> Result<&Table> {
        loop {
            if let Some(table) = self.table.get() {
                return table.as_ref().map_err(Error::clone);
            }
            control.check()?;
            if let Some(_turn) = self
                .building
                .try_lock_for(PATIENCE)
                .filter(|_| self.table.get().is_none())
            {
                let table = self.list(control);
                // A game that has failed stops the work, and what it said since is not to be kept.
                control.check()?;
                match table {
                    Err(error) if error.kind() != ErrorKind::Unsolvable => return Err(error),
                    table => drop(self.table.set(table)),
                }
            }
        }
    }

    fn list(&self, control: &Control) -> Result<Table> {
        let least = self.least_size(control)?;
        if least > self.limit as f64 / 20.0 {
            control.announce(format!(
                "Listing the positions of {} may take minutes.",
                self.label
            ))?;
        }
        let table = self.walk(control)?;
        self.check_random_games(&table, control).map(|()| table)
    }

    fn name(&self, position: &G::Position) -> u128 {
        self.likeness.map_or_else(
            || self.game.key(position, u32::MAX),
            |of| of(&self.game, position).name,
        )
    }

    fn too_large(&self) -> Error {
        let (label, millions) = (&self.label, self.limit as f64 / 1e6);
        Error::unsolvable(format!(
            "`{label}` has no solver of its own, and is too large to list: it has more than {millions} million positions"
        ))
    }
}

impl<G: Game> Oracle<G> for Listing<G> {
    fn value(&self, position: &G::Position, control: &Control) -> Result<Value> {
        let value = self.look_up(self.table(control)?, position);
        control.check().and(value)
    }

    fn prepare(&self, _from: &G::Position, control: &Control) -> Result<()> {
        self.table(control).map(drop)
    }
}
