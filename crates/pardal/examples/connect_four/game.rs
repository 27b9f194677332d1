//! Connect Four, with only the required methods of [`Game`] and the names of its sides.

use pardal::pardal_core::{
    Cell, Ending, Game, Manual, Mark, OptionManual, Options, Outcome, Picture, Seat, Side,
    SpecError, Style,
};

pub const MANUAL: Manual = Manual::new(
    "connect-four",
    "Drop discs into columns; four in a line win",
    &[
        OptionManual::new("columns", "7", "the board's width, 4 to 9"),
        OptionManual::later("rows", "6", "its height, 4 to 6"),
    ],
);

/// A column takes seven bits, from the bottom up. The seventh stays empty, so no line wraps around.
const STRIDE: usize = 7;

/// From a cell to the next one up, across, and on each diagonal.
const DIRECTIONS: [usize; 4] = [1, STRIDE, STRIDE - 1, STRIDE + 1];

const DISCS: [Mark; 2] = [
    Mark::new('R', [255, 135, 135]),
    Mark::new('Y', [255, 255, 135]),
];

pub struct ConnectFour {
    pub columns: usize,
    pub rows: usize,
}

/// The discs of `first` and of `second`.
pub type Discs = [u64; 2];

impl ConnectFour {
    pub fn configure(options: &mut Options<'_>) -> Result<ConnectFour, SpecError> {
        Ok(ConnectFour {
            columns: options.integer("columns", 4..=9)? as usize,
            rows: options.integer("rows", 4..=6)? as usize,
        })
    }
}

/// How many lines of `length` the discs make.
fn lines(discs: u64, length: usize) -> i32 {
    let starts =
        |direction| (0..length).fold(discs, |starts, step| starts & discs >> (step * direction));
    DIRECTIONS
        .into_iter()
        .map(|direction| starts(direction).count_ones() as i32)
        .sum()
}

fn height(discs: &Discs, column: usize) -> usize {
    ((discs[0] | discs[1]) >> (column * STRIDE)).trailing_ones() as usize
}

impl Game for ConnectFour {
    type Position = Discs;
    /// The column, from 0.
    type Move = usize;

    fn start(&self) -> Discs {
        [0, 0]
    }

    fn turn(&self, discs: &Discs) -> Seat {
        Seat::new((discs[0] | discs[1]).count_ones() as usize % 2)
    }

    fn outcome(&self, discs: &Discs) -> Option<Outcome> {
        let just_moved = self.turn(discs).side().other();
        if lines(discs[just_moved.index()], 4) > 0 {
            return Some(Outcome::win(just_moved, Ending::new("four-in-line")));
        }
        let is_full = (0..self.columns).all(|column| height(discs, column) == self.rows);
        is_full.then_some(Outcome::draw(Ending::new("board-full")))
    }

    fn moves(&self, discs: &Discs, moves: &mut Vec<usize>) {
        if self.outcome(discs).is_none() {
            moves.extend((0..self.columns).filter(|&column| height(discs, column) < self.rows));
        }
    }

    fn play(&self, discs: &mut Discs, column: usize) {
        discs[self.turn(discs).index()] |= 1 << (column * STRIDE + height(discs, column));
    }

    fn key(&self, discs: &Discs, _horizon: u32) -> u128 {
        u128::from(discs[0]) << 64 | u128::from(discs[1])
    }

    fn evaluate(&self, discs: &Discs, _evaluation: usize) -> i32 {
        let side = self.turn(discs).side();
        let promise =
            |side: Side| lines(discs[side.index()], 2) + 4 * lines(discs[side.index()], 3);
        promise(side) - promise(side.other())
    }

    fn write_move(&self, column: usize, text: &mut String) {
        text.push(char::from(b'a' + column as u8));
    }

    fn picture(&self, discs: &Discs) -> Picture {
        let letter = |column| char::from(b'a' + column as u8);
        let cells = (0..self.columns).flat_map(|column| {
            (0..self.rows).map(move |row| {
                let owner = discs
                    .iter()
                    .position(|discs| discs >> (column * STRIDE + row) & 1 == 1);
                Cell::new(
                    format!("{}{}", letter(column), row + 1),
                    column,
                    self.rows - 1 - row,
                    owner.map(|owner| DISCS[owner]),
                )
            })
        });
        let mut picture = Picture::new(Style::Points, cells.collect());
        picture.column_labels = (0..self.columns)
            .map(|column| letter(column).into())
            .collect();
        picture
    }

    fn roles(&self) -> [&'static str; 2] {
        ["red", "yellow"]
    }
}
