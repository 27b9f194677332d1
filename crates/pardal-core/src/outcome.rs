//! Who plays, and how a game ends.

use std::fmt;

/// One of a game's two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The side that makes the first move of the game.
    First,
    /// The other side.
    Second,
}

impl Side {
    /// Both sides, `first` before `second`.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The opposing side.
    #[inline]
    pub const fn other(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }

    /// 0 for `first`, 1 for `second`.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `first` or `second`.
    pub const fn name(self) -> &'static str {
        match self {
            Side::First => "first",
            Side::Second => "second",
        }
    }

    /// How files name a game's winner: `first`, `second` or, for none, `draw`.
    pub const fn winner_name(winner: Option<Side>) -> &'static str {
        match winner {
            Some(side) => side.name(),
            None => "draw",
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A place at the table. Even seats play for `first` and odd ones for `second`, so a team game's
/// A1, B1, A2 and B2 are seats 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat with this number, from 0.
    #[inline]
    pub const fn new(index: usize) -> Seat {
        Seat(index as u8)
    }

    /// The seat's number, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The side that the seat plays for.
    #[inline]
    pub const fn side(self) -> Side {
        Side::BOTH[self.0 as usize % 2]
    }
}

impl From<Side> for Seat {
    #[inline]
    fn from(side: Side) -> Seat {
        Seat(side as u8)
    }
}

/// Why a game ended, as the `ending` column names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending(&'static str);

impl Ending {
    /// The side on turn had no legal move.
    pub const NO_MOVE: Ending = Ending("no-move");
    /// In a hunt, the few made the captures that win.
    pub const TOO_FEW: Ending = Ending("too-few");
    /// Neither side could move, and the cells that each had covered decided.
    pub const MOST_CELLS: Ending = Ending("most-cells");
    /// A piece reached its side's goal.
    pub const GOAL: Ending = Ending("goal");
    /// The game was still undecided at its limit of plies.
    pub const MOVE_CAP: Ending = Ending("move-cap");
    /// The rules of a game from outside say so.
    pub const OVER: Ending = Ending("over");
    /// An agent failed to give a legal move.
    pub const FORFEIT: Ending = Ending("forfeit");

    /// An ending of a game's own. The name is lower-case words joined by hyphens.
    pub const fn new(name: &'static str) -> Ending {
        Ending(name)
    }

    /// The ending's name in files.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The side that won, or `None` for a draw.
    pub winner: Option<Side>,
    /// Why the game ended.
    pub ending: Ending,
}

impl Outcome {
    /// A win for `winner`.
    #[inline]
    pub const fn win(winner: Side, ending: Ending) -> Outcome {
        Outcome {
            winner: Some(winner),
            ending,
        }
    }

    /// A draw.
    #[inline]
    pub const fn draw(ending: Ending) -> Outcome {
        Outcome {
            winner: None,
            ending,
        }
    }

    /// 1 if `side` won, -1 if it lost and 0 for a draw.
    #[inline]
    pub const fn sign(self, side: Side) -> i32 {
        sign(self.winner, side)
    }
}

#[inline]
pub(crate) const fn sign(winner: Option<Side>, side: Side) -> i32 {
    match winner {
        None => 0,
        Some(winner) if winner.index() == side.index() => 1,
        Some(_) => -1,
    }
}
