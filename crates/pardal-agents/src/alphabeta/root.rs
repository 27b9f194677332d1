//! Iterative deepening, and the seeded choice among equal moves.

use pardal_core::{Game, MAX_EVALUATION, Rng, WIN};

use super::MAX_DEPTH;
use super::search::{Search, Spent};
use super::table::{Bounds, UNKNOWN};
use crate::scored::Scored;

const ROOT_WIDTHS: usize = 2;

/// One of the moves to choose from.
#[derive(Clone, Copy)]
pub(super) struct Rival<M> {
    pub(super) chosen: M,
    /// Among moves of equal value the lowest lot is played, in whatever order they are searched.
    lot: u32,
    score: i32,
    /// Whether the move may be worth less than its score.
    pub(super) at_most: bool,
    /// Whether any depth has proved that it loses, which a later and looser bound may not show.
    is_lost: bool,
    /// The depth of the score.
    pub(super) depth: u8,
    pub(super) nodes: u64,
}

impl<M> Rival<M> {
    /// The score, where a result is [`WIN`] less a point for each ply to it.
    pub(super) fn value(&self) -> i32 {
        match self.score.abs() > MAX_EVALUATION {
            true => self.score - self.score.signum() * i32::from(self.depth),
            false => self.score,
        }
    }

    /// Whether the score is a result within its depth. One from further off may have been found
    /// with the move cap out of sight.
    pub(super) fn has_result(&self) -> bool {
        self.score.abs() >= WIN
    }

    /// Least for a proven loss, and more for one that is only in sight.
    fn hope(&self) -> (bool, bool) {
        (!self.is_lost, self.score >= -MAX_EVALUATION)
    }
}

/// The position in which a move is wanted.
pub(super) struct Root<G: Game> {
    pub(super) position: G::Position,
    /// The legal moves, with the best so far always first.
    pub(super) rivals: Vec<Rival<G::Move>>,
    scored: Scored<G::Move>,
    lots: Vec<u32>,
}

impl<G: Game> Root<G> {
    pub(super) fn new(position: G::Position) -> Self {
        Root {
            position,
            rivals: Vec::new(),
            scored: Scored::default(),
            lots: Vec::new(),
        }
    }

    /// Draws the lots and scores the moves, which no budget cuts short. Then it finishes the first ply.
    pub(super) fn start(
        &mut self,
        search: &mut Search<'_, G>,
        position: &G::Position,
        among: &[G::Move],
        rng: &mut Rng,
    ) -> Result<(), Spent> {
        self.position = *position;
        self.scored.list(search.game, search.judge, position);
        let Scored { moves, scores } = &self.scored;
        search.meter.spent += moves.len() as u64;
        self.lots.clear();
        self.lots.extend(0..moves.len() as u32);
        rng.shuffle(&mut self.lots);
        self.rivals.clear();
        let rivals = moves.iter().zip(scores).zip(&self.lots);
        self.rivals
            .extend(rivals.map(|((&chosen, &score), &lot)| Rival {
                chosen,
                lot,
                score,
                at_most: search.style.quiescence && score.abs() < WIN,
                is_lost: score <= -WIN,
                depth: 1,
                nodes: 1,
            }));
        (self.rivals).retain(|rival| among.is_empty() || among.contains(&rival.chosen));
        self.rivals
            .sort_unstable_by_key(|rival| (-rival.score, rival.lot));
        if search.style.quiescence && !self.is_settled() {
            self.deepen(search, 1)?;
        }
        Ok(())
    }

    /// A deeper search cannot change a result in sight, nor the moves that reach it.
    fn is_settled(&self) -> bool {
        self.rivals.len() == 1 || self.rivals[0].has_result()
    }

    /// Searches to `depth`, four times deeper at each step: with no deadline, finer steps cost more than the
    /// order of moves that they bring saves.
    pub(super) fn search_to(&mut self, search: &mut Search<'_, G>, depth: u8) -> Result<(), Spent> {
        for shift in (0..depth.ilog2()).step_by(2).rev() {
            if !self.is_settled() {
                self.deepen(search, depth >> shift)?;
            }
        }
        self.break_tie(search)
    }

    /// Searches ever deeper: a ply at a time, or two where a ply costs little.
    pub(super) fn search_on(&mut self, search: &mut Search<'_, G>) -> Result<(), Spent> {
        let mut step = 1;
        while self.rivals[0].depth < MAX_DEPTH && !self.is_settled() {
            let before = search.meter.spent;
            self.deepen(search, MAX_DEPTH.min(self.rivals[0].depth + step))?;
            step = if search.meter.spent < 4 * before {
                2
            } else {
                1
            };
        }
        self.break_tie(search)
    }

    /// A search that was cut short may have refuted the best move so far, and not got to the others.
    pub(super) fn avoid_loss(&mut self) {
        let hopeful = (0..self.rivals.len()).rev();
        if let Some(index) = hopeful.max_by_key(|&index| self.rivals[index].hope()) {
            self.rivals[..=index].rotate_right(1);
        }
    }

    fn try_rival(
        &mut self,
        search: &mut Search<'_, G>,
        index: usize,
        depth: u8,
        bounds: Bounds,
    ) -> Result<i32, Spent> {
        let (rival, before) = (&mut self.rivals[index], search.meter.spent);
        let score = search.root_move(&self.position, rival.chosen, depth, bounds);
        rival.nodes += search.meter.spent - before;
        (rival.score, rival.depth) = (score?, depth);
        rival.at_most = rival.score <= bounds[0];
        rival.is_lost |= rival.score <= -WIN;
        Ok(rival.score)
    }

    fn deepen(&mut self, search: &mut Search<'_, G>, depth: u8) -> Result<(), Spent> {
        let mut to_beat = UNKNOWN[0];
        for index in 0..self.rivals.len() {
            let score = self.try_rival(search, index, depth, [to_beat, UNKNOWN[1]])?;
            if score > to_beat {
                to_beat = score;
                self.rivals[..=index].rotate_right(1);
            }
            // There is only one root, so it can afford more moves.
            if search.style.has_enough((index + 1) / ROOT_WIDTHS, to_beat) {
                break;
            }
        }
        Ok(())
    }

    /// Puts in front the move with the lowest lot, of those as good as the first. Values from deeper
    /// entries or with a width depend on the order of the search anyway, so then the first stays.
    fn break_tie(&mut self, search: &mut Search<'_, G>) -> Result<(), Spent> {
        if search.style.uses_deeper || search.style.width.is_some() {
            return Ok(());
        }
        let Rival {
            lot, score, depth, ..
        } = self.rivals[0];
        let mut equals: Vec<usize> = (0..self.rivals.len())
            .filter(|&index| self.rivals[index].lot < lot && self.rivals[index].score >= score)
            .collect();
        equals.sort_unstable_by_key(|&index| self.rivals[index].lot);
        for index in equals {
            if self.try_rival(search, index, depth, [score - 1, score])? >= score {
                self.rivals[index].score = score;
                self.rivals.swap(0, index);
                break;
            }
        }
        Ok(())
    }
}
