//! Classifies every first move of the game with shared pieces.
//!
//! Placements commute, so the unit of work is an unordered *pair* of them. A pair that is lost for
//! the side on turn refutes both of its openings. A pair that is won has a third placement that
//! makes a lost *triple*, which settles three pairs. Openings and their replies are taken tightest
//! first: those are the cheapest to search, and the likeliest to refute.

use std::collections::HashSet;

use pardal_core::{Control, Error, Game, Result, Side, plain};
use pardal_pentomino::{Move, Pentomino, Position};
use parking_lot::Mutex;

use super::engine::{Engine, Stopped, number};
use super::experience::Experience;
use super::first_moves::FirstMoves;
use super::solver::PentominoSolver;
use super::stored;

/// The time to find a lost triple grows as this power of its number of moves.
const COST_EXPONENT: f32 = 2.9;

/// The logarithm of what a triple gains in worth by settling one more open pair.
const SHARING_MERIT: f32 = 0.35;

struct Census {
    openings: FirstMoves,
    /// The openings not yet begun, and the pairs of the latest not yet taken: the next is last.
    waiting: Vec<Move>,
    pairs: Vec<[Move; 2]>,
    experience: Experience,
    /// Whether a thread has met an error, so that the others should end too.
    failed: bool,
}

impl PentominoSolver {
    /// Classifies every first move, and shows `watch` the table at the start and whenever an opening
    /// has been decided; an error from it ends the work. `None` if the game starts with picks.
    pub fn first_moves(
        &self,
        control: &Control,
        watch: &(dyn Fn(&FirstMoves) -> Result<()> + Sync),
    ) -> Result<Option<FirstMoves>> {
        let game = &self.game;
        if game.variant().has_picks() {
            return Ok(None);
        }
        let question = self.ask(&game.start(), control)?;
        let census = Census::new(self.known_openings()?);
        watch(&census.openings)?;
        question.report(census.progress(), 0)?;
        let census = Mutex::new(census);
        let note = |pair: [Move; 2], answer: Option<Move>, census: &mut Census| -> Result<()> {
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
            if let Some(checkpoint) = self.checkpoint.get() {
                checkpoint.record(&lost, winner)?;
            }
            question.report(census.progress(), 1)?;
            if census.progress() == before {
                Ok(())
            } else {
                watch(&census.openings)
            }
        };
        self.crew.together::<Error>(question.threads(), |engine| {
            loop {
                let Some(pair) = census.lock().next_pair() else {
                    return Ok(());
                };
                let found = settle(game, &census, engine, pair, control);
                control.check()?;
                let mut census = census.lock();
                if let Ok(answer) = found {
                    note(pair, answer, &mut census).inspect_err(|_| census.failed = true)?;
                }
            }
        })?;
        let census = census.into_inner();
        Ok(Some(census.openings))
    }

    /// What the stored results and the checkpoint have proven.
    fn known_openings(&self) -> Result<FirstMoves> {
        let stored = self
            .uses_stored()
            .then(|| stored::read(&self.game))
            .flatten();
        let mut openings = stored.unwrap_or_else(|| FirstMoves::unproven(&self.game));
        if let Some(checkpoint) = self.checkpoint.get() {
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

impl Census {
    fn new(openings: FirstMoves) -> Census {
        let mut rows: Vec<_> = openings.rows().iter().collect();
        rows.sort_by_key(|row| row.replies());
        Census {
            waiting: rows.iter().rev().map(|row| row.placement()).collect(),
            experience: Experience::of(&openings),
            openings,
            pairs: Vec::new(),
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

    /// The next pair to search.
    fn next_pair(&mut self) -> Option<[Move; 2]> {
        while !self.failed {
            match self.pairs.pop() {
                Some(pair) if self.openings.winner(pair[0]).is_none() && self.needs(pair) => {
                    return Some(pair);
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

    /// The moves after `pair` that are not known to lose. The most promising is last.
    fn candidates(&self, pair: [Move; 2]) -> Vec<Move> {
        let (openings, game) = (&self.openings, self.openings.game());
        let position = after(game, &pair);
        let mut thirds = plain::moves(game, &position);
        let refuted: HashSet<Move> = self.experience.refuted(openings, pair).collect();
        thirds.retain(|third| !refuted.contains(third));
        thirds.sort_by_cached_key(|&third| {
            let replies = game.count_moves(&plain::after(game, &position, third));
            let settled = pair.iter().filter(|&&one| self.needs([one, third])).count();
            let merit = self.experience.log_odds(openings, pair, third)
                - COST_EXPONENT * (replies as f32).ln_1p()
                + SHARING_MERIT * settled as f32;
            (merit * 1024.0) as i32
        });
        thirds
    }
}

/// Finds a winning move after `pair`, or `None` if it is lost. Stops once nobody needs to know.
fn settle(
    game: &Pentomino,
    census: &Mutex<Census>,
    engine: &mut Engine,
    pair: [Move; 2],
    control: &Control,
) -> Result<Option<Move>, Stopped> {
    let mut candidates = census.lock().candidates(pair);
    while let Some(third) = candidates.pop() {
        let triple = [pair[0], pair[1], third];
        let advice = {
            let census = census.lock();
            if !census.needs(pair) || control.is_stopped() {
                return Err(Stopped);
            }
            census.experience.advice(&census.openings, triple)
        };
        let refutation = engine.winning_move(
            &after(game, &triple),
            |fourth| advice[number(fourth)],
            &|| false,
        )?;
        let census = &mut *census.lock();
        census.experience.add(&census.openings, triple, refutation);
        match refutation {
            None => return Ok(Some(third)),
            Some(fourth) => candidates.retain(|&other| other != fourth),
        }
    }
    Ok(None)
}
