//! The list of agents that need nothing but a game's rules.

use pardal_core::{AgentHandle, Game, Manual, Options, SpecError};

use crate::{Parts, alphabeta, flat, greedy, mcts, pns, random};

/// A kind of agent that can play any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuiltIn {
    /// `random`
    Random,
    /// `greedy`
    Greedy,
    /// `alphabeta`
    AlphaBeta,
    /// `mcts`
    Mcts,
    /// `flat`
    Flat,
    /// `pns`
    Pns,
}

impl BuiltIn {
    /// Every kind, in the order in which they were added.
    pub const ALL: &[BuiltIn] = &[
        BuiltIn::Random,
        BuiltIn::Greedy,
        BuiltIn::AlphaBeta,
        BuiltIn::Mcts,
        BuiltIn::Flat,
        BuiltIn::Pns,
    ];

    /// The agent's name and options.
    pub const fn manual(self) -> Manual {
        match self {
            BuiltIn::Random => random::MANUAL,
            BuiltIn::Greedy => greedy::MANUAL,
            BuiltIn::AlphaBeta => alphabeta::MANUAL,
            BuiltIn::Mcts => mcts::MANUAL,
            BuiltIn::Flat => flat::MANUAL,
            BuiltIn::Pns => pns::MANUAL,
        }
    }

    /// The agent of this kind that a spec's options describe, for `game`.
    pub fn configure<G: Game>(
        self,
        game: &G,
        options: &mut Options<'_>,
    ) -> Result<AgentHandle, SpecError> {
        self.configure_with(game, options, &Parts::default())
    }

    /// The same with parts of your own; one that this kind has no use for is an error. The parts
    /// are not in the identity, so give the [`manual`](BuiltIn::manual)'s options a new name.
    pub fn configure_with<G: Game>(
        self,
        game: &G,
        options: &mut Options<'_>,
        parts: &Parts<G>,
    ) -> Result<AgentHandle, SpecError> {
        let evaluates = matches!(self, BuiltIn::Greedy | BuiltIn::AlphaBeta | BuiltIn::Mcts);
        for (is_given, is_used, part) in [
            (parts.evaluator.is_some(), evaluates, "evaluator"),
            (
                parts.playout.is_some(),
                self == BuiltIn::Mcts,
                "playout policy",
            ),
            (
                parts.selection.is_some(),
                self == BuiltIn::Mcts,
                "selection rule",
            ),
        ] {
            if is_given && !is_used {
                return Err(options.error(&format!("`{}` takes no {part}", self.manual().name)));
            }
        }
        match self {
            BuiltIn::Random => Ok(random::configure::<G>(options)),
            BuiltIn::Greedy => greedy::configure(game, options, parts),
            BuiltIn::AlphaBeta => alphabeta::configure(game, options, parts),
            BuiltIn::Mcts => mcts::configure(game, options, parts),
            BuiltIn::Flat => flat::configure::<G>(options),
            BuiltIn::Pns => pns::configure::<G>(options),
        }
    }
}
