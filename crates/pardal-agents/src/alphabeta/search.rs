//! Fail-soft principal variation search. Unless it has a width or may use deeper entries of the table,
//! nothing in it changes a value, only the work to find it.
//!
//! Scores are for the side on turn. A win scores [`WIN`] plus the depth left when it comes, so the
//! quickest scores most, and a score means the same at every node and in the table.

use pardal_core::cpu::tuned;
use pardal_core::memory::NoMemory;
use pardal_core::{Game, Side, WIN, plain};

use super::Style;
use super::order::Order;
use super::quiescence::quiesce;
use super::table::{Bounds, Transpositions, UNKNOWN};
use crate::budget::Meter;
use crate::judge::Judge;

/// The budget or the memory ran out before the search ended.
pub(super) struct Spent;

/// What the search keeps from move to move within a game.
pub(super) struct Memory<M> {
    pub(super) table: Transpositions<M>,
    /// Why the table could not grow, if that ended the search.
    pub(super) shortage: Option<NoMemory>,
    /// For each depth: the moves of the position being searched, and the last to cut one off.
    levels: Box<[(Order<M>, Option<M>); 256]>,
    /// The greatest depth searched in this game; the levels above it are untouched.
    deepest: u8,
    /// The captures still to be tried beyond the last ply.
    captures: Vec<M>,
}

impl<M: Copy> Memory<M> {
    pub(super) fn new(bytes: usize) -> Self {
        Memory {
            table: Transpositions::new(bytes),
            shortage: None,
            levels: Box::new(std::array::from_fn(|_| Default::default())),
            deepest: 0,
            captures: Vec::new(),
        }
    }

    pub(super) fn forget(&mut self) {
        self.table.clear();
        let used = ..=usize::from(std::mem::take(&mut self.deepest));
        self.levels[used]
            .iter_mut()
            .for_each(|(_, killer)| *killer = None);
    }
}

pub(super) struct Search<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) judge: &'a Judge<G>,
    pub(super) style: Style,
    pub(super) meter: Meter<'a>,
    pub(super) memory: &'a mut Memory<G::Move>,
}

/// What is asked about a position: its value to `depth` if that is between `alpha` and `beta`, and
/// otherwise a bound that is not.
#[derive(Clone, Copy)]
struct Question {
    alpha: i32,
    beta: i32,
    depth: u8,
    /// Whether some move is expected to pass `alpha`, which is when their order matters.
    hopeful: bool,
}

