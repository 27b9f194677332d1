//! The list of agents that need nothing but a game's rules.

use pardal_core::{AgentHandle, Game, Manual, OptionManual, Options, SpecError};

use crate::{alphabeta, greedy, mcts, random};

pub(crate) const EVAL: OptionManual =
    OptionManual::new("eval", "standard", "one of the game's evaluations");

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
}

impl BuiltIn {
    /// Every kind, the simplest first.
    pub const ALL: &[BuiltIn] = &[
        BuiltIn::Random,
        BuiltIn::Greedy,
        BuiltIn::AlphaBeta,
        BuiltIn::Mcts,
    ];

    /// The agent's name and options.
    pub const fn manual(self) -> Manual {
        match self {
            BuiltIn::Random => random::MANUAL,
            BuiltIn::Greedy => greedy::MANUAL,
            BuiltIn::AlphaBeta => alphabeta::MANUAL,
            BuiltIn::Mcts => mcts::MANUAL,
        }
    }

    /// The agent of this kind that a spec's options describe, for `game`.
    pub fn configure<G: Game>(
        self,
        game: &G,
        options: &mut Options<'_>,
    ) -> Result<AgentHandle, SpecError> {
        match self {
            BuiltIn::Random => Ok(random::configure::<G>(options)),
            BuiltIn::Greedy => greedy::configure(game, options),
            BuiltIn::AlphaBeta => alphabeta::configure(game, options),
            BuiltIn::Mcts => mcts::configure::<G>(options),
        }
    }
}
