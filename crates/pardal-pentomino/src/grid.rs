//! The board's size and the names of its cells.

use std::fmt;
use std::str::FromStr;

/// A rectangle of 1 to 64 cells, written `7x6` (columns × rows).
///
/// Cells are numbered up each column in turn, which is the order of the notation:
///
/// ```text
/// 3 | 2 5 8
/// 2 | 1 4 7
/// 1 | 0 3 6
///     a b c
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    columns: u8,
    rows: u8,
}

impl Grid {
    /// The 8×8 board.
    pub const STANDARD: Grid = Grid {
        columns: 8,
        rows: 8,
    };

    /// A grid of this size, if it has from 1 to 64 cells.
    pub fn new(columns: usize, rows: usize) -> Option<Grid> {
        (1..=64)
            .contains(&columns.checked_mul(rows)?)
            .then_some(Grid {
                columns: columns as u8,
                rows: rows as u8,
            })
    }

    /// The width.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The height.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of the cell in this column and row, each from 0, if it is on the board.
    pub fn cell(self, column: usize, row: usize) -> Option<usize> {
        (column < self.columns() && row < self.rows()).then(|| column * self.rows() + row)
    }

    /// The column and row of a cell, each from 0.
    pub const fn place(self, cell: usize) -> (usize, usize) {
        (cell / self.rows(), cell % self.rows())
    }

    /// A cell's name, such as `c4`.
    pub fn cell_name(self, cell: usize) -> String {
        let (column, row) = self.place(cell);
        format!("{}{}", column_name(column), row + 1)
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.columns() * self.rows()
    }
}

/// `a` to `z`, then `aa`, `ab` and so on, as in a spreadsheet.
pub(crate) fn column_name(column: usize) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    (column / 26)
        .checked_sub(1)
        .map(letter)
        .into_iter()
        .chain([letter(column % 26)])
        .collect()
}

/// The column with this name, which is ASCII letters in either case.
pub(crate) fn column_number(name: &str) -> Option<usize> {
    let number = name.bytes().try_fold(0usize, |number, letter| {
        number
            .checked_mul(26)?
            .checked_add(usize::from(letter.to_ascii_lowercase() - b'a') + 1)
    });
    number?.checked_sub(1)
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl FromStr for Grid {
    type Err = String;

    fn from_str(text: &str) -> Result<Grid, String> {
        let number = |part: &str| part.trim().parse().ok();
        text.split_once(['x', 'X', '×'])
            .and_then(|(columns, rows)| Grid::new(number(columns)?, number(rows)?))
            .ok_or_else(|| {
                "`board` must be columns x rows, such as 7x6, with 1 to 64 cells".to_owned()
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_on_past_z() {
        assert_eq!([0, 25, 26, 63].map(column_name), ["a", "z", "aa", "bl"]);
        assert!((0..64).all(|column| column_number(&column_name(column)) == Some(column)));
    }

    #[test]
    fn sizes_are_bounded() {
        assert_eq!("7 × 6".parse(), Ok(Grid::new(7, 6).unwrap()));
        for text in ["9x8", "0x5", "8", "x", "4294967296x4294967296"] {
            assert!(text.parse::<Grid>().is_err(), "{text}");
        }
    }
}
