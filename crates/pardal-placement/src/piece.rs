//! Pieces by name.

use pardal_core::{Mark, unknown};

use crate::{Shape, Turning};

pub(crate) const MAX_PIECES: usize = 64;

/// Each piece with its set.
#[rustfmt::skip]
const BUILT_IN: [(&str, &str, &str); 21] = [
    ("I1", "#", ""), ("I2", "##", ""), ("I3", "###", "trominoes"), ("V3", "##/#.", "trominoes"),
    ("I4", "####", "tetrominoes"), ("L4", "###/#..", "tetrominoes"), ("O4", "##/##", "tetrominoes"),
    ("T4", "###/.#.", "tetrominoes"), ("Z4", "##./.##", "tetrominoes"),
    ("F", ".##/##./.#.", "pentominoes"), ("I", "#####", "pentominoes"), ("L", "#.../####", "pentominoes"),
    ("N", "##../.###", "pentominoes"), ("P", "##./###", "pentominoes"), ("T", "###/.#./.#.", "pentominoes"),
    ("U", "#.#/###", "pentominoes"), ("V", "###/#../#..", "pentominoes"), ("W", "##./.##/..#", "pentominoes"),
    ("X", ".#./###/.#.", "pentominoes"), ("Y", ".#../####", "pentominoes"), ("Z", "##./.#./.##", "pentominoes"),
];
const SETS: [&str; 3] = ["trominoes", "tetrominoes", "pentominoes"];

/// A polyomino with its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Its name, in capitals.
    pub name: String,
    /// How it lies unturned.
    pub shape: Shape,
}

impl Piece {
    /// A piece of the user's own.
    pub(crate) fn drawn(name: &str, drawing: &str) -> Result<Piece, String> {
        if !name.starts_with(|first: char| first.is_ascii_alphabetic())
            || !name.bytes().all(|own| own.is_ascii_alphanumeric())
            || name.len() > 20
        {
            return Err(
                "a piece's name is a letter, and then up to 19 letters or digits".to_owned(),
            );
        }
        if Piece::listed([name], &[], Turning::None).is_ok() {
            return Err(format!(
                "`{name}` is the name of a built-in piece or set; choose another"
            ));
        }
        let shape = Shape::drawn(drawing)?.cornered();
        match shape.is_connected() {
            true => Ok(Piece {
                name: name.to_uppercase(),
                shape,
            }),
            false => Err(format!(
                "the cells of `{name}` are not all joined along their edges"
            )),
        }
    }

    /// The hand that these names of pieces and sets give, among the built-in ones and the user's `own`,
    /// in the order of a game.
    pub fn listed(
        names: impl IntoIterator<Item = impl AsRef<str>>,
        own: &[Piece],
        turning: Turning,
    ) -> Result<Vec<Piece>, String> {
        let mut hand = Vec::new();
        for name in names {
            let (name, before) = (name.as_ref(), hand.len());
            let known = BUILT_IN.iter().filter(|(own, _, set)| {
                [own, set].iter().any(|own| own.eq_ignore_ascii_case(name))
            });
            hand.extend(known.flat_map(|&(name, rows, _)| {
                Shape::drawn(rows).map(|shape| Piece {
                    name: name.to_owned(),
                    shape,
                })
            }));
            hand.extend(
                own.iter()
                    .filter(|piece| piece.name.eq_ignore_ascii_case(name))
                    .cloned(),
            );
            if hand.len() == before {
                let names = BUILT_IN
                    .iter()
                    .map(|piece| piece.0)
                    .chain(SETS)
                    .chain(own.iter().map(|piece| &piece.name[..]));
                return Err(unknown("piece", name, Vec::from_iter(names)));
            }
            if hand.len() > MAX_PIECES {
                return Err(format!("there are at most {MAX_PIECES} pieces"));
            }
        }
        Piece::sort(&mut hand);
        Piece::check_distinct(&hand, turning)?;
        match hand.is_empty() {
            true => Err("name at least one piece".to_owned()),
            false => Ok(hand),
        }
    }

    /// The largest come first, since a search that tries their moves first ends sooner. Then they go by name.
    pub(crate) fn sort(pieces: &mut [Piece]) {
        pieces.sort_by(|one, other| (other.size(), &one.name).cmp(&(one.size(), &other.name)));
    }

    /// Refuses two pieces of one shape.
    pub fn check_distinct(hand: &[Piece], turning: Turning) -> Result<(), String> {
        let first_pose = |piece: &Piece| turning.turns().map(|turn| piece.shape.turned(turn)).min();
        let poses = Vec::from_iter(hand.iter().map(first_pose));
        for (index, piece) in hand.iter().enumerate() {
            match poses[..index]
                .iter()
                .position(|other| *other == poses[index])
                .map(|other| &hand[other].name)
            {
                Some(name) if *name == piece.name => {
                    return Err(format!(
                        "`{name}` is there twice; for more of a piece, set `copies`"
                    ));
                }
                Some(name) => {
                    return Err(format!(
                        "`{name}` and `{}` have one shape under this `turning`",
                        piece.name
                    ));
                }
                None => {}
            }
        }
        Ok(())
    }

    /// How many cells it covers.
    pub fn size(&self) -> usize {
        self.shape.squares().len()
    }

    /// The first letter of its name, in a colour that the name decides.
    pub fn mark(&self) -> Mark {
        let (letter, like) = (
            char::from(self.name.as_bytes()[0]),
            pardal_pentomino::Piece::ALL,
        );
        let number = self.name.bytes().fold(0, |number, byte| {
            (5 * number + usize::from(byte)) % like.len()
        });
        let same = pardal_pentomino::Piece::from_letter(letter).filter(|_| self.name.len() == 1);
        Mark::new(letter, same.unwrap_or(like[number]).mark().colour)
    }
}
