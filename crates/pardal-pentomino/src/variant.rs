//! The four games and their options.

use pardal_core::{Manual, OptionManual, Options, Seat, SpecError};

use crate::{Grid, Pentomino};

/// Who may place which pieces, and in what order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// `pentomino`: either side places any unused piece.
    Shared,
    /// `pentomino-draft`: the sides pick six pieces each, then `second` places first.
    Draft,
    /// `pentomino-handicap`: as the draft, but `first` also places first.
    Handicap,
    /// `pentomino-teams`: four seats pick three pieces each, then B1 places first.
    Teams {
        /// Whether a seat may place its partner's pieces too.
        shared_hands: bool,
    },
}

/// The number of plies that picking takes.
pub(crate) const PICKS: u8 = 12;

const BOARD: OptionManual = OptionManual::new("board", "8x8", "columns x rows, 64 cells at most");
const HANDS: OptionManual = OptionManual::new("hands", "own", "own, or shared with the partner");

impl Variant {
    /// The four games with their default options.
    pub const ALL: &[Variant] = &[
        Variant::Shared,
        Variant::Draft,
        Variant::Handicap,
        Variant::Teams {
            shared_hands: false,
        },
    ];

    /// The game's name and options.
    pub const fn manual(self) -> Manual {
        match self {
            Variant::Shared => Manual::new(
                "pentomino",
                "Place any unused piece; whoever cannot, loses",
                &[BOARD],
            ),
            Variant::Draft => Manual::new(
                "pentomino-draft",
                "Pick six pieces each, then place your own; second places first",
                &[BOARD],
            ),
            Variant::Handicap => Manual::new(
                "pentomino-handicap",
                "As the draft, but first both picks and places first",
                &[BOARD],
            ),
            Variant::Teams { .. } => Manual::new(
                "pentomino-teams",
                "Two teams of two seats; each seat picks and places three pieces",
                &[BOARD, HANDS],
            ),
        }
    }

    /// The game of this kind that a spec's options describe.
    pub fn configure(mut self, options: &mut Options<'_>) -> Result<Pentomino, SpecError> {
        let grid = options.custom("board", |text| {
            text.parse().map(|grid: Grid| (grid, grid.to_string()))
        })?;
        if let Variant::Teams { shared_hands } = &mut self {
            *shared_hands = options.choice("hands", &["own", "shared"])? == 1;
        }
        Ok(Pentomino::new(self, grid))
    }

    /// Whether the game starts with twelve picks.
    #[inline]
    pub const fn has_picks(self) -> bool {
        !matches!(self, Variant::Shared)
    }

    /// The number of seats.
    #[inline]
    pub const fn seats(self) -> usize {
        match self {
            Variant::Teams { .. } => 4,
            _ => 2,
        }
    }

    /// The seat on turn after `ply` plies.
    #[inline]
    pub const fn seat(self, ply: usize) -> Seat {
        let second_places_first = matches!(self, Variant::Draft | Variant::Teams { .. });
        let skipped = second_places_first && ply >= PICKS as usize;
        Seat::new((ply + skipped as usize) & (self.seats() - 1))
    }

    pub(crate) fn rule_book(self) -> Vec<String> {
        let picks = "The sides first take turns to pick one of the twelve pentominoes, until each holds six.";
        let teams = "Two teams sit in the order A1, B1, A2, B2, and each seat picks three of the twelve pentominoes in turn.";
        let own: &[&str] = match self {
            Variant::Shared => {
                &["The sides take turns to lay any unused one of the twelve pentominoes."]
            }
            Variant::Draft => &[
                picks,
                "Then they take turns to lay one of their own. Second begins, and so moves twice in a row.",
            ],
            Variant::Handicap => &[
                picks,
                "Then they take turns to lay one of their own, and first begins.",
            ],
            Variant::Teams {
                shared_hands: false,
            } => &[
                teams,
                "Then each in turn lays one of its own. B1 begins, so team B moves twice in a row.",
            ],
            Variant::Teams { shared_hands: true } => &[
                teams,
                "Then each in turn lays one of its team's. B1 begins, so team B moves twice in a row.",
            ],
        };
        let all = [
            "A piece covers five empty squares, and may be turned and flipped.",
            "Whoever is on turn and cannot lay a piece loses.",
        ];
        own.iter()
            .chain(&all)
            .map(|&sentence| sentence.to_owned())
            .collect()
    }

    /// How messages and pictures name a seat.
    pub(crate) const fn seat_name(self, seat: Seat) -> &'static str {
        match self {
            Variant::Teams { .. } => ["A1", "B1", "A2", "B2"][seat.index()],
            _ => seat.side().name(),
        }
    }
}
