//! A game whose rules are in Python.
//!
//! Searches copy positions freely and never say when they are done with one. So a position here is
//! the way to it, and Python's own are kept for a while and made again when they are needed.

mod faults;
mod naming;
mod recent;
mod rules;
mod version;

use std::fmt;
use std::sync::{Arc, OnceLock};

use faults::Watchers;
pub(crate) use faults::{guarded, raise_any_fault};
use pardal::pardal_solve::{Likeness, Listing};
use pardal_core::{
    Digests, Ending, Game, GameHandle, Home, MAX_EVALUATION, Outcome, Picture, Rng, Seat, Side,
    Style, digest, words,
};
use pyo3::prelude::*;
use recent::Recent;
use rules::{Node, Rules};
pub(crate) use version::current;

use crate::call::Call;
use crate::{object, visa};

/// A game that is not over after so many plies is taken never to end.
pub(crate) const MAX_PLIES: usize = 2000;

/// The most positions that are listed to solve one.
const MOST_LISTED: usize = 2_000_000;

/// An evaluation of a half is about this.
const SCALE: f64 = 1000.0;

/// What stands for the result once a game has failed. Its caller gets the exception instead.
const VOID: Outcome = Outcome::draw(Ending::OVER);

#[derive(Clone)]
pub(crate) struct Guest(Arc<Shared>);

struct Shared {
    rules: Rules,
    /// Of its object, when that was taken.
    digests: Digests,
    /// The digest of its random games, once a call has played them.
    games: OnceLock<String>,
    start: Arc<Node>,
    recent: Recent,
    watchers: Watchers,
}

#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// Each move's place among the legal ones.
    way: [u16; MAX_PLIES],
    plies: usize,
    /// Of `way`; none once the game has failed.
    digest: Option<u128>,
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.way[..self.plies].fmt(f)
    }
}

fn extended(way: u128, place: u16) -> u128 {
    digest([way as u64, (way >> 64) as u64, place.into()])
}

impl Guest {
    /// That of a user's object, or of a game of OpenSpiel's.
    pub(crate) fn new(object: &Bound<'_, PyAny>) -> PyResult<Guest> {
        let rules = Rules::of(object)?;
        Ok(Guest(Arc::new(Shared {
            start: Arc::new(rules.start(object.py())?),
            digests: object::digests(&rules.object),
            rules,
            games: OnceLock::new(),
            recent: Recent::default(),
            watchers: Watchers::default(),
        })))
    }

    pub(crate) fn into_handle(self) -> GameHandle {
        let (name, spec) = (
            self.0.rules.name.clone(),
            Home::Python.spec(&self.0.rules.name),
        );
        let listing = Listing::new(self.clone(), &name, MOST_LISTED);
        let listing = if self.hides_history() {
            listing.doubting(Guest::likeness)
        } else {
            listing
        };
        GameHandle::new(&spec.to_string(), self, Some(Arc::new(listing)))
            .with_label(&name)
            .with_spec(spec)
    }

    pub(crate) fn object(&self) -> &Py<PyAny> {
        &self.0.rules.object
    }

    /// Whether nothing shows that the two differ.
    pub(crate) fn has_rules_of(&self, other: &Guest) -> bool {
        let [own, others] =
            [self, other].map(|guest| (&guest.0.digests.code, &guest.0.digests.data));
        own == others
    }

    /// The shape of its own observations.
    pub(crate) fn shape(&self) -> &[usize] {
        &self.0.rules.shape
    }

    /// Whether positions that look alike may go on differently, as OpenSpiel's may.
    pub(crate) fn hides_history(&self) -> bool {
        self.0.rules.is_openspiel
    }

    /// Has a failure of the game stop `call`, and be raised by it.
    pub(crate) fn report_to(&self, call: &Call) {
        self.0.watchers.add(call);
    }

    /// Python's own position.
    pub(crate) fn native(&self, position: &Position) -> Option<Py<PyAny>> {
        self.ask(position, |py, node| self.0.rules.copy(py, node))
    }

