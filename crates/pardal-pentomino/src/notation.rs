//! Reads moves, and says why one is illegal.

use pardal_core::Game;

use crate::grid::column_number;
use crate::{Grid, Move, Pentomino, Piece, Pieces, Placement, Position};

const FORM: &str = "a placement is a piece and its five cells, as in N:c4d4d5e5f5, or the cells \
                    between commas, as in c4,d4,d5,e5,f5";

/// A word that names a single cell begins a placement with commas.
pub(crate) fn parts_of_move(first: &str) -> usize {
    let numbers = first.split(|letter: char| !letter.is_ascii_digit());
    match numbers.filter(|number| !number.is_empty()).count() {
        1 => 5,
        _ => 1,
    }
}

pub(crate) fn parse_move(
    game: &Pentomino,
    position: &Position,
    text: &str,
) -> Result<Move, String> {
    if game.is_picking(position) {
        return parse_pick(position.pool, text);
    }
    let chosen = parse_placement(game, text)?;
    let Placement { cells, piece } = game.placements()[chosen.index()];
    if game.is_legal(position, chosen) {
        return Ok(chosen);
    }
    let seat = game.turn(position);
    let playable = game.playable(position, seat);
    let mut placed = position
        .placed()
        .iter()
        .map(|placed| game.placements()[placed.index()]);
    Err(if playable.contains(piece) {
        let cell = (cells & position.occupied).trailing_zeros() as usize;
        format!("{} is already covered", game.grid().cell_name(cell))
    } else if placed.any(|placement| placement.piece == piece) {
        format!("{piece} is already on the board")
    } else {
        format!(
            "{} does not hold {piece}, only {playable}",
            game.variant().seat_name(seat)
        )
    })
}

/// Reads a placement, whether or not it is legal.
pub(crate) fn parse_placement(game: &Pentomino, text: &str) -> Result<Move, String> {
    let (named, cells) = match text.split_once(':') {
        Some((letter, cells)) => {
            let unknown = || format!("the pieces are {}", Pieces::ALL);
            (Some(parse_piece(letter).ok_or_else(unknown)?), cells)
        }
        None if text.contains(',') => (None, text),
        None => return Err(FORM.to_owned()),
    };
    let cells = parse_cells(game.grid(), cells)?;
    let chosen = game.placement_on(cells).ok_or_else(|| match named {
        Some(named) => format!("those cells do not have the shape of {named}"),
        None => "those cells do not have the shape of any piece".to_owned(),
    })?;
    let piece = game.placements()[chosen.index()].piece;
    if let Some(named) = named.filter(|&named| named != piece) {
        return Err(format!(
            "those cells have the shape of {piece}, not {named}"
        ));
    }
    Ok(chosen)
}

fn parse_pick(pool: Pieces, text: &str) -> Result<Move, String> {
    match parse_piece(text) {
        Some(piece) if pool.contains(piece) => Ok(Move::pick(piece)),
        Some(piece) => Err(format!("{piece} is already picked; left to pick: {pool}")),
        None => Err(format!("it is time to pick a piece by its letter: {pool}")),
    }
}

pub(crate) fn parse_piece(text: &str) -> Option<Piece> {
    Piece::from_letter(text.parse().ok()?)
}

fn parse_cells(grid: Grid, mut text: &str) -> Result<u64, String> {
    let mut cells = 0u64;
    while !text.is_empty() {
        let after_letters = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let rest = after_letters.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let name = &text[..text.len() - rest.len()];
        let (letters, digits) = name.split_at(text.len() - after_letters.len());
        if !(1..=2).contains(&letters.len()) || !(1..=2).contains(&digits.len()) {
            return Err(FORM.to_owned());
        }
        let row = digits
            .parse::<usize>()
            .ok()
            .and_then(|row| row.checked_sub(1));
        let Some(cell) = column_number(letters)
            .zip(row)
            .and_then(|(column, row)| grid.cell(column, row))
        else {
            return Err(format!("{name} is not on the {grid} board"));
        };
        if cells >> cell & 1 == 1 {
            return Err(format!("{name} is named twice"));
        }
        cells |= 1 << cell;
        text = rest.strip_prefix(',').map_or(rest, str::trim_start);
    }
    match cells.count_ones() {
        5 => Ok(cells),
        count => Err(format!("a piece covers 5 cells, not {count}")),
    }
}
