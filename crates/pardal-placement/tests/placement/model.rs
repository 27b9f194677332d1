//! Random rules, which are written as a file and played square by square with none of the engine's code.

use std::collections::{BTreeMap, BTreeSet};

use pardal_core::Rng;

type Square = (i32, i32);

const SHAPES: [&str; 9] = [
    "#",
    "##",
    "#/#",
    "###",
    "##/#.",
    "##/##",
    "###/#..",
    "##./.##",
    ".#./###/#..",
];

pub struct Model {
    board: String,
    /// By their places among the shapes.
    hands: [Vec<usize>; 2],
    is_shared: bool,
    copies: Option<usize>,
    turning: &'static str,
    touch: &'static str,
    win: &'static str,
    starts: [Option<Square>; 2],
}

/// The side and the piece of each move so far, and who covers each square.
#[derive(Default)]
pub struct State {
    laid: Vec<(usize, usize)>,
    owners: BTreeMap<Square, usize>,
}

fn squares(drawing: &str) -> BTreeSet<Square> {
    let rows = drawing.rsplit('/').zip(0..);
    let marks = rows.flat_map(|(marks, row)| {
        marks
            .chars()
            .zip(0..)
            .map(move |(mark, column)| (mark, (column, row)))
    });
    marks
        .filter(|&(mark, _)| mark == '#')
        .map(|(_, square)| square)
        .collect()
}

fn name((column, row): Square) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

impl Model {
    /// On a board of at most so many columns and rows, with this share of holes. The rules may be invalid.
    pub fn random(rng: &mut Rng, [columns, rows]: [usize; 2], holes: f64) -> Model {
        let mut one_of = |count| rng.below(count);
        let (kind, copies) = (
            one_of(4),
            [Some(1), Some(1), Some(2), None, None][one_of(5)],
        );
        let (turning, touch) = (
            ["flip", "turn", "none"][one_of(3)],
            ["any", "any", "corner"][one_of(3)],
        );
        let win = ["last-move", "last-move", "misere", "most-cells"][one_of(4)];
        let mut hands =
            [(); 2].map(|()| Vec::from_iter((0..SHAPES.len()).filter(|_| rng.below(3) == 0)));
        if kind < 3 {
            hands[1] = hands[0].clone();
        }
        let [columns, rows] = [columns, rows].map(|most| most - rng.below(2));
        let mut row = |_| {
            String::from_iter((0..columns).map(|_| if rng.fraction() < holes { '.' } else { '#' }))
        };
        let board = Vec::from_iter((0..rows).map(&mut row)).join("/");
        let starts = [(); 2].map(|()| {
            (rng.below(5) == 0).then(|| (rng.below(columns) as i32, rng.below(rows) as i32))
        });
        Model {
            board,
            hands,
            is_shared: kind < 2,
            copies,
            turning,
            touch,
            win,
            starts,
        }
    }

    pub fn file(&self) -> String {
        let Model {
            board,
            turning,
            touch,
            win,
            ..
        } = self;
        let list = |side: usize| {
            format!(
                "pieces = '{}'\n",
                Vec::from_iter(self.hands[side].iter().map(|piece| format!("S{piece}"))).join(" ")
            )
        };
        let (hands, copies) = (
            if self.is_shared { "shared" } else { "own" },
            self.copies
                .map_or("'unlimited'".to_owned(), |count| count.to_string()),
        );
        let mut text = format!(
            "kind = 'placement'\nboard = '{board}'\nhands = '{hands}'\ncopies = {copies}\nturning = '{turning}'\ntouch = '{touch}'\nwin = '{win}'\n{}",
            list(0)
        );
        for (side, key) in ["first", "second"].into_iter().enumerate() {
            text += &format!("[{key}]\n");
            text.extend(self.starts[side].map(|start| format!("start = '{}'\n", name(start))));
            text.extend((self.hands[side] != self.hands[0]).then(|| list(side)));
        }
        text + "[shapes]\n"
            + &String::from_iter(
                SHAPES
                    .iter()
                    .enumerate()
                    .map(|(piece, rows)| format!("S{piece} = '{rows}'\n")),
            )
    }

    /// The text of each move of `side`, with its piece and its squares.
    pub fn moves(&self, state: &State, side: usize) -> BTreeMap<String, (usize, BTreeSet<Square>)> {
        let (board, mut moves) = (squares(&self.board), BTreeMap::new());
        let turns = match self.turning {
            "flip" => 8,
            "turn" => 4,
            _ => 1,
        };
        for &piece in &self.hands[side] {
            let used = state
                .laid
                .iter()
                .filter(|&&(by, own)| own == piece && (self.is_shared || by == side));
            if Some(used.count()) == self.copies {
                continue;
            }
            for turn in 0..turns {
                let turned = |(x, y): Square| {
                    [
                        (x, y),
                        (-y, x),
                        (-x, -y),
                        (y, -x),
                        (-x, y),
                        (x, -y),
                        (y, x),
                        (-y, -x),
                    ][turn]
                };
                let pose = Vec::from_iter(squares(SHAPES[piece]).into_iter().map(turned));
                for (left, bottom) in &board {
                    let cells = BTreeSet::from_iter(
                        pose.iter()
                            .map(|(x, y)| (left + x - pose[0].0, bottom + y - pose[0].1)),
                    );
                    if cells.is_subset(&board) && self.allows(state, side, &cells) {
                        moves.insert(
                            format!(
                                "S{piece}:{}",
                                String::from_iter(cells.iter().copied().map(name))
                            ),
                            (piece, cells),
                        );
                    }
                }
            }
        }
        moves
    }

    fn allows(&self, state: &State, side: usize, cells: &BTreeSet<Square>) -> bool {
        let touches = |steps: [Square; 4]| {
            cells.iter().any(|(x, y)| {
                steps
                    .iter()
                    .any(|(right, up)| state.owners.get(&(x + right, y + up)) == Some(&side))
            })
        };
        cells.iter().all(|cell| !state.owners.contains_key(cell))
            && match state.laid.iter().any(|&(by, _)| by == side) {
                false => self.starts[side].is_none_or(|start| cells.contains(&start)),
                true => {
                    self.touch == "any"
                        || (touches([(1, 1), (1, -1), (-1, 1), (-1, -1)])
                            && !touches([(0, 1), (0, -1), (1, 0), (-1, 0)]))
                }
            }
    }

    /// The side on turn, or else what `first` has got.
    pub fn turn(&self, state: &State) -> Result<usize, i32> {
        let next = state.laid.last().map_or(0, |&(by, _)| 1 - by);
        let (can_move, sign) = (
            |side| !self.moves(state, side).is_empty(),
            |side: usize| [1, -1][side],
        );
        match self.win {
            _ if can_move(next) => Ok(next),
            "last-move" => Err(-sign(next)),
            "misere" => Err(sign(next)),
            _ if can_move(1 - next) => Ok(1 - next),
            _ => Err(state
                .owners
                .values()
                .copied()
                .map(sign)
                .sum::<i32>()
                .signum()),
        }
    }
}

impl State {
    pub fn lay(&mut self, side: usize, (piece, cells): &(usize, BTreeSet<Square>)) {
        self.laid.push((side, *piece));
        self.owners.extend(cells.iter().map(|&cell| (cell, side)));
    }
}
