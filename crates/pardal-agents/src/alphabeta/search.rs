//! Fail-soft principal variation search. Nothing in it changes a value, only the work to find it.
//!
//! Scores are for the side on turn. A result is [`WIN`] less the plies to it from the root.

use pardal_core::{Game, MAX_EVALUATION, Side, WIN, plain};

use super::table::{Entry, Table};
use crate::budget::Meter;

pub(super) const INFINITY: i32 = WIN + 1;

/// The budget ran out before the search ended.
pub(super) struct Spent;

/// The score as seen from `plies` earlier.
#[inline(always)]
pub(super) fn delayed(score: i32, plies: i32) -> i32 {
    if score.abs() > MAX_EVALUATION {
        score - score.signum() * plies
    } else {
        score
    }
}

/// What the search keeps from move to move within a game.
pub(super) struct Memory<M> {
    table: Table<M>,
    /// The move that last cut the search off at each ply.
    killers: Vec<Option<M>>,
    /// The moves of the positions on the path from the root, one after another.
    moves: Vec<M>,
    /// Beside each of `moves`: its score one ply deep, and then its place, as one number to sort.
    order: Vec<i64>,
    scores: Vec<i32>,
}

impl<M: Copy> Memory<M> {
    pub(super) fn new(bytes: usize) -> Self {
        Memory {
            table: Table::new(bytes),
            killers: vec![None; usize::from(super::MAX_DEPTH)],
            moves: Vec::new(),
            order: Vec::new(),
            scores: Vec::new(),
        }
    }

    pub(super) fn forget(&mut self) {
        self.table.clear();
        self.killers.fill(None);
    }
}

pub(super) struct Search<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) evaluation: usize,
    pub(super) meter: Meter,
    pub(super) memory: &'a mut Memory<G::Move>,
}

/// A position whose moves are being searched.
struct Node<'a, G: Game> {
    position: &'a G::Position,
    side: Side,
    depth: u8,
    ply: i32,
    alpha: i32,
    beta: i32,
    best: Option<G::Move>,
    score: i32,
}

