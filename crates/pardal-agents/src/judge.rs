//! The evaluation that an agent was given: one of the game's, with its weights; none; or a
//! program's own.

use std::sync::Arc;

use pardal_core::{
    Estimate, Game, MAX_EVALUATION, OptionManual, Options, Scan, Side, SpecError, Value, WIN, plain,
};

use crate::parts::{Evaluator, Parts};

pub(crate) const EVAL: OptionManual =
    OptionManual::new("eval", "standard", "one of the game's evaluations, or none");

pub(crate) const WEIGHTS: OptionManual =
    OptionManual::later("w-NAME", "", "a weight of the evaluation, -1000 to 1000");

const WEIGHT_PREFIX: &str = "w-";
const MAX_WEIGHT: i32 = 1000;

/// What stands in for the game's evaluation.
enum Substitute<G: Game> {
    /// Every unfinished position scores 0.
    Nothing,
    Own(Evaluator<G>),
}

pub(crate) struct Judge<G: Game> {
    evaluation: usize,
    substitute: Option<Substitute<G>>,
    scale: i32,
    /// A copy of the game with other weights, so that its own quick loops use them.
    weighted: Option<G>,
}

impl<G: Game> Judge<G> {
    /// One of the game's evaluations as it is.
    pub(crate) fn new(game: &G, evaluation: usize) -> Self {
        Judge {
            evaluation,
            substitute: None,
            scale: game.scale(evaluation),
            weighted: None,
        }
    }

    /// Reads `eval` and the weights.
    pub(crate) fn read(
        game: &G,
        options: &mut Options<'_>,
        parts: &Parts<G>,
    ) -> Result<Arc<Self>, SpecError> {
        let mut judge = Judge::new(game, 0);
        let mut defaults = Vec::new();
        if let Some((evaluate, scale)) = &parts.evaluator {
            if options.is_given("eval") {
                return Err(options.error("this agent has an evaluator of its own"));
            }
            (judge.substitute, judge.scale) = (Some(Substitute::Own(Arc::clone(evaluate))), *scale);
        } else {
            let names = [game.evaluations(), &["none"]].concat();
            match options.choice("eval", &names)? {
                none if none + 1 == names.len() => judge.substitute = Some(Substitute::Nothing),
                evaluation => {
                    (judge, defaults) = (Judge::new(game, evaluation), game.weights(evaluation));
                }
            }
        }
        let weights = options.family(WEIGHT_PREFIX, &defaults, -MAX_WEIGHT..=MAX_WEIGHT)?;
        if weights.iter().ne(defaults.iter().map(|(_, weight)| weight)) {
            let weighted = game.with_weights(judge.evaluation, &weights);
            judge.weighted =
                Some(weighted.ok_or_else(|| options.error("this game's weights are fixed"))?);
        }
        Ok(Arc::new(judge))
    }

    /// The game to search in place of `game`, and to hand to the other methods.
    pub(crate) fn rules<'a>(&'a self, game: &'a G) -> &'a G {
        self.weighted.as_ref().unwrap_or(game)
    }

    /// Whether it can tell unfinished positions apart.
    #[inline(always)]
    pub(crate) fn has_opinions(&self) -> bool {
        !matches!(self.substitute, Some(Substitute::Nothing))
    }

    /// As [`plain::score`].
    #[inline(always)]
    pub(crate) fn score(&self, game: &G, position: &G::Position, side: Side) -> i32 {
        if let Some(outcome) = game.outcome(position) {
            return WIN * outcome.sign(side);
        }
        let score = match &self.substitute {
            None => game.evaluate(position, self.evaluation),
            Some(Substitute::Nothing) => 0,
            Some(Substitute::Own(evaluate)) => {
                evaluate(game, position).clamp(-MAX_EVALUATION, MAX_EVALUATION)
            }
        };
        match game.turn(position).side() == side {
            true => score,
            false => -score,
        }
    }

    /// As [`Game::scores`].
    #[inline(always)]
    pub(crate) fn scores(&self, game: &G, position: &G::Position, scores: &mut Vec<i32>) {
        match self.substitute {
            None => game.scores(position, self.evaluation, scores),
            Some(_) => scores.extend(self.each_score(game, position)),
        }
    }

    /// As [`Game::scan`].
    #[inline(always)]
    pub(crate) fn scan(&self, game: &G, position: &G::Position, enough: i32) -> Scan {
        match self.substitute {
            None => game.scan(position, self.evaluation, enough),
            Some(_) => self.scan_with_substitute(game, position, enough),
        }
    }

    #[inline(never)]
    fn scan_with_substitute(&self, game: &G, position: &G::Position, enough: i32) -> Scan {
        if !self.has_opinions() {
            // The game's quick loop finds the results, and what else it finds counts as 0.
            let enough = if enough > 0 { WIN } else { -MAX_EVALUATION };
            let mut scan = game.scan(position, 0, enough);
            scan.score = scan.score / WIN * WIN;
            return scan;
        }
        let mut scan = Scan::NOTHING;
        self.each_score(game, position)
            .all(|score| scan.add(score) < enough);
        scan
    }

    #[inline(never)]
    fn each_score(&self, game: &G, position: &G::Position) -> std::vec::IntoIter<i32> {
        let side = game.turn(position).side();
        let score = |chosen| self.score(game, &plain::after(game, position, chosen), side);
        let scores: Vec<i32> = plain::moves(game, position)
            .into_iter()
            .map(score)
            .collect();
        scores.into_iter()
    }

    /// A score as a value from -1 to 1.
    #[inline(always)]
    pub(crate) fn value(&self, score: i32) -> f32 {
        match score.abs() > MAX_EVALUATION {
            true => score.signum() as f32,
            false => score as f32 / (score.abs() as f32 + self.scale.max(1) as f32),
        }
    }

    /// What a score of `side`'s says, where a result is [`WIN`] less the plies to it.
    pub(crate) fn estimate(&self, score: i32, side: Side) -> Estimate {
        let mut estimate = Estimate::new(self.value(score));
        estimate.score = Some(score);
        if score.abs() > MAX_EVALUATION {
            let winner = if score > 0 { side } else { side.other() };
            estimate.proven = Some(Value::win(winner, Some((WIN - score.abs()) as u32)));
        }
        estimate
    }
}
