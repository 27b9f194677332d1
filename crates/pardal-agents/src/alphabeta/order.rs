//! The order in which a position's moves are searched: by their scores one ply deep.

use std::hint::select_unpredictable;

use pardal_core::Game;

use crate::judge::Judge;

/// How many moves are tried in order of score, unless the search has a width. A position that these do not cut off is seldom cut
/// off at all, so the rest come as they are.
const ORDERED: usize = 8;

/// The moves of one position that are still to be tried.
pub(super) struct Order<M> {
    moves: Vec<M>,
    /// Beside each move, its score; empty if they are not to be ordered.
    scores: Vec<i32>,
    pub(super) tried: usize,
    ordered: usize,
}

impl<M> Default for Order<M> {
    fn default() -> Self {
        Order {
            moves: Vec::new(),
            scores: Vec::new(),
            tried: 0,
            ordered: 0,
        }
    }
}

impl<M: Copy + Eq> Order<M> {
    /// Lists the position's moves, with scores if there is a `judge`, and says how many it scored.
    #[inline(always)]
    pub(super) fn list<G: Game<Move = M>>(
        &mut self,
        game: &G,
        position: &G::Position,
        judge: Option<&Judge<G>>,
        width: Option<usize>,
    ) -> usize {
        self.moves.clear();
        self.scores.clear();
        (self.tried, self.ordered) = (0, width.unwrap_or(ORDERED));
        game.moves(position, &mut self.moves);
        if let Some(judge) = judge {
            judge.scores(game, position, &mut self.scores);
        }
        self.scores.len()
    }

    /// The move of a position that has just one.
    #[inline(always)]
    pub(super) fn only<G: Game<Move = M>>(&mut self, game: &G, position: &G::Position) -> M {
        self.list(game, position, None, None);
        self.moves[0]
    }

    /// Marks a move as tried, before any other is.
    #[inline(always)]
    pub(super) fn skip(&mut self, chosen: M) {
        let mut place = 0;
        for (index, &other) in self.moves.iter().enumerate() {
            place = select_unpredictable(other == chosen, index, place);
        }
        self.moves[place] = self.moves[0];
        if let Some(&first) = self.scores.first() {
            self.scores[place] = first;
        }
        self.tried = 1;
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<M> {
        let place = self.tried;
        self.tried += 1;
        if place < self.ordered && place + 1 < self.scores.len() {
            let (mut best, mut top) = (place, self.scores[place]);
            for (index, &score) in self.scores.iter().enumerate().skip(place + 1) {
                (best, top) = select_unpredictable(score > top, (index, score), (best, top));
            }
            self.scores.swap(place, best);
            self.moves.swap(place, best);
        }
        self.moves.get(place).copied()
    }
}
