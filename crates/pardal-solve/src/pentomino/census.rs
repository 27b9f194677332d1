//! Classifies every first move of the game with shared pieces.
//!
//! Placements commute, so the unit of work is an unordered *pair* of them. A pair that is lost for
//! the side on turn refutes both of its openings. A pair that is won has a third placement that
//! makes a lost *triple*, which settles three pairs. Openings and their replies are taken tightest
//! first: those are the cheapest to search, and the likeliest to refute.

use std::collections::HashMap;
use std::sync::Mutex;

use pardal_core::{Game, Side, plain};
use pardal_pentomino::{Move, Pentomino, Position};

use super::book;
use super::checkpoint::CheckpointError;
use super::crew::lock;
use super::engine::number;
use super::openings::Openings;
use super::solver::PentominoSolver;
use super::symmetry::Symmetry;
use super::walk::SHARING_BONUS;

/// Bounds the memory for won triples to about 200 MB.
const MAX_DEAD_ENDS: usize = 30_000_000;

struct Census {
    openings: Openings,
    /// The openings not yet begun, and the pairs of the latest not yet taken: the next is last.
    waiting: Vec<Move>,
    pairs: Vec<[Move; 2]>,
    /// For open pairs, turned to their [`frame`], the third placements that are known to lose.
    dead_ends: HashMap<Frame, Vec<Move>>,
    dead_ends_added: usize,
    /// Whether a thread has met an error, so that the others should end too.
    failed: bool,
}

/// A row and a reply to its move.
type Frame = (usize, usize);

impl PentominoSolver {
    /// Classifies every first move, and shows `watch` the table at the start and whenever an opening
    /// has been decided; an error from it ends the work. `None` if the game starts with picks.
    pub fn openings<E: From<CheckpointError> + Send>(
        &self,
        watch: impl Fn(&Openings) -> Result<(), E> + Sync,
    ) -> Result<Option<Openings>, E> {
        let game = &self.game;
        if game.variant().has_picks() {
            return Ok(None);
        }
        let census = Census::new(self.known_openings()?);
        watch(&census.openings)?;
        self.report(census.progress(), 0);
        let census = Mutex::new(census);
        let note = |pair: [Move; 2], answer: Option<Move>, census: &mut Census| -> Result<(), E> {
            let before = census.progress();
            let (lost, winner) = match answer {
                Some(answer) => {
                    census.openings.add_lost_triple([pair[0], pair[1], answer]);
                    (after(game, &[pair[0], pair[1], answer]), Side::First)
                }
                None => {
                    census.openings.add_lost_pair(pair);
                    (after(game, &pair), Side::Second)
                }
            };
            if let Some(checkpoint) = &self.checkpoint {
                checkpoint.record(&lost, winner)?;
            }
            self.report(census.progress(), 1);
            if census.progress() == before {
                Ok(())
            } else {
                watch(&census.openings)
            }
        };
        self.crew.together::<E>(self.threads, |engine| {
            loop {
                let Some((pair, advice)) = lock(&census).next_pair() else {
                    return Ok(());
                };
                let is_moot = || !lock(&census).needs(pair);
                let found = engine.winning_move(
                    &after(game, &pair),
                    |third| advice[number(third)],
                    &is_moot,
                );
                let mut census = lock(&census);
                engine
                    .failures()
                    .for_each(|failure| census.add_lost_quartet(pair, failure));
                if let Ok(answer) = found {
                    note(pair, answer, &mut census).inspect_err(|_| census.failed = true)?;
                }
            }
        })?;
        let census = census.into_inner().expect("no thread panicked");
        Ok(Some(census.openings))
    }

    /// What the stored results and the checkpoint have proven.
    fn known_openings(&self) -> Result<Openings, CheckpointError> {
        let stored = self.uses_stored.then(|| book::read(&self.game)).flatten();
        let mut openings = stored.unwrap_or_else(|| Openings::unproven(&self.game));
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.replay(|fact| match (fact.placed, fact.winner) {
                (&[a, b], Side::Second) => openings.add_lost_pair([a, b]),
                (&[a, b, c], Side::First) => openings.add_lost_triple([a, b, c]),
                _ => {}
            })?;
        }
        Ok(openings)
    }
}

