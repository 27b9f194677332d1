//! The parts of a search that a program can replace with its own.

use std::sync::Arc;

use pardal_core::{Game, Rng};

pub(crate) type Evaluator<G> = Arc<dyn Fn(&G, &<G as Game>::Position) -> i32 + Send + Sync>;
pub(crate) type PlayoutPolicy<G> =
    Arc<dyn Fn(&G, &<G as Game>::Position, &mut Rng) -> <G as Game>::Move + Send + Sync>;
pub(crate) type SelectionRule = Arc<dyn Fn(Branch, &mut Rng) -> f32 + Send + Sync>;

/// What a selection rule knows of one move in the tree.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Branch {
    /// The move's mean score, from 0 to 1 for the side that makes it, as changed by the options
    /// `amaf`, `minimax` and `bias`.
    pub value: f32,
    /// The variance of its scores.
    pub variance: f32,
    /// How often it has been chosen: 1 at the least.
    pub visits: u32,
    /// How often the position before it has been visited.
    pub parent_visits: u32,
    /// The natural logarithm of that.
    pub log_parent_visits: f32,
    /// The agent's option `c`.
    pub exploration: f32,
}

/// Your own parts for [`BuiltIn::configure_with`](crate::BuiltIn::configure_with). For seeded games
/// to be the same everywhere, each part must depend on its arguments alone, and use `libm` for
/// logarithms and the like.
pub struct Parts<G: Game> {
    pub(crate) evaluator: Option<(Evaluator<G>, i32)>,
    pub(crate) playout: Option<PlayoutPolicy<G>>,
    pub(crate) selection: Option<SelectionRule>,
}

impl<G: Game> Default for Parts<G> {
    fn default() -> Self {
        Parts {
            evaluator: None,
            playout: None,
            selection: None,
        }
    }
}

impl<G: Game> Parts<G> {
    /// Replaces the option `eval`. `evaluate` and `scale` mean what [`Game::evaluate`] and
    /// [`Game::scale`] do.
    #[must_use]
    pub fn with_evaluator(
        mut self,
        scale: i32,
        evaluate: impl Fn(&G, &G::Position) -> i32 + Send + Sync + 'static,
    ) -> Self {
        self.evaluator = Some((Arc::new(evaluate), scale));
        self
    }

    /// Replaces MCTS's option `playout`. `choose` gives a legal move of an unfinished position.
    #[must_use]
    pub fn with_playout(
        mut self,
        choose: impl Fn(&G, &G::Position, &mut Rng) -> G::Move + Send + Sync + 'static,
    ) -> Self {
        self.playout = Some(Arc::new(choose));
        self
    }

    /// Replaces UCT's formula: MCTS follows the first move with the highest `score`.
    #[must_use]
    pub fn with_selection(self, score: impl Fn(Branch) -> f32 + Send + Sync + 'static) -> Self {
        self.with_random_selection(move |branch, _| score(branch))
    }

    /// The same for a rule that draws from the seat's generator.
    #[must_use]
    pub fn with_random_selection(
        mut self,
        score: impl Fn(Branch, &mut Rng) -> f32 + Send + Sync + 'static,
    ) -> Self {
        self.selection = Some(Arc::new(score));
        self
    }
}
