//! MCTS's options.

use std::sync::Arc;

use pardal_core::{Game, Manual, OptionManual, Options, SpecError};

use super::playout::Policy;
use super::selection;
use crate::Parts;
use crate::budget::{Budget, TREE_MEMORY, read_memory};
use crate::judge::{Judge, WEIGHTS};
use crate::parts::SelectionRule;

pub(crate) const MANUAL: Manual = Manual::new(
    "mcts",
    "Monte Carlo tree search (UCT)",
    &[
        OptionManual::new("iterations", "1000", "iterations a move, up to 1e9"),
        Budget::MS,
        OptionManual::new("c", "0.3", "exploration, for scores from 0 to 1; 0 to 100"),
        OptionManual::later(
            "select",
            "ucb1",
            "ucb1, tuned (UCB1-Tuned) or thompson; only ucb1 uses c",
        ),
        OptionManual::new("playout", "random", "random, greedy or mast"),
        OptionManual::later("epsilon", "0.1", "with mast, the share of random moves"),
        OptionManual::later(
            "cutoff",
            "none",
            "the plies after which a playout is evaluated, up to 10000",
        ),
        OptionManual::later("amaf", "off", "all moves as first: off, rave or grave"),
        OptionManual::later(
            "amaf-bias",
            "0.00001",
            "how soon a move's own mean takes over; 0 to 100",
        ),
        OptionManual::later(
            "amaf-ref",
            "100",
            "with grave, the visits beyond which a node's statistics are used",
        ),
        OptionManual::later(
            "minimax",
            "0",
            "the share of implicit minimax in a move's value; 0 to 1",
        ),
        OptionManual::later("bias", "0", "the weight of progressive bias; 0 to 1000"),
        OptionManual::later(
            "eval",
            "standard",
            "the evaluation for greedy, cutoff, minimax and bias",
        ),
        WEIGHTS,
        OptionManual::later("root", "uct", "uct, or halving for sequential halving"),
        OptionManual::later(
            "reuse",
            "false",
            "whether to keep the tree from move to move",
        ),
        OptionManual::new(
            "solver",
            "true",
            "whether to back up proven wins and losses",
        ),
        TREE_MEMORY,
    ],
);

const MAX_CUTOFF: u32 = 10_000;

/// How a move's value leans on the same move made later.
#[derive(Clone, Copy)]
pub(super) struct AmafSettings {
    pub(super) bias: f32,
    /// The statistics come from the nearest node above with more visits than this.
    pub(super) reference: u32,
}

pub(super) struct Settings<G: Game> {
    pub(super) budget: Budget,
    pub(super) exploration: f32,
    pub(super) policy: Policy<G>,
    pub(super) cutoff: Option<u32>,
    pub(super) amaf: Option<AmafSettings>,
    pub(super) minimax: f32,
    pub(super) bias: f32,
    pub(super) selection: Option<SelectionRule>,
    pub(super) judge: Arc<Judge<G>>,
    pub(super) halving: bool,
    pub(super) reuse: bool,
    pub(super) solver: bool,
    pub(super) memory: usize,
}

impl<G: Game> Settings<G> {
    pub(super) fn read(
        game: &G,
        options: &mut Options<'_>,
        parts: &Parts<G>,
    ) -> Result<Self, SpecError> {
        let mut settings = Settings {
            budget: Budget::read(options, options.one_of(&["iterations", "ms"])?)?,
            exploration: options.real("c", 0.0..=100.0)? as f32,
            policy: read_policy(options, parts)?,
            cutoff: read_cutoff(options)?,
            amaf: read_amaf(options)?,
            minimax: options.real("minimax", 0.0..=1.0)? as f32,
            bias: options.real("bias", 0.0..=1000.0)? as f32,
            selection: read_selection(options, parts)?,
            judge: Arc::new(Judge::new(game, 0)),
            halving: options.choice("root", &["uct", "halving"])? == 1,
            reuse: options.flag("reuse")?,
            solver: options.flag("solver")?,
            memory: read_memory(options)?,
        };
        let is_greedy = matches!(settings.policy, Policy::Greedy);
        if is_greedy || settings.cutoff.is_some() || settings.scores_moves() {
            settings.judge = Judge::read(game, options, parts)?;
            return Ok(settings);
        }
        // An evaluation that nothing uses stays out of the identity, but is still checked.
        let mut unused = options.clone();
        Judge::read(game, &mut unused, parts)?;
        let is_given = parts.evaluator.is_some() || unused.identity() != options.identity();
        let users = ["playout", "cutoff", "minimax", "bias"];
        if is_given && !users.iter().any(|key| options.is_given(key)) {
            return Err(options
                .error("an evaluation needs `playout=greedy`, `cutoff`, `minimax` or `bias`"));
        }
        Ok(settings)
    }