impl<G: Game> Search<'_, G> {
    /// The move's value if that is between the bounds, and otherwise a bound that is not.
    pub(super) fn root_move(
        &mut self,
        position: &G::Position,
        chosen: G::Move,
        depth: u8,
        [alpha, beta]: Bounds,
    ) -> Result<i32, Spent> {
        if self.meter.is_spent() {
            return Err(Spent);
        }
        self.memory.deepest = self.memory.deepest.max(depth);
        let is_first = [alpha, beta] == UNKNOWN;
        let question = Question {
            alpha,
            beta,
            depth,
            hopeful: is_first,
        };
        self.try_move(
            position,
            self.game.turn(position).side(),
            chosen,
            question,
            is_first,
        )
    }

    /// The score of one move for `side`, who makes it.
    #[inline(always)]
    fn try_move(
        &mut self,
        position: &G::Position,
        side: Side,
        chosen: G::Move,
        question: Question,
        is_first: bool,
    ) -> Result<i32, Spent> {
        // After the first move, a null window shows cheaply that most others are no better.
        let asked = Question {
            beta: if is_first {
                question.beta
            } else {
                question.alpha + 1
            },
            hopeful: question.hopeful & is_first,
            ..question
        };
        let score = self.child(plain::after(self.game, position, chosen), side, asked)?;
        if (asked.beta..question.beta).contains(&score) {
            return self.try_again(position, side, chosen, question);
        }
        Ok(score)
    }

    /// Finds the value of a move that turned out better.
    #[cold]
    fn try_again(
        &mut self,
        position: &G::Position,
        side: Side,
        chosen: G::Move,
        question: Question,
    ) -> Result<i32, Spent> {
        self.child(plain::after(self.game, position, chosen), side, question)
    }

    /// The score for `side` of the position after a move, where `question` is about the one before.
    #[inline(always)]
    fn child(
        &mut self,
        mut position: G::Position,
        side: Side,
        question: Question,
    ) -> Result<i32, Spent> {
        let (game, mut depth) = (self.game, question.depth);
        loop {
            depth -= 1;
            self.meter.spent += 1;
            match game.count_moves(&position) {
                0 => {
                    return Ok(game
                        .outcome(&position)
                        .map_or(0, |outcome| outcome.sign(side))
                        * (WIN + i32::from(depth)));
                }
                // A forced move needs neither the table nor an order.
                1 if depth > 1 => {
                    let forced = self.memory.levels[usize::from(depth)]
                        .0
                        .only(game, &position);
                    game.play(&mut position, forced);
                }
                _ => break,
            }
        }
        let (sign, alpha, beta) = match game.turn(&position).side() == side {
            true => (1, question.alpha, question.beta),
            false => (-1, -question.beta, -question.alpha),
        };
        let score = if depth == 1 && !self.style.quiescence {
            let scan = self.judge.scan(game, &position, beta.min(WIN));
            self.meter.spent += scan.tried as u64;
            scan.score
        } else if depth == 0 {
            let (captures, spent) = (&mut self.memory.captures, &mut self.meter.spent);
            quiesce(
                game,
                self.judge,
                &position,
                [alpha, beta],
                0,
                captures,
                spent,
            )
        } else {
            let hopeful = (beta > alpha + 1) | (question.hopeful == (sign > 0));
            self.look_up(
                &position,
                Question {
                    alpha,
                    beta,
                    depth,
                    hopeful,
                },
            )?
        };
        Ok(sign * score)
    }

    /// Answers from the table if it can, for a position whose moves cannot be scored all at once.
    #[inline(always)]
    fn look_up(&mut self, position: &G::Position, question: Question) -> Result<i32, Spent> {
        let Question {
            alpha, beta, depth, ..
        } = question;
        let entry = self
            .memory
            .table
            .get(self.style.key(self.game, position, depth));
        if self.style.uses_deeper
            && let Some(score) = entry.and_then(|entry| entry.deeper_answer(depth, [alpha, beta]))
        {
            return Ok(score);
        }
        let [lower, upper] = entry.map_or(UNKNOWN, |entry| entry.bounds(depth));
        // No result is nearer than the next ply.
        let quickest = WIN + i32::from(depth) - 1;
        let [lower, upper] = [lower.max(-quickest), upper.min(quickest)];
        if (lower >= beta) | (upper <= alpha) | (lower == upper) {
            return Ok(if lower >= beta { lower } else { upper });
        }
        self.expand(
            position,
            question,
            entry.map(|entry| entry.best),
            [lower, upper],
        )
    }

    /// Searches the moves of a position whose value the table leaves open, and stores what it finds.
    fn expand(
        &mut self,
        position: &G::Position,
        question: Question,
        guess: Option<G::Move>,
        [lower, upper]: Bounds,
    ) -> Result<i32, Spent> {
        tuned(
            #[inline(always)]
            |_| {
                let (score, best) = self.try_moves(position, question, guess)?;
                let bounds = [
                    if score > question.alpha { score } else { lower },
                    if score < question.beta { score } else { upper },
                ];
                let key = self.style.key(self.game, position, question.depth);
                if let Err(shortage) = self.memory.table.put(key, question.depth, bounds, best) {
                    self.memory.shortage = Some(shortage);
                    return Err(Spent);
                }
                Ok(score)
            },
        )
    }

    /// The best score and move. The table's guess or else the killer is tried first, since it often
    /// cuts the search off before any move is listed.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &G::Position,
        mut question: Question,
        guess: Option<G::Move>,
    ) -> Result<(i32, G::Move), Spent> {
        let (game, level) = (self.game, usize::from(question.depth));
        let side = game.turn(position).side();
        let early = match (guess, self.memory.levels[level].1) {
            (None, Some(killer)) if question.hopeful && game.is_legal(position, killer) => {
                Some(killer)
            }
            _ => guess,
        };
        let mut listed = early.is_none();
        let mut chosen = match early {
            Some(early) => early,
            None => self
                .list(position, question)
                .next()
                .expect("an unfinished game has a move"),
        };
        // Bounds below alpha say little of which move is best, so the first stays the guess.
        let (mut score, mut best, mut is_first) = (i32::MIN, chosen, true);
        loop {
            if self.meter.is_spent() {
                return Err(Spent);
            }
            let value = self.try_move(position, side, chosen, question, is_first)?;
            if value >= question.beta {
                self.memory.levels[level].1 = Some(chosen);
                return Ok((value, chosen));
            }
            best = if value > question.alpha { chosen } else { best };
            (score, question.alpha, is_first) =
                (score.max(value), question.alpha.max(value), false);
            if !std::mem::replace(&mut listed, true) {
                self.list(position, question).skip(chosen);
            }
            let order = &mut self.memory.levels[level].0;
            let has_enough = self.style.has_enough(order.tried, score);
            match order.next() {
                Some(next) if !has_enough => chosen = next,
                _ => return Ok((score, best)),
            }
        }
    }

    #[inline(always)]
    fn list(&mut self, position: &G::Position, question: Question) -> &mut Order<G::Move> {
        let (order, width) = (
            &mut self.memory.levels[usize::from(question.depth)].0,
            self.style.width,
        );
        self.meter.spent += order.list(
            self.game,
            position,
            ((question.hopeful || width.is_some()) && self.judge.has_opinions())
                .then_some(self.judge),
            width,
        ) as u64;
        order
    }
}
