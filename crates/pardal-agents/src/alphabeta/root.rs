//! Iterative deepening, and the seeded choice among equal moves.

use pardal_core::{Game, Rng, WIN};

use super::MAX_DEPTH;
use super::search::{Search, Spent};
use super::table::UNKNOWN;

#[derive(Clone, Copy)]
struct Candidate<M> {
    chosen: M,
    /// Among moves of equal value the lowest lot is played, in whatever order they are searched.
    lot: usize,
    /// The value of the best move, and an upper bound on that of any other.
    score: i32,
}

/// The position in which a move is wanted.
pub(super) struct Root<'a, G: Game> {
    position: &'a G::Position,
    /// The legal moves, with the best so far always first.
    candidates: Vec<Candidate<G::Move>>,
    /// The depth of the first candidate's score.
    depth: u8,
}

impl<'a, G: Game> Root<'a, G> {
    /// Draws the lots and searches one ply deep, which no budget cuts short.
    pub(super) fn new(
        search: &mut Search<'_, G>,
        position: &'a G::Position,
        rng: &mut Rng,
    ) -> Self {
        let count = search.game.count_moves(position);
        let (mut moves, mut scores) = (Vec::with_capacity(count), Vec::with_capacity(count));
        search.game.moves(position, &mut moves);
        search.game.scores(position, search.evaluation, &mut scores);
        search.meter.spent += count as u64;
        let mut lots: Vec<usize> = (0..count).collect();
        rng.shuffle(&mut lots);
        let mut candidates: Vec<_> = (moves.into_iter().zip(scores).zip(lots))
            .map(|((chosen, score), lot)| Candidate { chosen, lot, score })
            .collect();
        candidates.sort_unstable_by_key(|candidate| (-candidate.score, candidate.lot));
        Root {
            position,
            candidates,
            depth: 1,
        }
    }

    /// The best move and its value, where a result loses a point for each ply to it.
    pub(super) fn best(&self) -> (G::Move, i32) {
        let Candidate { chosen, score, .. } = self.candidates[0];
        (chosen, score - score / WIN * i32::from(self.depth))
    }

    /// A deeper search cannot change a result in sight, nor the moves that reach it.
    fn is_settled(&self) -> bool {
        self.candidates.len() == 1 || self.candidates[0].score.abs() >= WIN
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
        while self.depth < MAX_DEPTH && !self.is_settled() {
            let before = search.meter.spent;
            self.deepen(search, MAX_DEPTH.min(self.depth + step))?;
            step = if search.meter.spent < 4 * before {
                2
            } else {
                1
            };
        }
        self.break_tie(search)
    }

    fn deepen(&mut self, search: &mut Search<'_, G>, depth: u8) -> Result<(), Spent> {
        let mut to_beat = UNKNOWN[0];
        for index in 0..self.candidates.len() {
            let rival = &mut self.candidates[index];
            rival.score =
                search.root_move(self.position, rival.chosen, depth, [to_beat, UNKNOWN[1]])?;
            if rival.score > to_beat {
                (to_beat, self.depth) = (rival.score, depth);
                self.candidates[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Puts in front the move with the lowest lot, of those as good as the first.
    fn break_tie(&mut self, search: &mut Search<'_, G>) -> Result<(), Spent> {
        let Candidate { lot, score, .. } = self.candidates[0];
        let mut rivals: Vec<_> = self
            .candidates
            .iter()
            .copied()
            .filter(|rival| rival.lot < lot && rival.score >= score)
            .collect();
        rivals.sort_unstable_by_key(|rival| rival.lot);
        for rival in rivals {
            if search.root_move(self.position, rival.chosen, self.depth, [score - 1, score])?
                >= score
            {
                self.candidates[0] = Candidate { score, ..rival };
                break;
            }
        }
        Ok(())
    }
}