    /// Whether each move in the tree is evaluated.
    pub(super) fn scores_moves(&self) -> bool {
        self.minimax > 0.0 || self.bias > 0.0
    }

    /// Whether a node needs all its moves from its second visit on.
    pub(super) fn lists_moves(&self) -> bool {
        self.scores_moves() || self.amaf.is_some()
    }

    /// Whether AMAF's choice is UCT's, on the stored means. With scores those lag behind the minimax
    /// value of a proven draw.
    pub(super) fn blends_quickly(&self) -> bool {
        self.amaf.is_some() && self.selection.is_none() && !self.scores_moves()
    }
}

/// Refuses an option of a method that the spec never mentions. One that it turns off is let pass,
/// so that a sweep can have the method both off and on.
fn needs(options: &Options<'_>, key: &str, method: &str, value: &str) -> Result<(), SpecError> {
    match options.is_given(key) && !options.is_given(method) {
        true => Err(options.error(&format!("`{key}` needs `{method}={value}`"))),
        false => Ok(()),
    }
}

fn read_policy<G: Game>(
    options: &mut Options<'_>,
    parts: &Parts<G>,
) -> Result<Policy<G>, SpecError> {
    needs(options, "epsilon", "playout", "mast")?;
    // What is read joins the identity, so a value that may go unused is checked in a copy.
    read_epsilon(&mut options.clone())?;
    if let Some(own) = &parts.playout {
        return match options.is_given("playout") {
            true => Err(options.error("this agent has a playout policy of its own")),
            false => Ok(Policy::Own(Arc::clone(own))),
        };
    }
    Ok(
        match options.choice("playout", &["random", "greedy", "mast"])? {
            0 => Policy::Random,
            1 => Policy::Greedy,
            _ => Policy::Mast {
                epsilon: read_epsilon(options)?,
            },
        },
    )
}

fn read_selection<G: Game>(
    options: &mut Options<'_>,
    parts: &Parts<G>,
) -> Result<Option<SelectionRule>, SpecError> {
    Ok(
        match (
            options.choice("select", &["ucb1", "tuned", "thompson"])?,
            &parts.selection,
        ) {
            (0, own) => own.clone(),
            (_, Some(_)) => return Err(options.error("this agent has a selection rule of its own")),
            (1, None) => Some(Arc::new(selection::tuned)),
            (_, None) => Some(Arc::new(selection::thompson)),
        },
    )
}

fn read_epsilon(options: &mut Options<'_>) -> Result<f64, SpecError> {
    options.real("epsilon", 0.0..=1.0)
}

fn read_cutoff(options: &mut Options<'_>) -> Result<Option<u32>, SpecError> {
    options.integer_or("cutoff", "none", 0..=MAX_CUTOFF)
}

fn read_amaf(options: &mut Options<'_>) -> Result<Option<AmafSettings>, SpecError> {
    needs(options, "amaf-bias", "amaf", "rave")?;
    needs(options, "amaf-ref", "amaf", "grave")?;
    let read_reference = |options: &mut Options<'_>| options.integer("amaf-ref", 0..=1_000_000_000);
    let read_bias = |options: &mut Options<'_>| options.real("amaf-bias", 0.0..=100.0);
    read_reference(&mut options.clone())?;
    read_bias(&mut options.clone())?;
    let reference = match options.choice("amaf", &["off", "rave", "grave"])? {
        0 => return Ok(None),
        1 => 0,
        _ => read_reference(options)?,
    };
    let bias = read_bias(options)? as f32;
    Ok(Some(AmafSettings { bias, reference }))
}
