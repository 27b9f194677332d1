//! Actions, observations and symmetries. Trained networks depend on their layout, so it is fixed.

use pardal_core::cpu::members;
use pardal_core::{Game, Seat, Symmetry};

use crate::{Grid, Move, Pentomino, Piece, Position};

const PIECES: usize = Piece::ALL.len();

/// The actions that come before the placements.
#[inline(always)]
pub(crate) fn picks(game: &Pentomino) -> usize {
    PIECES * usize::from(game.variant().has_picks())
}

#[inline(always)]
pub(crate) fn action(game: &Pentomino, chosen: Move) -> usize {
    match chosen.picked() {
        Some(piece) => piece.index(),
        None => picks(game) + chosen.index(),
    }
}

#[inline]
pub(crate) fn action_move(game: &Pentomino, action: usize) -> Option<Move> {
    match action.checked_sub(picks(game)) {
        Some(index) => (index < game.placements().len()).then(|| Move::place(index)),
        None => Some(Move::pick(Piece::ALL[action])),
    }
}

fn hands(game: &Pentomino) -> usize {
    game.seats() * usize::from(game.variant().has_picks())
}

pub(crate) fn observation_size(game: &Pentomino) -> usize {
    game.grid().cells() + PIECES * (1 + hands(game)) + game.seats() + 1
}

/// The covered cells, the pool, the hands from that of `seat` on, the seat, and whether it waits.
#[inline(always)]
pub(crate) fn observe(
    game: &Pentomino,
    position: &Position,
    seat: Seat,
    mut visit: impl FnMut(usize),
) {
    let (seats, mut base) = (game.seats(), 0);
    let mut part = |set: u64, size: usize| {
        members(set).for_each(|member| visit(base + member));
        base += size;
    };
    part(position.occupied, game.grid().cells());
    part(position.pool.bits().into(), PIECES);
    for later in 0..hands(game) {
        let holder = Seat::new((seat.index() + later) & (seats - 1));
        part(position.hand(holder).bits().into(), PIECES);
    }
    part(1 << seat.index(), seats);
    part((game.turn(position) != seat).into(), 1);
}

/// The 4 symmetries of a board, or 8 if it is square. The solver's opening book is read through
/// them, so their order is fixed.
pub(crate) fn symmetries(game: &Pentomino) -> Vec<Symmetry> {
    let grid = game.grid();
    let symmetry = |kind| {
        let mut entries = Vec::from_iter((0..grid.cells()).map(|cell| image(grid, kind, cell)));
        let placements = game.placements().iter().map(|placement| {
            let cells = placement.cell_numbers().map(|cell| 1u64 << entries[cell]);
            let image = game.placement_on(cells.sum());
            action(game, image.expect("a symmetry keeps shapes"))
        });
        let actions = (0..picks(game)).chain(placements).collect();
        entries.extend(grid.cells()..observation_size(game));
        Symmetry::new(actions, entries)
    };
    let is_square = grid.columns() == grid.rows();
    (0..if is_square { 8 } else { 4 }).map(symmetry).collect()
}

fn image(grid: Grid, kind: u8, cell: usize) -> usize {
    let (mut column, mut row) = grid.place(cell);
    if kind & 1 != 0 {
        column = grid.columns() - 1 - column;
    }
    if kind & 2 != 0 {
        row = grid.rows() - 1 - row;
    }
    if kind & 4 != 0 {
        (column, row) = (row, column);
    }
    grid.cell(column, row).expect("a symmetry keeps the board")
}
