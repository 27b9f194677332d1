//! How good a position looks. Each kind of game has its own terms, which are for the side on turn.

use pardal_core::cpu::tuned;
use pardal_core::{MAX_EVALUATION, Side};

use crate::position::State;
use crate::scanner::Scanner;
use crate::table::Table;
use crate::{Cells, Rules, Touch, Win};

const MOST_TERMS: usize = 12;

type Terms = [i32; MOST_TERMS];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Each side grows from its own corners.
    Growth,
    /// Each side has moves of its own, anywhere.
    Partisan,
    /// Both have the same moves.
    Impartial,
}

#[derive(Clone, Copy)]
pub(crate) struct Weights {
    kind: Kind,
    values: Terms,
}

/// Fitted to matches in `corners`.
#[rustfmt::skip]
const GROWTH: [(&str, i32); MOST_TERMS] = [
    ("cell", 109), ("corner", -9), ("near", 15), ("middle", 32), ("far", 12), ("ahead", -17),
    ("beyond", 18), ("risk", 15), ("small", 195), ("single", 152), ("room", 41), ("turn", 124),
];
const PARTISAN: [(&str, i32); 4] = [("cell", 20), ("move", 10), ("row", 60), ("safe", 60)];
const IMPARTIAL: [(&str, i32); 3] = [("cell", 20), ("move", 1), ("parity", 25)];

impl Kind {
    fn terms(self) -> &'static [(&'static str, i32)] {
        match self {
            Kind::Growth => &GROWTH,
            Kind::Partisan => &PARTISAN,
            Kind::Impartial => &IMPARTIAL,
        }
    }
}

impl Weights {
    pub const SCALE: i32 = 300;

    pub fn standard(rules: &Rules) -> Weights {
        let kind = match rules.touch {
            Touch::Corner => Kind::Growth,
            Touch::Any if rules.is_impartial() => Kind::Impartial,
            Touch::Any => Kind::Partisan,
        };
        // In misère, room is a burden, and the last move a loss.
        let sign = |name: &str| {
            if rules.win == Win::Misere && (kind, name) != (Kind::Impartial, "move") {
                -1
            } else {
                1
            }
        };
        let values = Vec::from_iter(
            kind.terms()
                .iter()
                .map(|&(name, weight)| sign(name) * weight),
        );
        Weights {
            kind,
            values: [0; MOST_TERMS],
        }
        .with(&values)
    }

    pub fn named(&self) -> Vec<(&'static str, i32)> {
        self.kind
            .terms()
            .iter()
            .zip(self.values)
            .map(|(&(name, _), value)| (name, value))
            .collect()
    }

    pub fn with(mut self, values: &[i32]) -> Weights {
        self.values[..values.len()].copy_from_slice(values);
        self
    }

    #[inline(never)]
    pub fn evaluate(&self, table: &Table, state: &State) -> i32 {
        let sides = [state.turn, state.turn.other()];
        let mut terms = match self.kind {
            Kind::Growth => tuned(
                #[inline(always)]
                |_| growth(table, state, sides),
            ),
            Kind::Partisan => partisan(sides.map(|side| state.scanner(table, side))),
            Kind::Impartial => impartial(state.scanner(table, state.turn), table.rules.copies),
        };
        if table.rules.win == Win::MostCells {
            terms[0] = lead(sides.map(|side| state.covered[side.index()].into()));
        }
        let sum: i32 = terms
            .iter()
            .zip(self.values)
            .map(|(term, weight)| term * weight)
            .sum();
        sum.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

#[inline(always)]
fn lead([own, other]: [u32; 2]) -> i32 {
    own as i32 - other as i32
}

#[inline(always)]
fn growth(table: &Table, state: &State, [own, other]: [Side; 2]) -> Terms {
    let open = [state.open[own.index()], state.open[other.index()]];
    let corners = [
        state.seeds[own.index()] & open[0],
        state.seeds[other.index()] & open[1],
    ];
    let (mut terms, mut reach, mut ahead) = (
        [0; MOST_TERMS],
        corners,
        [corners[0] & !corners[1], corners[1] & !corners[0]],
    );
    terms[1] = lead([corners[0].len(), corners[1].len()]);
    for steps in 1..=3 {
        reach = [
            table.grid.spread(reach[0], open[0]),
            table.grid.spread(reach[1], open[1]),
        ];
        ahead = [
            ahead[0] | reach[0] & !reach[1],
            ahead[1] | reach[1] & !reach[0],
        ];
        terms[1 + steps] = lead([reach[0].len(), reach[1].len()]);
        if steps == 2 {
            terms[7] = (corners[0] & reach[1]).len() as i32;
        }
    }
    let hands = [state.hands[own.index()], state.hands[other.index()]];
    terms[5] = lead([ahead[0].len(), ahead[1].len()]);
    terms[8] = lead([
        (hands[0] & table.small_pieces).count_ones(),
        (hands[1] & table.small_pieces).count_ones(),
    ]);

    terms[10] = lead([open[0].len(), open[1].len()]);
    let beyond = [
        table.grid.leap(reach[0], open[0]),
        table.grid.leap(reach[1], open[1]),
    ];
    terms[6] = lead([beyond[0].len(), beyond[1].len()]);
    let smallest = table.rules.pieces.len() - 1;
    terms[9] = lead([(hands[0] >> smallest) as u32, (hands[1] >> smallest) as u32]);
    terms[11] = 1;
    terms
}

/// How many of the moves can be laid together if each is taken as it comes, within `room`. Also the
/// number of all the moves, and the cells that they cover.
#[inline(never)]
fn survey(scanner: Scanner<'_>, mut room: Cells, is_single: bool) -> (u32, u32, Cells) {
    tuned(
        #[inline(always)]
        |_| {
            let (mut row, mut moves, mut covered, mut used) = (0, 0, Cells::NONE, 0u64);
            scanner.each_move(
                #[inline(always)]
                |chosen| {
                    let own = scanner.table.of(chosen);
                    (moves, covered) = (moves + 1, covered | own.cells);
                    if !own.cells.meets(!room) && used >> own.piece & 1 == 0 {
                        (row, room, used) = (
                            row + 1,
                            room & !own.cells,
                            used | u64::from(is_single) << own.piece,
                        );
                    }
                    true
                },
            );
            (row, moves, covered)
        },
    )
}

fn partisan(scanners: [Scanner<'_>; 2]) -> Terms {
    let is_single = scanners[0].table.rules.copies == Some(1);
    let all = scanners.map(|own| survey(own, own.open, is_single));
    let safe = [0, 1].map(|side| {
        survey(
            Scanner {
                open: scanners[side].open & !all[1 - side].2,
                ..scanners[side]
            },
            !Cells::NONE,
            is_single,
        )
        .0
    });
    let mut terms = [0; MOST_TERMS];
    [terms[1], terms[2], terms[3]] = [all.map(|own| own.1), all.map(|own| own.0), safe].map(lead);
    terms
}

fn impartial(scanner: Scanner<'_>, copies: Option<u8>) -> Terms {
    let (row, moves, _) = survey(scanner, scanner.open, copies == Some(1));
    let mut terms = [0; MOST_TERMS];
    // A row says the more, the shorter it is.
    [terms[1], terms[2]] = [
        moves as i32,
        (if row % 2 == 1 { 12 } else { -12 }) / row.max(1) as i32,
    ];
    terms
}
