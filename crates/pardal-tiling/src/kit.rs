//! The pieces of a puzzle.

use std::sync::{Arc, LazyLock};

use pardal_core::{Error, Result, Spec};
use pardal_placement::{MAX_CELLS, Piece, PlacementFile, Shape, Square, Turning};

use crate::Puzzle;

/// Some pieces, and how they may be laid. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kit {
    /// By name.
    pub(crate) pieces: Arc<[Piece]>,
    /// For each piece the ways in which it can lie, with rows that count downwards.
    pub(crate) poses: Arc<[Vec<Shape>]>,
    pub(crate) copies: Option<u8>,
    turning: Turning,
    pub(crate) has_spare: bool,
}

/// The twelve pentominoes.
impl Default for Kit {
    fn default() -> Kit {
        static KIT: LazyLock<Kit> =
            LazyLock::new(|| Kit::listed("pentominoes").expect("that is a set"));
        KIT.clone()
    }
}

impl Kit {
    fn new(mut pieces: Vec<Piece>, copies: Option<u8>, turning: Turning) -> Kit {
        pieces.sort_by(|one, other| one.name.cmp(&other.name));
        let poses = pieces.iter().map(|piece| {
            Shape::new(
                piece
                    .shape
                    .squares()
                    .iter()
                    .map(|&[column, row]| [column, -row]),
            )
            .poses(turning)
        });
        Kit {
            poses: poses.collect(),
            pieces: pieces.into(),
            copies,
            turning,
            has_spare: false,
        }
    }

    /// One of each of the built-in pieces that `names` lists, alone or in sets.
    pub fn listed(names: &str) -> Result<Kit> {
        let names = names.split([' ', ',', ';']).filter(|name| !name.is_empty());
        Ok(Kit::new(
            Piece::listed(names, &[], Turning::Flip).map_err(Error::input)?,
            Some(1),
            Turning::Flip,
        ))
    }

    /// The pieces of the game file at `path`, which has this text, and the cells of its board.
    pub fn of_file(text: &str, path: &str) -> Result<(Kit, Vec<Square>)> {
        let rules = PlacementFile::parse(text, path)?.rules(&Spec::parse("puzzle")?)?;
        Piece::check_distinct(&rules.pieces, rules.turning)
            .map_err(|reason| Error::input(format!("{path}: {reason}")))?;
        let cells = rules
            .board
            .squares()
            .iter()
            .map(|&[column, row]| [column, -row])
            .collect();
        Ok((Kit::new(rules.pieces, rules.copies, rules.turning), cells))
    }

    /// The same for puzzles in which all the pieces are laid, and cells may stay empty.
    pub fn with_spare(self, has_spare: bool) -> Result<Kit> {
        match (has_spare, self.copies) {
            (true, None) => Err(Error::input(
                "`spare` lays all the pieces, so their copies cannot be unlimited",
            )
            .field("spare")),
            _ => Ok(Kit { has_spare, ..self }),
        }
    }

    /// The puzzle of covering these cells, whose rows count downwards.
    pub fn on(&self, cells: Vec<Square>) -> Result<Puzzle> {
        self.check_size(cells.len())?;
        Puzzle::new(self, cells)
    }

    /// Its pieces, by name.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// How they may be turned.
    pub fn turning(&self) -> Turning {
        self.turning
    }

    /// How many cells all the pieces cover, if there is a limit to their copies.
    pub fn area(&self) -> Option<usize> {
        Some(usize::from(self.copies?) * self.pieces.iter().map(Piece::size).sum::<usize>())
    }

    /// The piece that a letter stands for, if a letter tells the piece and its copy.
    pub(crate) fn lettered(&self, letter: char) -> Option<usize> {
        self.pieces
            .iter()
            .position(|piece| piece.name.starts_with(letter.to_ascii_uppercase()))
            .filter(|_| self.has_letters())
    }

    /// Whether a letter tells each piece and its copy.
    pub fn has_letters(&self) -> bool {
        self.copies == Some(1)
            && self
                .pieces
                .windows(2)
                .all(|pair| pair[0].name[..1] != pair[1].name[..1])
    }

    /// For each number of cells, whether some choice of the pieces covers so many.
    pub(crate) fn sums(&self) -> [bool; MAX_CELLS + 1] {
        let mut sums = std::array::from_fn(|cells| cells == 0);
        for size in self.pieces.iter().map(Piece::size) {
            for _ in 0..(MAX_CELLS / size).min(self.copies.map_or(MAX_CELLS, usize::from)) {
                (size..=MAX_CELLS)
                    .rev()
                    .for_each(|cells| sums[cells] |= sums[cells - size]);
            }
        }
        sums
    }

    pub(crate) fn check_size(&self, cells: usize) -> Result<()> {
        let flaw = match self.area() {
            _ if cells == 0 || cells > MAX_CELLS => format!("it may have from 1 to {MAX_CELLS}"),
            Some(area) if self.has_spare && cells < area => {
                format!("`spare` lays all the pieces, which cover {area}")
            }
            _ if self.has_spare || self.sums()[cells] => return Ok(()),
            Some(area) if cells > area => {
                format!("the pieces cover only {area}; `spare` lets cells stay empty")
            }
            Some(area) => {
                format!("no choice of the pieces covers so many; all of them cover {area}")
            }
            None => "no choice of the pieces covers so many".to_owned(),
        };
        Err(Error::input(format!("the shape has {cells} cells, and {flaw}")).field("spare"))
    }
}