fn after(game: &Pentomino, placements: &[Move]) -> Position {
    let play = |position, &placement| plain::after(game, &position, placement);
    placements.iter().fold(game.start(), play)
}

/// The one name of a pair in either order and any orientation, and the symmetry that leads to it.
fn frame(openings: &Openings, [a, b]: [Move; 2]) -> (Frame, &Symmetry) {
    let [one, other] = [[a, b], [b, a]].map(|[first, reply]| {
        let (row, symmetry) = openings.home(first);
        ((row, number(symmetry.image(reply))), symmetry)
    });
    std::cmp::min_by_key(one, other, |&(frame, _)| frame)
}

impl Census {
    fn new(openings: Openings) -> Census {
        let mut rows: Vec<_> = openings.rows().iter().collect();
        rows.sort_by_key(|row| row.replies());
        Census {
            waiting: rows.iter().rev().map(|row| row.placement()).collect(),
            openings,
            pairs: Vec::new(),
            dead_ends: HashMap::new(),
            dead_ends_added: 0,
            failed: false,
        }
    }

    fn progress(&self) -> [usize; 2] {
        let rows = self.openings.rows();
        [
            rows.iter().filter(|row| row.winner().is_some()).count(),
            rows.len(),
        ]
    }

    /// Whether one of the pair's openings is undecided and has no answer to the other.
    fn needs(&self, [a, b]: [Move; 2]) -> bool {
        let waits = |first, reply| {
            self.openings.winner(first).is_none() && self.openings.answer(first, reply).is_none()
        };
        !self.failed && (waits(a, b) || waits(b, a))
    }

    /// The next pair to search, with the advice for each third placement.
    fn next_pair(&mut self) -> Option<([Move; 2], Vec<i8>)> {
        while !self.failed {
            match self.pairs.pop() {
                Some(pair) if self.openings.winner(pair[0]).is_none() && self.needs(pair) => {
                    return Some((pair, self.advise(pair)));
                }
                Some(_) => {}
                None => {
                    let (game, first) = (self.openings.game(), self.waiting.pop()?);
                    let replies = plain::moves(game, &after(game, &[first]));
                    self.pairs
                        .extend(replies.into_iter().map(|reply| [first, reply]));
                    self.pairs
                        .sort_by_cached_key(|pair| game.count_moves(&after(game, pair)));
                    self.pairs.reverse();
                }
            }
        }
        None
    }

    /// Favours the third placements that would settle other pairs too, and puts dead ends last.
    fn advise(&mut self, pair: [Move; 2]) -> Vec<i8> {
        let game = self.openings.game();
        let mut advice = vec![0; game.placements().len()];
        for third in plain::moves(game, &after(game, &pair)) {
            let settled = pair.iter().filter(|&&one| self.needs([one, third])).count();
            advice[number(third)] = -SHARING_BONUS * settled as i8;
        }
        let (frame, symmetry) = frame(&self.openings, pair);
        for third in self.dead_ends.remove(&frame).unwrap_or_default() {
            advice[number(symmetry.original(third))] = i8::MAX;
        }
        advice
    }

    /// Notes that the side on turn loses after four placements, so that no three of them are a
    /// lost triple.
    fn add_lost_quartet(&mut self, [a, b]: [Move; 2], [c, d]: [Move; 2]) {
        if self.dead_ends_added >= MAX_DEAD_ENDS {
            self.dead_ends.clear();
            self.dead_ends_added = 0;
        }
        for [one, other, rest @ ..] in [
            [a, c, b, d],
            [a, d, b, c],
            [b, c, a, d],
            [b, d, a, c],
            [c, d, a, b],
        ] {
            if self.needs([one, other]) {
                let (frame, symmetry) = frame(&self.openings, [one, other]);
                let dead_ends = self.dead_ends.entry(frame).or_default();
                dead_ends.extend(rest.map(|third| symmetry.image(third)));
                self.dead_ends_added += rest.len();
            }
        }
    }
}
