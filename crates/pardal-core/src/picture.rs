//! A board as plain shapes, so that text, charts and pages can draw any game.

/// How the cells of a picture are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Each cell is a square, which a mark fills. Neighbours with equal marks are one piece.
    Squares,
    /// Each cell is a point joined to others by lines, and a mark is a disc on it.
    Points,
}

/// What stands on a cell. The letter tells its kind, so colour is never needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mark {
    /// The piece's letter.
    pub letter: char,
    /// A light colour as red, green and blue, on which a black letter is legible.
    pub colour: [u8; 3],
    /// What tells its piece from others that look the same.
    pub copy: u8,
}

impl Mark {
    /// A mark with this letter and colour.
    pub const fn new(letter: char, colour: [u8; 3]) -> Mark {
        Mark {
            letter,
            colour,
            copy: 0,
        }
    }

    /// The same for another piece that looks alike.
    #[must_use]
    pub const fn of_copy(self, copy: u8) -> Mark {
        Mark { copy, ..self }
    }
}

/// A square or point of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its name in the game's notation.
    pub name: String,
    /// Its place on the picture's grid, from 0 at the left.
    pub column: usize,
    /// Its place on the picture's grid, from 0 at the top.
    pub row: usize,
    /// What stands on it.
    pub mark: Option<Mark>,
    /// How far a point lies to the right of its place on the grid, and below it, in hundredths of
    /// a step: at most half a step.
    pub offset: [i8; 2],
}

impl Cell {
    /// A cell with these parts.
    pub fn new(name: impl Into<String>, column: usize, row: usize, mark: Option<Mark>) -> Cell {
        Cell {
            name: name.into(),
            column,
            row,
            mark,
            offset: [0; 2],
        }
    }
}

/// A position to draw. All pictures of one game have the same cells, in the same order, and the
/// same lines and labels; only the marks and notes change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// How cells are drawn.
    pub style: Style,
    /// The cells. Places of the grid without one are not part of the board.
    pub cells: Vec<Cell>,
    /// Lines between neighbouring points, as indices into `cells`.
    pub lines: Vec<[usize; 2]>,
    /// A label below each column of the grid, from the left; any may be empty or left off.
    pub column_labels: Vec<String>,
    /// A label beside each row of the grid, from the top; any may be empty or left off.
    pub row_labels: Vec<String>,
    /// Lines of text that go with the board, such as the pieces in hand.
    pub notes: Vec<String>,
    /// Cells that a side must reach or start on, as indices into `cells`, each with the side's colour.
    pub goals: Vec<(usize, [u8; 3])>,
    /// Whether a drawing should name each cell, since no labels of rows and columns do.
    pub names_cells: bool,
}

impl Picture {
    /// A picture of these cells, with no lines, labels or notes yet.
    pub fn new(style: Style, cells: Vec<Cell>) -> Picture {
        Picture {
            style,
            cells,
            lines: Vec::new(),
            column_labels: Vec::new(),
            row_labels: Vec::new(),
            notes: Vec::new(),
            goals: Vec::new(),
            names_cells: false,
        }
    }

    /// The grid's width.
    pub fn columns(&self) -> usize {
        self.cells
            .iter()
            .map(|cell| cell.column + 1)
            .max()
            .unwrap_or(0)
    }

    /// The grid's height.
    pub fn rows(&self) -> usize {
        self.cells
            .iter()
            .map(|cell| cell.row + 1)
            .max()
            .unwrap_or(0)
    }
}
