//! Positions, and what a move does to them.

use pardal_core::{Ending, Outcome, Side};

use crate::scanner::Scanner;
use crate::table::{Placement, Table};
use crate::{Cells, MAX_CELLS, Move, Rules, Win};

/// As much of a position as its moves, its result and its evaluation depend on. Arrays go by side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    /// Where the side may lie.
    pub open: [Cells; 2],
    /// The cells of which its next piece must cover one.
    pub seeds: [Cells; 2],
    pub hands: [u64; 2],
    pub covered: [u16; 2],
    /// A move that the side had of late, and most likely still has.
    witnesses: [Move; 2],
    pub turn: Side,
    pub is_over: bool,
}

/// The pieces on the board, and who is to move.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(crate) state: State,
    pub(crate) plies: u16,
    /// For each holder and piece, how many copies are laid, if they are limited.
    pub(crate) used: [[u8; 64]; 2],
    /// At the anchor of each piece: 1, plus twice its pose, plus its side.
    laid: [u16; MAX_CELLS],
}

impl State {
    #[inline(always)]
    pub fn scanner<'a>(&self, table: &'a Table, side: Side) -> Scanner<'a> {
        let side = side.index();
        Scanner {
            table,
            hand: self.hands[side],
            open: self.open[side],
            seeds: self.seeds[side],
        }
    }

    /// Has the side on turn lay a piece, which may be its last of that kind, and finds who moves next.
    #[inline(always)]
    pub fn play(&mut self, table: &Table, placement: &Placement, is_last_copy: bool) {
        let (side, [own, other]) = (self.turn, [self.turn, self.turn.other()].map(Side::index));
        self.open[own] = self.open[own] & !placement.barred;
        self.open[other] = self.open[other] & !placement.cells;
        self.seeds[own] = match self.covered[own] {
            0 => placement.seeds,
            _ => self.seeds[own] | placement.seeds,
        };
        self.covered[own] += placement.size;
        self.hands[own] &= !(u64::from(is_last_copy) << placement.piece);
        if table.rules.is_shared {
            self.hands[other] = self.hands[own];
        }
        self.offer_turn(table, side.other());
    }

    /// Puts `side` on turn. If it has no move it is skipped, or the game is over.
    #[inline(always)]
    pub fn offer_turn(&mut self, table: &Table, side: Side) {
        (self.turn, self.is_over) = (side, false);
        if !self.can_move(table, side) {
            self.is_over = table.rules.win != Win::MostCells || !self.can_move(table, side.other());
            self.turn = if self.is_over { side } else { side.other() };
        }
    }

    /// Spares the positions after its moves the search for one.
    pub fn find_witnesses(&mut self, table: &Table) {
        self.can_move(table, self.turn.other());
    }

    #[inline(always)]
    fn can_move(&mut self, table: &Table, side: Side) -> bool {
        let (scanner, witness) = (self.scanner(table, side), &mut self.witnesses[side.index()]);
        scanner.admits(*witness) || scanner.any().inspect(|&found| *witness = found).is_some()
    }

    #[inline(always)]
    pub fn outcome(&self, win: Win) -> Option<Outcome> {
        self.is_over.then(|| match (win, self.covered) {
            (Win::LastMove, _) => Outcome::win(self.turn.other(), Ending::NO_MOVE),
            (Win::Misere, _) => Outcome::win(self.turn, Ending::NO_MOVE),
            (_, [first, second]) if first == second => Outcome::draw(Ending::MOST_CELLS),
            (_, [first, second]) => {
                Outcome::win(Side::BOTH[usize::from(second > first)], Ending::MOST_CELLS)
            }
        })
    }
}

impl Position {
    pub(crate) fn start(table: &Table) -> Position {
        let (rules, grid) = (&table.rules, &table.grid);
        let start =
            |square| Cells::from_iter(rules.board.find(square).map(|place| grid.numbers[place]));
        let state = State {
            open: [grid.all; 2],
            seeds: rules.starts.map(|square| square.map_or(grid.all, start)),
            hands: rules.hands,
            covered: [0; 2],
            witnesses: [Move(0); 2],
            turn: Side::First,
            is_over: false,
        };
        Position {
            state,
            plies: 0,
            used: [[0; 64]; 2],
            laid: [0; MAX_CELLS],
        }
    }

    /// The pieces that `side` can still lay, a bit each.
    pub fn hand(&self, side: Side) -> u64 {
        self.state.hands[side.index()]
    }

    /// How many copies of a piece of its hand `side` has, unless they are unlimited.
    pub fn left(&self, rules: &Rules, side: Side, piece: usize) -> Option<usize> {
        Some((rules.copies? - self.used[rules.holder(side)][piece]).into())
    }

    #[inline(always)]
    pub(crate) fn is_last_copy(&self, table: &Table, piece: u8) -> bool {
        let used = self.used[table.rules.holder(self.state.turn)][usize::from(piece % 64)];
        table.rules.copies == Some(used.wrapping_add(1))
    }

    pub(crate) fn play(&mut self, table: &Table, chosen: Move) {
        let (placement, side) = (table.of(chosen), self.state.turn);
        self.state
            .play(table, placement, self.is_last_copy(table, placement.piece));
        self.used[table.rules.holder(side)][usize::from(placement.piece)] +=
            u8::from(table.rules.copies.is_some());
        self.laid[usize::from(placement.anchor)] = 1 + 2 * placement.pose + side.index() as u16;
        self.plies += 1;
    }

    /// The pieces on the board, each with the side that laid it.
    pub(crate) fn pieces<'a>(
        &'a self,
        table: &'a Table,
    ) -> impl Iterator<Item = (Side, Move)> + 'a {
        self.laid[..table.grid.squares.len()]
            .iter()
            .enumerate()
            .filter_map(|(anchor, code)| {
                let code = usize::from(code.checked_sub(1)?);
                Some((Side::BOTH[code % 2], table.poses[code / 2].at(anchor)))
            })
    }

    /// A digest of all that decides how the game goes on, with each set of cells seen through `view`.
    #[inline(always)]
    pub(crate) fn key(&self, table: &Table, view: impl Fn(Cells) -> Cells) -> u128 {
        let (
            rules,
            State {
                open,
                seeds,
                hands,
                covered,
                turn,
                ..
            },
        ) = (&table.rules, self.state);
        let lead = if rules.win == Win::MostCells {
            covered[0].wrapping_sub(covered[1])
        } else {
            0
        };
        let begun = covered.map(|count| u64::from(count > 0 && rules.has_seeds()));
        let small = u64::from(lead) << 3 | begun[0] << 2 | begun[1] << 1 | turn.index() as u64;
        let (sets, words) = (
            [open[0], open[1], seeds[0] & open[0], seeds[1] & open[1]],
            table.grid.squares.len().div_ceil(64),
        );
        let sets = sets
            .into_iter()
            .take(if rules.has_seeds() { 4 } else { 1 })
            .flat_map(|set| view(set).0.into_iter().take(words));
        let used = self
            .used
            .as_flattened()
            .as_chunks()
            .0
            .iter()
            .take(if rules.copies > Some(1) { 16 } else { 0 });
        pardal_core::digest(
            [small, hands[0], hands[1]]
                .into_iter()
                .chain(sets)
                .chain(used.map(|&bytes| u64::from_le_bytes(bytes))),
        )
    }
}
