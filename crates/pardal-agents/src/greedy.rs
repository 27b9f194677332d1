//! The agent that looks one ply ahead.

use std::cmp::Reverse;
use std::sync::Arc;

use pardal_core::{
    Agent, AgentHandle, Candidate, Estimate, Findings, Forfeit, Game, Manual, Options, Side,
    SpecError, Turn, WIN,
};

use crate::Parts;
use crate::judge::{EVAL, Judge, WEIGHTS};
use crate::scored::Scored;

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
    })
    .instant())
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
        pardal_core::sort::by_key(&mut order, |&index| (index != best, Reverse(scores[index])));
        let candidate =
            |index| Candidate::new(moves[index], 1, Some(self.estimate_of(index, side)));
        let candidates = order.into_iter().map(candidate).collect();
        Some(Findings::new(1, vec![moves[best]], candidates))
    }
}
