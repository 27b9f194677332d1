//! The agent that looks one ply ahead.

use pardal_core::{Agent, AgentHandle, Forfeit, Game, Manual, Options, Rng, SpecError, Turn};

use crate::built_in::EVAL;

pub(crate) const MANUAL: Manual = Manual::new("greedy", "The best move one ply deep", &[EVAL]);

pub(crate) fn configure<G: Game>(
    game: &G,
    options: &mut Options<'_>,
) -> Result<AgentHandle, SpecError> {
    let evaluation = options.choice("eval", game.evaluations())?;
    Ok(AgentHandle::new(&options.identity(), move || {
        Greedy::<G>::new(evaluation)
    }))
}

pub(crate) struct Greedy<G: Game> {
    evaluation: usize,
    moves: Vec<G::Move>,
    scores: Vec<i32>,
    nodes: u64,
}

impl<G: Game> Greedy<G> {
    pub(crate) fn new(evaluation: usize) -> Self {
        Greedy {
            evaluation,
            moves: Vec::new(),
            scores: Vec::new(),
            nodes: 0,
        }
    }

    /// A random one of the best moves; none if the game is over.
    pub(crate) fn best(
        &mut self,
        game: &G,
        position: &G::Position,
        rng: &mut Rng,
    ) -> Option<G::Move> {
        self.moves.clear();
        self.scores.clear();
        game.moves(position, &mut self.moves);
        game.scores(position, self.evaluation, &mut self.scores);
        self.nodes += self.scores.len() as u64;
        let top = self.scores.iter().copied().max()?;
        let mut best = self
            .moves
            .iter()
            .zip(&self.scores)
            .filter(|&(_, &score)| score == top);
        best.nth(rng.below(best.clone().count()))
            .map(|(&chosen, _)| chosen)
    }
}

impl<G: Game> Agent<G> for Greedy<G> {
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        self.best(turn.game, turn.position, turn.rng)
            .ok_or_else(|| Forfeit::new("the game is over"))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
