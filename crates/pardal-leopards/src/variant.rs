//! The three games of tiger and leopards, and their options.

use std::ops::RangeInclusive;

use pardal_core::{Cell, Manual, OptionManual, Options, Picture, Side, SpecError, Style};

use crate::look::{Look, Naming};
use crate::rules::{self, runs};
use crate::{Hunt, Party, Rules};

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

pub(crate) const MAX_PLIES: OptionManual = OptionManual::new(
    "max-plies",
    "200",
    "a game undecided after this many plies is drawn; 1 to 10000",
);
pub(crate) const JUMPS: OptionManual =
    OptionManual::later("jumps", "single", "single, chain or none");
pub(crate) const MUST_CAPTURE: OptionManual = OptionManual::later(
    "must-capture",
    "false",
    "whether a jump that is possible must be made",
);
const SMALL_PACK: &str = "the number of leopards, 4 to 9";

const fn options(leopards: &'static str, summary: &'static str) -> [OptionManual; 4] {
    let pack = OptionManual::new("leopards", leopards, summary);
    [pack, MAX_PLIES, JUMPS, MUST_CAPTURE]
}

impl Variant {
    /// The three games.
    pub const ALL: &[Variant] = &[Variant::Small, Variant::Large, Variant::LenChoa];

    /// The game's name and options.
    pub const fn manual(self) -> Manual {
        const SMALL: &[OptionManual] = &options("7", SMALL_PACK);
        const LARGE: &[OptionManual] = &options("8", "the number of leopards, 5 to 11");
        const LEN_CHOA: &[OptionManual] = &options("6", SMALL_PACK);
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
        let mut rules = self.rules(
            leopards,
            options.integer("max-plies", 1..=rules::MAX_PLIES)?,
        );
        let jumps = rules::JUMPS[options.choice("jumps", &rules::JUMPS)?];
        rules.chains = jumps == "chain";
        rules.must_capture = options.flag("must-capture")?;
        if jumps == "none" {
            (rules.jumps, rules.captures_to_win) = (Vec::new(), None);
        }
        Ok(Hunt::with_rules(self, rules))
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
    const fn rows(self) -> usize {
        match self {
            Variant::Large => 4,
            _ => 3,
        }
    }

    /// The fewest leopards that can trap every tiger somewhere on the board.
    const fn trap(self) -> u32 {
        match self {
            Variant::Large => 5,
            _ => 4,
        }
    }

    /// Each point's ray, from 0 for `a`, and its row.
    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        let below = (1..=self.rows()).flat_map(|row| (0..3).map(move |ray| (ray, row)));
        [(1, 0)].into_iter().chain(below)
    }

    /// Three rays from the apex, and the rows that cross them.
    fn lines(self) -> Vec<Vec<usize>> {
        let rows = || (0..self.rows()).map(|row| 1 + 3 * row);
        let rays = (0..3).map(|ray| {
            [0].into_iter()
                .chain(rows().map(|left| left + ray))
                .collect()
        });
        rays.chain(rows().map(|left| (left..left + 3).collect()))
            .collect()
    }

    pub(crate) fn rules(self, leopards: u32, max_plies: u32) -> Rules {
        let (lines, on_apex) = (self.lines(), self == Variant::LenChoa);
        let party = |side, start, hand| Party {
            side,
            start,
            hand,
            goal: 0,
            slides: runs(&lines),
        };
        let tigers_in_hand = self.tigers() - u32::from(on_apex);
        Rules {
            points: self.places().map(name).collect(),
            few: party(self.tiger_side(), on_apex.into(), tigers_in_hand),
            many: party(self.tiger_side().other(), 0, leopards),
            jumps: runs(&lines),
            chains: false,
            must_capture: false,
            captures_to_win: Some(leopards + 1 - self.trap()),
            max_plies,
        }
    }

    /// The triangle with its apex at the top.
    pub(crate) fn look(self) -> Look {
        let rows = self.rows();
        let cell = |(ray, row)| Cell::new(name((ray, row)), rows + ray * row - row, row, None);
        let mut board = Picture::new(Style::Points, self.places().map(cell).collect());
        let lines = self.lines();
        let neighbours = lines.iter().flat_map(|line| line.windows(2));
        board.lines = neighbours.map(|pair| [pair[0], pair[1]]).collect();
        board.row_labels = (0..=rows).map(|row| row.to_string()).collect();
        board.column_labels = vec![String::new(); 2 * rows + 1];
        for (ray, letter) in RAYS.into_iter().enumerate() {
            board.column_labels[ray * rows] = letter.to_owned();
        }
        let naming = |role, title: &str, piece: &str, letter| Naming {
            role,
            title: title.to_owned(),
            piece: piece.to_owned(),
            letter,
            never: None,
        };
        let tigers = if self.tigers() == 1 {
            "tiger"
        } else {
            "tigers"
        };
        let sides = [
            naming(tigers, "Tigers", "tiger", 'T'),
            naming("leopards", "Leopards", "leopard", 'L'),
        ];
        Look { board, sides }
    }
}

const RAYS: [&str; 3] = ["a", "b", "c"];

fn name((ray, row): (usize, usize)) -> String {
    format!("{}{row}", RAYS[ray])
}
