//! Polyominoes, and their turns and flips.

use std::fmt;

use crate::MAX_CELLS;

/// A column from the left, and a row from the bottom.
pub type Square = [i32; 2];

/// Some squares, by column and then by row.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<Square>);

/// How pieces may be moved before they are laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turning {
    /// Turned and flipped.
    Flip,
    /// Turned only.
    Turn,
    /// Not at all.
    None,
}

/// One of the eight turns and flips of the plane.
#[derive(Clone, Copy, Debug)]
pub struct Turn(u8);

impl Turning {
    /// What it allows, the identity first.
    pub fn turns(self) -> impl Iterator<Item = Turn> + Clone {
        (0..[8, 4, 1][self as usize]).map(Turn)
    }
}

impl Turn {
    /// The image of a square.
    pub fn apply(self, [column, row]: Square) -> Square {
        let flipped = [if self.0 < 4 { column } else { -column }, row];
        (0..self.0 % 4).fold(flipped, |[column, row], _| [-row, column])
    }
}

impl Shape {
    /// These squares where they are.
    pub fn new(squares: impl IntoIterator<Item = Square>) -> Shape {
        let mut squares = Vec::from_iter(squares);
        squares.sort_unstable();
        Shape(squares)
    }

    /// Reads `COLUMNSxROWS`; `None` of any other text. The error is its number of cells, if they are too many.
    pub fn rectangle(text: &str) -> Option<Result<Shape, u64>> {
        let (columns, rows) = text.split_once(['x', 'X', '×'])?;
        let [columns, rows] =
            [columns, rows].map(|side| side.trim().parse::<u32>().ok().map(u64::from));
        let (count, rows) = (columns? * rows?, rows?);
        Some(match count <= MAX_CELLS as u64 {
            true => Ok(Shape::new(
                (0..count).map(|cell| [(cell / rows) as i32, (cell % rows) as i32]),
            )),
            false => Err(count),
        })
    }

    /// Reads rows of `#` and `.`, with `/` or a line break between them. Empty lines are passed over, and so
    /// are spaces that leave the marks in their columns.
    pub fn drawn(text: &str) -> Result<Shape, String> {
        let rows = Vec::from_iter(text.split(['/', '\n']).filter(|row| !row.trim().is_empty()));
        let (mut squares, mut places) = (Vec::new(), Vec::new());
        for (row, marks) in (0..).zip(rows.iter().rev()) {
            let marks = marks
                .chars()
                .enumerate()
                .filter(|(_, mark)| !mark.is_whitespace());
            for (column, (place, mark)) in (0..).zip(marks) {
                places.extend((places.len() == column as usize).then_some(place));
                if places[column as usize] != place {
                    return Err("the rows of the drawing have their spaces in different places; use `.` where there is no cell".to_owned());
                }
                match mark {
                    '#' => squares.push([column, row]),
                    '.' => {}
                    _ => {
                        return Err(format!(
                            "row {} of the drawing has {mark:?}; use `#` for a cell and `.` for none",
                            rows.len() - row as usize
                        ));
                    }
                }
            }
        }
        match squares.len() {
            1..=MAX_CELLS => Ok(Shape::new(squares)),
            count => Err(format!(
                "a drawing has from 1 to {MAX_CELLS} cells, and this one has {count}"
            )),
        }
    }

    /// Its squares.
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    /// The place of a square among those.
    pub fn find(&self, square: Square) -> Option<usize> {
        self.0.binary_search(&square).ok()
    }

    /// The columns and rows up to its last.
    pub fn extent(&self) -> [usize; 2] {
        [0, 1].map(|axis| {
            self.0
                .iter()
                .map(|square| square[axis] as usize + 1)
                .max()
                .unwrap_or(0)
        })
    }

    fn corner(&self) -> Square {
        [0, 1].map(|axis| self.0.iter().map(|square| square[axis]).min().unwrap_or(0))
    }

    /// The same, moved to touch column 0 and row 0.
    #[must_use]
    pub fn cornered(mut self) -> Shape {
        let [left, bottom] = self.corner();
        for [column, row] in &mut self.0 {
            (*column, *row) = (*column - left, *row - bottom);
        }
        self
    }

    /// Its image, cornered.
    #[must_use]
    pub fn turned(&self, turn: Turn) -> Shape {
        Shape::new(self.0.iter().map(|&square| turn.apply(square))).cornered()
    }

    /// The different ways in which it can lie, in a fixed order.
    pub fn poses(&self, turning: Turning) -> Vec<Shape> {
        let mut poses = Vec::from_iter(turning.turns().map(|turn| self.turned(turn)));
        poses.sort_unstable();
        poses.dedup();
        poses
    }

    /// Where `turn` takes each of its squares, by their places, if it maps it onto itself.
    pub fn symmetry(&self, turn: Turn) -> Option<Vec<usize>> {
        let images = Vec::from_iter(self.0.iter().map(|&square| turn.apply(square)));
        let (from, to) = (Shape::new(images.clone()).corner(), self.corner());
        images
            .iter()
            .map(|image| self.find([0, 1].map(|axis| image[axis] - from[axis] + to[axis])))
            .collect()
    }

    /// The places of the squares under `pose`, with its first square on `anchor`, if it lies within this.
    pub fn under(&self, pose: &Shape, anchor: Square) -> Option<Vec<usize>> {
        let first = pose.0[0];
        pose.0
            .iter()
            .map(|square| self.find([0, 1].map(|axis| anchor[axis] + square[axis] - first[axis])))
            .collect()
    }

    pub(crate) fn is_connected(&self) -> bool {
        let (mut reached, mut done) = (vec![self.0[0]], 0);
        while let Some(&[column, row]) = reached.get(done) {
            for next in [
                [column + 1, row],
                [column - 1, row],
                [column, row + 1],
                [column, row - 1],
            ] {
                if self.find(next).is_some() && !reached.contains(&next) {
                    reached.push(next);
                }
            }
            done += 1;
        }
        reached.len() == self.0.len()
    }
}

/// As a drawing, with `/` between its rows.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [columns, rows] = self.extent().map(|side| side as i32);
        let row = |row| {
            String::from_iter(
                (0..columns).map(|column| self.find([column, row]).map_or('.', |_| '#')),
            )
        };
        f.write_str(&Vec::from_iter((0..rows).rev().map(row)).join("/"))
    }
}
