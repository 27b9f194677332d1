//! What a search found, beside the move that it chose.

use crate::{Game, Side, Value, plain};

/// What a search thinks of a position or a move, for the side on turn at its root.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// From -1 for a loss to 1 for a win.
    pub value: f32,
    /// The value in the evaluation's own units, from a search that compares evaluations.
    pub score: Option<i32>,
    /// The result, if it is proven. Its plies count from the root, along the line of the proof.
    pub proven: Option<Value>,
    /// Whether the search showed only that the move is no better than this.
    pub at_most: bool,
}

impl Estimate {
    /// A value from -1 to 1 that is not proven.
    pub const fn new(value: f32) -> Estimate {
        Estimate {
            value,
            score: None,
            proven: None,
            at_most: false,
        }
    }

    /// A proven result, as `side` sees it.
    pub const fn proven(result: Value, side: Side) -> Estimate {
        Estimate {
            proven: Some(result),
            ..Estimate::new(result.sign(side) as f32)
        }
    }
}

/// One of the moves that a search chose from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The move.
    pub chosen: M,
    /// The iterations or the nodes that went into it.
    pub visits: u64,
    /// What it is worth, if the search got as far as that.
    pub estimate: Option<Estimate>,
}

impl<M> Candidate<M> {
    /// A candidate with these parts.
    pub const fn new(chosen: M, visits: u64, estimate: Option<Estimate>) -> Self {
        Candidate {
            chosen,
            visits,
            estimate,
        }
    }
}

/// The details of one search. `M` is a game's move, or its notation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings<M> {
    /// The plies that the search looked ahead, at the most.
    pub depth: u32,
    /// The moves that it expects, starting with the one that it chose.
    pub line: Vec<M>,
    /// Every legal move, with the chosen one first and the others from better to worse.
    pub moves: Vec<Candidate<M>>,
}

impl<M> Findings<M> {
    /// Findings with these parts.
    pub const fn new(depth: u32, line: Vec<M>, moves: Vec<Candidate<M>>) -> Self {
        Findings { depth, line, moves }
    }

    // One copy serves all of a game's agents.
    #[inline(never)]
    pub(crate) fn in_words<G: Game<Move = M>>(self, game: &G) -> Findings<String> {
        let convert = |chosen| plain::move_text(game, chosen);
        let moves = (self.moves.into_iter())
            .map(|one| Candidate::new(convert(one.chosen), one.visits, one.estimate))
            .collect();
        Findings::new(
            self.depth,
            self.line.into_iter().map(convert).collect(),
            moves,
        )
    }
}