impl<G: Game> Search<'_, G> {
    /// The move's value if that is above `to_beat`, and otherwise an upper bound that is not.
    pub(super) fn root_move(
        &mut self,
        position: &G::Position,
        chosen: G::Move,
        depth: u8,
        to_beat: i32,
    ) -> Result<i32, Spent> {
        self.memory.moves.clear();
        self.memory.order.clear();
        let mut node = self.node(position, depth, 0, to_beat, INFINITY);
        node.best = (to_beat > -INFINITY).then_some(chosen);
        self.try_move(&mut node, chosen)?;
        Ok(node.score)
    }

    #[inline(always)]
    fn node<'p>(
        &self,
        position: &'p G::Position,
        depth: u8,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Node<'p, G> {
        let side = self.game.turn(position).side();
        Node {
            position,
            side,
            depth,
            ply,
            alpha,
            beta,
            best: None,
            score: -INFINITY,
        }
    }

    /// Searches one move, and says whether it cuts the node off.
    #[inline(always)]
    fn try_move(&mut self, node: &mut Node<'_, G>, chosen: G::Move) -> Result<bool, Spent> {
        let next = plain::after(self.game, node.position, chosen);
        // After the first move, a null window shows cheaply that most others are no better.
        let mut beta = if node.best.is_some() {
            node.alpha + 1
        } else {
            node.beta
        };
        let score = loop {
            let score = self.child(node, &next, beta)?;
            if score < beta || score >= node.beta {
                break score;
            }
            beta = node.beta;
        };
        if score > node.score {
            // Bounds below alpha say little of which move is best, so the first stays the guess.
            if score > node.alpha || node.best.is_none() {
                node.best = Some(chosen);
            }
            node.score = score;
            node.alpha = node.alpha.max(score);
        }
        Ok(score >= node.beta)
    }

    /// The score of `next` for the side that moved to it.
    #[inline(always)]
    fn child(&mut self, node: &Node<'_, G>, next: &G::Position, beta: i32) -> Result<i32, Spent> {
        let (game, depth, ply) = (self.game, node.depth - 1, node.ply + 1);
        self.meter.spent += 1;
        if let Some(outcome) = game.outcome(next) {
            return Ok(outcome.sign(node.side) * (WIN - ply));
        }
        let (sign, alpha, beta) = match game.turn(next).side() == node.side {
            true => (1, node.alpha, beta),
            false => (-1, -beta, -node.alpha),
        };
        // No result is nearer than the next ply.
        let limit = WIN - ply - 1;
        let score = if alpha >= limit {
            limit
        } else if beta <= -limit {
            -limit
        } else if depth == 1 {
            let scan = game.scan(next, self.evaluation, enough(beta));
            self.meter.spent += scan.tried as u64;
            delayed(scan.score, ply + 1)
        } else {
            self.search(next, depth, ply, alpha, beta)?
        };
        Ok(sign * score)
    }

    /// Searches an unfinished position at least two plies deep.
    fn search(
        &mut self,
        position: &G::Position,
        depth: u8,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        if self.meter.is_spent() {
            return Err(Spent);
        }
        let key = self.game.key(position, depth.into());
        let (mut lower, mut upper, mut guess) = (-WIN, WIN, None);
        let table = &self.memory.table;
        if let Some(entry) = table.get(key, depth) {
            (lower, upper, guess) = (entry.lower, entry.upper, Some(entry.best));
        } else if let Some(entry) = table
            .get(key, depth - 1)
            .or_else(|| table.get(key, depth - 2).filter(|_| depth > 2))
        {
            // A result that a shallower search proved holds at any depth; its other scores do not.
            lower = if entry.lower > MAX_EVALUATION {
                entry.lower
            } else {
                lower
            };
            upper = if entry.upper < -MAX_EVALUATION {
                entry.upper
            } else {
                upper
            };
            guess = Some(entry.best);
        }
        if delayed(lower, ply) >= beta || lower == upper {
            return Ok(delayed(lower, ply));
        }
        if delayed(upper, ply) <= alpha {
            return Ok(delayed(upper, ply));
        }

        let mut node = self.node(position, depth, ply, alpha, beta);
        if self.try_moves(&mut node, guess)? {
            self.memory.killers[ply as usize] = node.best;
        }
        let from_here = delayed(node.score, -ply);
        if node.score > alpha {
            lower = from_here;
        }
        if node.score < beta {
            upper = from_here;
        }
        if let Some(best) = node.best {
            self.memory.table.put(Entry {
                key,
                lower,
                upper,
                best,
                depth,
            });
        }
        Ok(node.score)
    }

    /// Tries the table's guess, the killer and then the rest by their scores one ply deep, and says
    /// whether one cut the node off. The first two often do, before any move is listed.
    #[inline(always)]
    fn try_moves(&mut self, node: &mut Node<'_, G>, guess: Option<G::Move>) -> Result<bool, Spent> {
        let killer = self.memory.killers[node.ply as usize]
            .filter(|&killer| Some(killer) != guess && self.game.is_legal(node.position, killer));
        for early in [guess, killer].into_iter().flatten() {
            if self.try_move(node, early)? {
                return Ok(true);
            }
        }
        let start = self.memory.moves.len();
        self.list_moves(node.position);
        let mut cut = false;
        for place in start..self.memory.moves.len() {
            self.memory.bring_forward(place, place - start);
            let chosen = self.memory.moves[self.memory.order[place] as u32 as usize];
            cut = ![guess, killer].contains(&Some(chosen)) && self.try_move(node, chosen)?;
            if cut {
                break;
            }
        }
        self.memory.moves.truncate(start);
        self.memory.order.truncate(start);
        Ok(cut)
    }

    #[inline(always)]
    fn list_moves(&mut self, position: &G::Position) {
        let Memory {
            moves,
            order,
            scores,
            ..
        } = &mut *self.memory;
        let start = moves.len();
        self.game.moves(position, moves);
        scores.clear();
        self.game.scores(position, self.evaluation, scores);
        self.meter.spent += scores.len() as u64;
        order.extend(
            scores
                .iter()
                .zip(start as i64..)
                .map(|(&score, place)| i64::from(-score) << 32 | place),
        );
    }
}

impl<M> Memory<M> {
    /// Puts the best of the moves not yet tried at `place`. A node that the first few do not cut
    /// off is seldom cut off at all, so the others stay as they come.
    #[inline(always)]
    fn bring_forward(&mut self, place: usize, tried: usize) {
        const ORDERED: usize = 8;
        if tried < ORDERED {
            let rest = &mut self.order[place..];
            let best = (0..rest.len())
                .min_by_key(|&index| rest[index])
                .unwrap_or(0);
            rest.swap(0, best);
        }
    }
}

/// What a score of the last ply must reach to be at least `beta`, when `beta` is above the loss
/// that comes soonest.
#[inline(always)]
fn enough(beta: i32) -> i32 {
    beta.clamp(-MAX_EVALUATION, WIN)
}
