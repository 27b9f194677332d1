//! The agent that looks one ply ahead.

use std::cmp::Reverse;
use std::sync::Arc;

use pardal_core::{
    Agent, AgentHandle, Candidate, Estimate, Findings, Forfeit, Game, Manual, Options, Rng, Side,
    SpecError, Turn, WIN,
};

use crate::Parts;
use crate::judge::{EVAL, Judge, WEIGHTS};

pub(crate) const MANUAL: Manual =
    Manual::new("greedy", "The best move one ply deep", &[EVAL, WEIGHTS]);

pub(crate) fn configure<G: Game>(
    game: &G,
    options: &mut Options<'_>,
    parts: &Parts<G>,
) -> Result<AgentHandle, SpecError> {
    let judge = Judge::read(game, options, parts)?;
    Ok(AgentHandle::new(&options.identity(), move || Greedy {
        judge: Arc::clone(&judge),
        scored: Scored::default(),
        last: None,
        nodes: 0,
    }))
}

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

struct Greedy<G: Game> {
    judge: Arc<Judge<G>>,
    scored: Scored<G::Move>,
    /// The index of the last move chosen, and who made it.
    last: Option<(usize, Side)>,
    nodes: u64,
}

impl<G: Game> Greedy<G> {
    fn estimate_of(&self, index: usize, side: Side) -> Estimate {
        let score = self.scored.scores[index];
        self.judge.estimate(score - score / WIN, side)
    }
}

impl<G: Game> Agent<G> for Greedy<G> {
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let game = self.judge.rules(turn.game);
        self.scored.list(game, &self.judge, turn.position);
        self.nodes += self.scored.scores.len() as u64;
        let best = self.scored.best(turn.rng);
        self.last = best.map(|best| (best, game.turn(turn.position).side()));
        best.map(|best| self.scored.moves[best])
            .ok_or_else(|| Forfeit::new("the game is over"))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn estimate(&self) -> Option<Estimate> {
        self.last.map(|(best, side)| self.estimate_of(best, side))
    }

    fn findings(&self, _game: &G) -> Option<Findings<G::Move>> {
        let (Scored { moves, scores }, (best, side)) = (&self.scored, self.last?);
        let mut order: Vec<usize> = (0..moves.len()).collect();
        order.sort_by_key(|&index| (index != best, Reverse(scores[index])));
        let candidate =
            |index| Candidate::new(moves[index], 1, Some(self.estimate_of(index, side)));
        let candidates = order.into_iter().map(candidate).collect();
        Some(Findings::new(1, vec![moves[best]], candidates))
    }
}
