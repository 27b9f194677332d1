//! The pieces and their shapes.

use std::fmt;

use pardal_core::Mark;

/// One of the twelve pentominoes, named for the letter that it resembles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each variant is its letter")]
pub enum Piece {
    F,
    I,
    L,
    N,
    P,
    T,
    U,
    V,
    W,
    X,
    Y,
    Z,
}

/// Each piece's letter, one of its shapes row by row, and its colour.
const PIECES: [(char, &[&str], [u8; 3]); 12] = [
    ('F', &[" ##", "## ", " # "], [255, 175, 95]),
    ('I', &["#####"], [135, 215, 255]),
    ('L', &["#   ", "####"], [135, 215, 135]),
    ('N', &["##  ", " ###"], [255, 135, 135]),
    ('P', &["## ", "###"], [215, 175, 255]),
    ('T', &["###", " # ", " # "], [255, 255, 135]),
    ('U', &["# #", "###"], [95, 215, 215]),
    ('V', &["###", "#  ", "#  "], [255, 175, 215]),
    ('W', &["## ", " ##", "  #"], [175, 215, 0]),
    ('X', &[" # ", "###", " # "], [215, 175, 135]),
    ('Y', &[" #  ", "####"], [135, 175, 255]),
    ('Z', &["## ", " # ", " ##"], [215, 215, 215]),
];

impl Piece {
    /// The pieces in alphabetical order.
    pub const ALL: [Piece; 12] = {
        use Piece::{F, I, L, N, P, T, U, V, W, X, Y, Z};
        [F, I, L, N, P, T, U, V, W, X, Y, Z]
    };

    /// The piece's place in [`Piece::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The piece's capital letter.
    pub const fn letter(self) -> char {
        PIECES[self.index()].0
    }

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Piece> {
        let letter = letter.to_ascii_uppercase();
        Piece::ALL
            .into_iter()
            .find(|piece| piece.letter() == letter)
    }

    /// How pictures show the piece.
    pub const fn mark(self) -> Mark {
        Mark::new(self.letter(), PIECES[self.index()].2)
    }

    /// The first of its [`shapes`](Piece::shapes) that has the fewest rows.
    pub fn flattest(self) -> [(usize, usize); 5] {
        let shapes = self.shapes().into_iter();
        let flattest = shapes.min_by_key(|shape| shape.iter().map(|cell| cell.1).max());
        flattest.expect("a piece has a shape")
    }

    /// The piece's distinct shapes under turns and flips. Each is five sorted (column, row) pairs
    /// whose least column and least row are 0.
    pub fn shapes(self) -> Vec<[(usize, usize); 5]> {
        let rows = PIECES[self.index()].1.iter().enumerate();
        let cells: Vec<_> = rows
            .flat_map(|(row, text)| {
                text.match_indices('#')
                    .map(move |(column, _)| (column, row))
            })
            .collect();
        let mut shape: [_; 5] = std::array::from_fn(|index| cells[index]);
        let mut shapes = Vec::new();
        // Two reflections make a quarter turn, so alternating them visits all eight symmetries.
        for step in 0..8 {
            let right = shape.iter().map(|cell| cell.0).max().unwrap_or(0);
            shape = shape.map(|(x, y)| {
                if step % 2 == 0 {
                    (y, x)
                } else {
                    (right - x, y)
                }
            });
            shape.sort_unstable();
            shapes.push(shape);
        }
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A set of pieces. It displays as their letters, separated by spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pieces(pub(crate) u16);

impl Pieces {
    /// All twelve.
    pub const ALL: Pieces = Pieces(0xfff);

    /// The set as a number, with a piece's bit at its [`index`](Piece::index).
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether `piece` is in the set.
    #[inline]
    pub const fn contains(self, piece: Piece) -> bool {
        self.0 >> piece.index() & 1 == 1
    }

    /// The number of pieces.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The pieces in alphabetical order.
    pub fn iter(self) -> impl Iterator<Item = Piece> {
        Piece::ALL
            .into_iter()
            .filter(move |&piece| self.contains(piece))
    }

    #[inline]
    pub(crate) const fn insert(&mut self, piece: Piece) {
        self.0 |= 1 << piece.index();
    }

    #[inline]
    pub(crate) const fn remove(&mut self, piece: Piece) {
        self.0 &= !(1 << piece.index());
    }
}

impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: Vec<String> = self.iter().map(|piece| piece.to_string()).collect();
        f.pad(&if letters.is_empty() {
            "none".to_owned()
        } else {
            letters.join(" ")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_have_63_different_shapes() {
        let counts = Piece::ALL.map(|piece| piece.shapes().len());
        assert_eq!(counts, [8, 2, 8, 8, 8, 4, 4, 4, 4, 1, 8, 4]);
        let all: std::collections::HashSet<_> =
            Piece::ALL.into_iter().flat_map(Piece::shapes).collect();
        assert_eq!(all.len(), 63);
    }
}
