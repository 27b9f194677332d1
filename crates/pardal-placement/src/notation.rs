//! Writes and reads moves, and says why one is illegal.

use std::fmt::Write;

use pardal_core::Side;
use pardal_core::cpu::members;

use crate::rules::{cell_name, named_cell};
use crate::table::Table;
use crate::{Cells, Move, Position, Rules};

const FORM: &str =
    "a move is a piece and its cells, as in V3:a1a2b1, or the cells between commas, as in a1,a2,b1";

pub(crate) fn write(table: &Table, chosen: Move, text: &mut String) {
    let own = table.of(chosen);
    *text += &table.rules.pieces[usize::from(own.piece)].name;
    text.push(':');
    for [column, row] in own.cells.iter().map(|cell| table.grid.squares[cell]) {
        let _ = write!(text, "{}{}", char::from(b'a' + column as u8), row + 1);
    }
}

/// How many words between commas a move may have that begins with `first`.
pub(crate) fn parts(rules: &Rules, first: &str) -> usize {
    let (name, cell) = first.split_once(':').unwrap_or(("", first));
    let pieces = rules
        .pieces
        .iter()
        .filter(|piece| name.is_empty() || piece.name.eq_ignore_ascii_case(name));
    named_cell(cell)
        .and(pieces.map(|piece| piece.size()).max())
        .unwrap_or(1)
}

/// Reads a placement of a piece that `side` began with, whether or not it is legal.
pub(crate) fn parse_placement(table: &Table, side: Side, text: &str) -> Result<Move, String> {
    let rules = &table.rules;
    let (name, cells) = text
        .split_once(':')
        .map_or((None, text), |(name, cells)| (Some(name), cells));
    let (own, role) = (rules.hands[side.index()], rules.roles[side.index()]);
    let pieces = Vec::from_iter(members(own).filter(|&piece| {
        name.is_none_or(|name| rules.pieces[piece].name.eq_ignore_ascii_case(name))
    }));
    if pieces.is_empty() {
        return Err(format!(
            "the pieces of {role} are {}",
            crate::picture::names(rules, own)
        ));
    }
    let cells = parse_cells(table, cells)?;
    pieces
        .iter()
        .find_map(|&piece| table.find(piece, cells))
        .ok_or_else(|| {
            let what = name.map_or(format!("any piece of {role}"), str::to_uppercase);
            format!("those cells do not have the shape of {what}, in any way that it may lie")
        })
}

pub(crate) fn parse(table: &Table, position: &Position, text: &str) -> Result<Move, String> {
    let (rules, state, side) = (&table.rules, &position.state, position.state.turn);
    let (chosen, role) = (
        parse_placement(table, side, text)?,
        rules.roles[side.index()],
    );
    let (cells, piece) = (table.of(chosen).cells, usize::from(table.of(chosen).piece));
    let name = |cells: Cells| {
        cells
            .iter()
            .next()
            .map(|cell| cell_name(table.grid.squares[cell]))
    };
    let covered = position
        .pieces(table)
        .fold(Cells::NONE, |all, (_, laid)| all | table.of(laid).cells);
    let seeds = state.seeds[side.index()];
    Err(
        match (
            name(cells & covered),
            name(cells & !state.open[side.index()]),
        ) {
            _ if state.scanner(table, side).admits(chosen) => return Ok(chosen),
            _ if position.hand(side) >> piece & 1 == 0 => {
                format!("{role} has no {} left", rules.pieces[piece].name)
            }
            (Some(cell), _) => format!("{cell} is already covered"),
            (_, Some(cell)) => format!("{cell} lies along an edge of a piece of {role}"),
            _ if state.covered[side.index()] == 0 => format!(
                "the first piece of {role} must cover {}",
                name(seeds).unwrap_or_default()
            ),
            _ => format!("it touches no piece of {role} at a corner"),
        },
    )
}

fn parse_cells(table: &Table, mut text: &str) -> Result<Cells, String> {
    let mut cells = Cells::NONE;
    while !text.is_empty() {
        let rest = text
            .get(1..)
            .ok_or(FORM)?
            .trim_start_matches(|digit: char| digit.is_ascii_digit());
        let name = &text[..text.len() - rest.len()];
        let place = table.rules.board.find(named_cell(name).ok_or(FORM)?);
        let cell =
            table.grid.numbers[place.ok_or_else(|| format!("{name} is not on the board"))?];
        if cells.has(cell) {
            return Err(format!("{name} is named twice"));
        }
        cells = cells | Cells::from_iter([cell]);
        text = rest.strip_prefix(',').map_or(rest, str::trim_start);
    }
    Ok(cells)
}
