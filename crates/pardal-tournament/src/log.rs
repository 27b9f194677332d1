//! `games.csv`, the record of a run.

mod digest;
mod reader;
mod writer;

pub(crate) use digest::LogDigest;
use pardal_core::{Ending, Setup, Side};
pub use reader::LogReader;
pub(crate) use writer::{RowWriter, header};

use crate::Experiment;

const COLUMNS: [&str; 11] = [
    "game",
    "round",
    "first",
    "second",
    "winner",
    "ending",
    "plies",
    "opening_plies",
    "captures",
    "moves",
    "forfeit",
];

/// What the `forfeit` column says when a clock decided the game.
const ON_TIME: &str = "time";
/// What it says of any other forfeit.
const BY_FAULT: &str = "fault";

/// One game of a log. Games, agents and pairings are indices into the experiment's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The row's place in the log; the one below the header is 1.
    pub number: u64,
    /// The round, from 1.
    pub round: u64,
    /// The pairing.
    pub pairing: usize,
    /// The pairing's game.
    pub game: usize,
    /// The agent that played `first`.
    pub first: usize,
    /// The agent that played `second`.
    pub second: usize,
    /// The side that won, or `None` for a draw.
    pub winner: Option<Side>,
    /// Why the game ended, as [`Ending::name`](pardal_core::Ending::name) has it.
    pub ending: &'a str,
    /// The number of moves, the opening's included.
    pub plies: u32,
    /// How many of them are the opening.
    pub opening_plies: u32,
    /// How many pieces were captured.
    pub captures: u32,
    /// All the moves, separated by spaces, after the setup that they start from, if any.
    pub moves: &'a str,
    /// Whether the game was forfeited by passing a time limit, so that it cannot be reproduced.
    pub forfeit_on_time: bool,
}

impl<'a> Row<'a> {
    /// The agent that played `side`.
    pub fn agent(&self, side: Side) -> usize {
        [self.first, self.second][side.index()]
    }

    /// Whether the game was lost by an agent's failure to move.
    pub fn is_forfeit(&self) -> bool {
        self.ending == Ending::FORFEIT.name()
    }

    /// The row with this index, from 0, before its game is played.
    pub(crate) fn blank(experiment: &Experiment, index: u64) -> Row<'static> {
        let (round, pairing) = experiment.slot(index);
        let entries = experiment.pairings()[pairing];
        Row {
            number: index + 1,
            round,
            pairing,
            game: entries.game,
            first: entries.first,
            second: entries.second,
            winner: None,
            ending: "",
            plies: 0,
            opening_plies: 0,
            captures: 0,
            moves: "",
            forfeit_on_time: false,
        }
    }

    /// The same game, as the row with this index of another experiment.
    pub(crate) fn moved(&self, experiment: &Experiment, index: u64) -> Row<'a> {
        let place = Row::blank(experiment, index);
        Row {
            number: place.number,
            round: place.round,
            pairing: place.pairing,
            game: place.game,
            first: place.first,
            second: place.second,
            ..*self
        }
    }

    /// The moves without their setup.
    pub fn played(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        Setup::split(self.moves).1.split_whitespace()
    }

    /// The setup and the moves of the opening.
    pub fn opening(&self) -> &'a str {
        let words = self.opening_plies + u32::from(!Setup::split(self.moves).0.is_empty());
        let Some(spaces) = words.checked_sub(1) else {
            return "";
        };
        let end = self.moves.match_indices(' ').nth(spaces as usize);
        end.map_or(self.moves, |(end, _)| &self.moves[..end])
    }
}
