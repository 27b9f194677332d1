//! Every public item of `pardal-pentomino` 0.1.0.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use pardal_core::{Game, Manual, Mark, Options, Seat, SpecError};
use pardal_pentomino::{Grid, Move, Pentomino, Piece, Pieces, Placement, Position, Variant};

use super::AutoTraits;

fn grid() {
    implements!(Grid: Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromStr<Err = String>, AutoTraits);
    const _: Grid = Grid::STANDARD;
    let _: fn(usize, usize) -> Option<Grid> = Grid::new;
    let _: fn(Grid, usize, usize) -> Option<usize> = Grid::cell;
    let _: fn(Grid, usize) -> String = Grid::cell_name;
    const fn columns(this: Grid) -> usize {
        Grid::columns(this)
    }
    const fn rows(this: Grid) -> usize {
        Grid::rows(this)
    }
    const fn place(this: Grid, cell: usize) -> (usize, usize) {
        Grid::place(this, cell)
    }
    const fn cells(this: Grid) -> usize {
        Grid::cells(this)
    }
}

fn piece() {
    implements!(Piece: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, AutoTraits);
    const _: () = assert!(Piece::F as u8 == 0);
    const _: () = assert!(Piece::I as u8 == 1);
    const _: () = assert!(Piece::L as u8 == 2);
    const _: () = assert!(Piece::N as u8 == 3);
    const _: () = assert!(Piece::P as u8 == 4);
    const _: () = assert!(Piece::T as u8 == 5);
    const _: () = assert!(Piece::U as u8 == 6);
    const _: () = assert!(Piece::V as u8 == 7);
    const _: () = assert!(Piece::W as u8 == 8);
    const _: () = assert!(Piece::X as u8 == 9);
    const _: () = assert!(Piece::Y as u8 == 10);
    const _: () = assert!(Piece::Z as u8 == 11);
    fn exhaustive(this: Piece) {
        match this {
            Piece::F
            | Piece::I
            | Piece::L
            | Piece::N
            | Piece::P
            | Piece::T
            | Piece::U
            | Piece::V
            | Piece::W
            | Piece::X
            | Piece::Y
            | Piece::Z => {}
        }
    }
    const _: [Piece; 12] = Piece::ALL;
    let _: fn(char) -> Option<Piece> = Piece::from_letter;
    let _: fn(Piece) -> Vec<[(usize, usize); 5]> = Piece::shapes;
    const fn index(this: Piece) -> usize {
        Piece::index(this)
    }
    const fn letter(this: Piece) -> char {
        Piece::letter(this)
    }
    const fn mark(this: Piece) -> Mark {
        Piece::mark(this)
    }
}

fn pieces() {
    implements!(Pieces: Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, AutoTraits);
    const _: Pieces = Pieces::ALL;
    const fn bits(this: Pieces) -> u16 {
        Pieces::bits(this)
    }
    const fn contains(this: Pieces, piece: Piece) -> bool {
        Pieces::contains(this, piece)
    }
    const fn len(this: Pieces) -> usize {
        Pieces::len(this)
    }
    const fn is_empty(this: Pieces) -> bool {
        Pieces::is_empty(this)
    }
    fn iter(this: Pieces) -> impl Iterator<Item = Piece> {
        Pieces::iter(this)
    }
}

fn chosen_move() {
    implements!(Move: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
    const fn pick(piece: Piece) -> Move {
        Move::pick(piece)
    }
    const fn place(index: usize) -> Move {
        Move::place(index)
    }
    const fn picked(this: Move) -> Option<Piece> {
        Move::picked(this)
    }
    const fn placed(this: Move) -> Option<usize> {
        Move::placed(this)
    }
}

fn position() {
    implements!(Position: Clone, Copy, Debug, AutoTraits);
    let _: fn(&Position) -> &[Move] = Position::placed;
    const fn occupied(this: &Position) -> u64 {
        Position::occupied(this)
    }
    const fn pool(this: &Position) -> Pieces {
        Position::pool(this)
    }
    const fn hand(this: &Position, seat: Seat) -> Pieces {
        Position::hand(this, seat)
    }
    const fn ply(this: &Position) -> usize {
        Position::ply(this)
    }
}

fn pentomino() {
    implements!(Pentomino: Clone, Game<Position = Position, Move = Move>, Debug, AutoTraits);
    let _: fn(Variant, Grid) -> Pentomino = Pentomino::new;
    let _: fn(&Pentomino) -> Variant = Pentomino::variant;
    let _: fn(&Pentomino) -> Grid = Pentomino::grid;
    let _: fn(&Pentomino) -> &[Placement] = Pentomino::placements;
    let _: fn(&Pentomino, u64) -> Option<Move> = Pentomino::placement_on;
    let _: fn(&Pentomino, &Position) -> bool = Pentomino::is_picking;
    let _: fn(&Pentomino, &Position, Seat) -> Pieces = Pentomino::playable;
}

fn placement() {
    implements!(Placement: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
    fn fields(this: Placement) {
        let _: u64 = this.cells;
        let _: Piece = this.piece;
    }
    fn cell_numbers(this: Placement) -> impl Iterator<Item = usize> {
        Placement::cell_numbers(this)
    }
}

fn variant() {
    implements!(Variant: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
    let _: Variant = Variant::Shared;
    let _: Variant = Variant::Draft;
    let _: Variant = Variant::Handicap;
    let _ = |shared_hands: bool| Variant::Teams { shared_hands };
    const _: &[Variant] = Variant::ALL;
    let _: fn(Variant, &mut Options<'_>) -> Result<Pentomino, SpecError> = Variant::configure;
    const fn manual(this: Variant) -> Manual {
        Variant::manual(this)
    }
    const fn has_picks(this: Variant) -> bool {
        Variant::has_picks(this)
    }
    const fn seats(this: Variant) -> usize {
        Variant::seats(this)
    }
    const fn seat(this: Variant, ply: usize) -> Seat {
        Variant::seat(this, ply)
    }
}