    /// Gives none if the game fails.
    fn call<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        visa::attach(|py| {
            work(py)
                .map_err(|error| self.0.watchers.tell(py, error))
                .ok()
        })?
    }

    fn ask<T>(
        &self,
        position: &Position,
        work: impl FnOnce(Python<'_>, &Node) -> PyResult<T>,
    ) -> Option<T> {
        let node = self.node(position)?;
        self.call(|py| work(py, &node))
    }

    fn node(&self, position: &Position) -> Option<Arc<Node>> {
        self.0.recent.get(position.digest?).or_else(|| {
            let mut way = position.way[..position.plies].iter().enumerate();
            let step = |(node, digest): (Arc<Node>, _), (ply, &place)| {
                let digest = extended(digest, place);
                Some((self.child(&node, place, digest, ply + 1)?, digest))
            };
            Some(way.try_fold((Arc::clone(&self.0.start), 0), step)?.0)
        })
    }

    fn child(&self, node: &Node, place: u16, digest: u128, plies: usize) -> Option<Arc<Node>> {
        self.0.recent.get(digest).or_else(|| {
            self.call(|py| {
                let child = Arc::new(self.0.rules.after(py, node, place.into(), plies)?);
                self.0.recent.insert(digest, Arc::clone(&child));
                Ok(child)
            })
        })
    }

    /// What can be seen of a position. If that cannot be put into words, the way to it stands for it.
    fn board(&self, position: &Position) -> u128 {
        let name = self.node(position).and_then(|node| match node.name.get() {
            Some(name) => *name,
            None => {
                let name = self.call(|py| self.0.rules.name_of(py, &node))?;
                *node.name.get_or_init(|| name)
            }
        });
        name.or(position.digest).unwrap_or_default()
    }

    fn likeness(&self, position: &Position) -> Likeness {
        let (board, node) = (self.board(position), self.node(position));
        let moves = node
            .iter()
            .flat_map(|node| node.moves.iter().map(|&chosen| chosen.into()));
        let result = self
            .outcome(position)
            .map_or(3, |outcome| outcome.sign(Side::First) + 1);
        Likeness {
            board,
            name: extended(board, position.plies as u16),
            manner: digest(moves.chain([result as u64])) as u64,
        }
    }
}

impl Game for Guest {
    type Position = Position;
    /// Its number in the game's vocabulary, which begins with the actions.
    type Move = u32;

    fn start(&self) -> Position {
        Position {
            way: [0; MAX_PLIES],
            plies: 0,
            digest: Some(0),
        }
    }

    fn turn(&self, position: &Position) -> Seat {
        self.node(position)
            .map_or(Side::First, |node| node.side)
            .into()
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.node(position).map_or(Some(VOID), |node| node.outcome)
    }

    fn moves(&self, position: &Position, moves: &mut Vec<u32>) {
        moves.extend(self.node(position).iter().flat_map(|node| &node.moves));
    }

    fn play(&self, position: &mut Position, chosen: u32) {
        position.digest = self
            .node(position)
            .zip(position.digest)
            .and_then(|(node, way)| {
                let place = node.moves.iter().position(|&legal| legal == chosen);
                let place = place.or_else(|| self.call(|_| Err(self.0.rules.unsteady())))? as u16;
                self.child(&node, place, extended(way, place), position.plies + 1)?;
                position.way[position.plies] = place;
                position.plies += 1;
                Some(extended(way, place))
            });
    }

    /// Where the history may matter, searches share nothing between two ways to one board.
    fn key(&self, position: &Position, horizon: u32) -> u128 {
        match self.hides_history() && horizon > 0 {
            true => position.digest.unwrap_or_default(),
            false => self.board(position),
        }
    }

    /// Searches take x / (|x| + scale) for a value, which gives the game's own again.
    fn evaluate(&self, position: &Position, _evaluation: usize) -> i32 {
        let value = self
            .0
            .rules
            .evaluates()
            .then(|| self.ask(position, |py, node| self.0.rules.evaluate(py, node)));
        let value = value.flatten().unwrap_or(0.0);
        (SCALE * value / (1.0 + SCALE / f64::from(MAX_EVALUATION) - value.abs())) as i32
    }

    fn scale(&self, _evaluation: usize) -> i32 {
        SCALE as i32
    }

    fn write_move(&self, chosen: u32, text: &mut String) {
        self.0.rules.write(chosen, text);
    }

    fn picture(&self, position: &Position) -> Picture {
        let text = self
            .ask(position, |py, node| self.0.rules.draw(py, node))
            .unwrap_or_default();
        let mut picture = Picture::new(Style::Squares, Vec::new());
        picture.notes = text.trim_end().lines().map(words::printable).collect();
        picture
    }

    fn actions(&self) -> usize {
        self.0.rules.actions
    }

    fn action(&self, chosen: u32) -> usize {
        chosen as usize
    }

    fn action_move(&self, action: usize) -> Option<u32> {
        (action < self.actions()).then_some(action as u32)
    }

    fn observation_size(&self) -> usize {
        self.shape().iter().product()
    }

    fn observe_into(&self, position: &Position, seat: Seat, entries: &mut [f32]) {
        self.ask(position, |py, node| {
            self.0.rules.observe(py, node, seat, entries)
        });
    }

    fn playout(&self, position: &Position, rng: &mut Rng) -> (Outcome, u32) {
        self.ask(position, |py, node| {
            self.0.rules.playout(py, node, position.plies, rng)
        })
        .unwrap_or((VOID, 0))
    }
}
