//! Moves with what an evaluation makes of them.

use pardal_core::{Game, Rng};

use crate::judge::Judge;

/// The moves of one position, and their scores.
pub(crate) struct Scored<M> {
    pub(crate) moves: Vec<M>,
    pub(crate) scores: Vec<i32>,
}

impl<M> Default for Scored<M> {
    fn default() -> Self {
        Scored {
            moves: Vec::new(),
            scores: Vec::new(),
        }
    }
}

impl<M: Copy> Scored<M> {
    pub(crate) fn list<G: Game<Move = M>>(
        &mut self,
        game: &G,
        judge: &Judge<G>,
        position: &G::Position,
    ) {
        self.moves.clear();
        self.scores.clear();
        game.moves(position, &mut self.moves);
        judge.scores(game, position, &mut self.scores);
    }

    /// The index of a random one of the best moves; none if the game is over.
    pub(crate) fn best(&self, rng: &mut Rng) -> Option<usize> {
        let top = self.scores.iter().copied().max()?;
        let mut best = (0..self.scores.len()).filter(|&index| self.scores[index] == top);
        best.nth(rng.below(best.clone().count()))
    }
}
