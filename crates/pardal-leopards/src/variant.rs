//! The three games and their options.

use std::ops::RangeInclusive;

use pardal_core::{Manual, OptionManual, Options, Side, SpecError};

use crate::Hunt;

/// The board, the number of tigers and the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// `leopards`: one tiger drops first on 10 points, against seven leopards.
    Small,
    /// `leopards-large`: two tigers on 13 points, against eight leopards.
    Large,
    /// `len-choa`: the tiger stands on the apex of 10 points, and six leopards begin.
    LenChoa,
}

const MAX_PLIES: OptionManual = OptionManual::new(
    "max-plies",
    "200",
    "a game undecided after this many plies is drawn; 1 to 10000",
);
const SMALL_PACK: &str = "the number of leopards, 4 to 9";

impl Variant {
    /// The three games.
    pub const ALL: &[Variant] = &[Variant::Small, Variant::Large, Variant::LenChoa];

    /// The game's name and options.
    pub const fn manual(self) -> Manual {
        const SMALL: &[OptionManual] = &[OptionManual::new("leopards", "7", SMALL_PACK), MAX_PLIES];
        const LARGE: &[OptionManual] = &[
            OptionManual::new("leopards", "8", "the number of leopards, 5 to 11"),
            MAX_PLIES,
        ];
        const LEN_CHOA: &[OptionManual] =
            &[OptionManual::new("leopards", "6", SMALL_PACK), MAX_PLIES];
        match self {
            Variant::Small => Manual::new(
                "leopards",
                "Leopards try to trap a tiger that captures by jumping; 10 points",
                SMALL,
            ),
            Variant::Large => Manual::new(
                "leopards-large",
                "The same with two tigers on 13 points",
                LARGE,
            ),
            Variant::LenChoa => Manual::new(
                "len-choa",
                "The Thai cousin: the tiger starts on the apex, and the leopards begin",
                LEN_CHOA,
            ),
        }
    }

    /// The game of this kind that a spec's options describe.
    pub fn configure(self, options: &mut Options<'_>) -> Result<Hunt, SpecError> {
        let leopards = options.integer("leopards", self.pack_sizes())?;
        let max_plies = options.integer("max-plies", 1..=10_000)?;
        Hunt::new(self, leopards, max_plies).ok_or_else(|| options.error("there is no such game"))
    }

    /// The numbers of leopards allowed: from what a trap needs to the points that the tigers leave.
    pub const fn pack_sizes(self) -> RangeInclusive<u32> {
        self.trap()..=self.points() as u32 - self.tigers()
    }

    /// The number of points.
    pub const fn points(self) -> usize {
        1 + 3 * self.rows()
    }

    /// The number of tigers.
    #[inline]
    pub const fn tigers(self) -> u32 {
        match self {
            Variant::Large => 2,
            _ => 1,
        }
    }

    /// The side that the tigers play.
    #[inline]
    pub const fn tiger_side(self) -> Side {
        match self {
            Variant::LenChoa => Side::Second,
            _ => Side::First,
        }
    }

    /// The rows below the apex.
    pub(crate) const fn rows(self) -> usize {
        match self {
            Variant::Large => 4,
            _ => 3,
        }
    }

    /// The fewest leopards that can trap every tiger somewhere on the board.
    #[inline]
    pub(crate) const fn trap(self) -> u32 {
        match self {
            Variant::Large => 5,
            _ => 4,
        }
    }
}
