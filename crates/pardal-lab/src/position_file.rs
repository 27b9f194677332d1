//! Reads a file of positions.

use std::path::Path;

use pardal_core::{Board, Error, GameHandle, Result, has_no_moves};
use pardal_files::{CsvFile, Place, read_text};

const MAX_POSITIONS: usize = 1_000_000;

/// The file has a list of moves on each line, or is a table with the column `moves`, or else `setup`.
pub(crate) fn read(path: &Path, game: &GameHandle) -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    let mut add = |board: Board| {
        boards.push(board);
        match boards.len() > MAX_POSITIONS {
            true => Err(Error::input(format!(
                "{} has more than the limit of {MAX_POSITIONS} positions",
                path.display()
            ))),
            false => Ok(()),
        }
    };
    let text = read_text(path)?;
    let header = text
        .lines()
        .find(|line| !has_no_moves(line))
        .unwrap_or_default();
    let has = |[name]: &&[&str; 1]| {
        header
            .split([',', ';', '\t', '|'])
            .any(|cell| cell.trim_matches([' ', '"']).eq_ignore_ascii_case(name))
    };
    if let Some(columns) = [&["moves"], &["setup"]]
        .into_iter()
        .find(has)
        .filter(|_| !header.contains(['#', '{']))
    {
        let mut table = CsvFile::open(path, columns, 1)?;
        while table.advance()? {
            add(game
                .position(table.text(0))
                .map_err(|illegal| table.error(illegal))?)?;
        }
    } else {
        for (moves, place) in Place::lines(path.display(), &text) {
            let board = game
                .position(moves)
                .map_err(|illegal| place.blame(illegal.into()))?;
            (!board.is_blank()).then(|| add(board)).transpose()?;
        }
    }
    match boards.is_empty() {
        true => Err(Error::input(format!(
            "{} holds no position",
            path.display()
        ))),
        false => Ok(boards),
    }
}
